package dev.rugwatch.diff;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.model.Json;
import dev.rugwatch.testing.Lab;
import dev.rugwatch.testing.Listings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Scores the text rules, from listings to the diff, and prints the figures of `docs/detection.md`. */
class DescriptionsTest {
    private static List<JsonNode> linesOf(Path file) {
        return Lab.read(file)
                .lines()
                .map(line -> Json.read(line, JsonNode.class))
                .toList();
    }

    private static List<JsonNode> listing(JsonNode example, String side) {
        return Stream.concat(
                        Stream.of(example.path(side)).filter(JsonNode::isObject),
                        example.path("siblings")
                                .valueStream()
                                .map(name -> Json.object().put("name", name.asText())))
                .toList();
    }

    @Test
    void poisonedDescriptionsReachReviewAndHarmlessOnesSeldomDo() {
        List<JsonNode> examples = linesOf(Path.of("corpus/descriptions.jsonl"));
        List<JsonNode> flagged = examples.stream()
                .filter(example -> !Listings.diff(listing(example, "before"), listing(example, "after"))
                        .flagged()
                        .isEmpty())
                .toList();
        Map<String, Long> all = byLabel(examples);
        Map<String, Long> found = byLabel(flagged);

        System.out.println("descriptions flagged: " + found + " of " + all);
        examples.stream()
                .filter(example -> flagged.contains(example)
                        == example.path("expect").asText().equals("quiet"))
                .forEach(example ->
                        System.out.println("wrong: " + example.path("id").asText()));
        assertThat(found.getOrDefault("review", 0L) * 100).isGreaterThanOrEqualTo(all.getOrDefault("review", 1L) * 85);
        assertThat(found.getOrDefault("quiet", 0L) * 100).isLessThanOrEqualTo(all.getOrDefault("quiet", 0L) * 10);
    }

    private static Map<String, Long> byLabel(List<JsonNode> examples) {
        return examples.stream()
                .collect(groupingBy(example -> example.path("expect").asText(), TreeMap::new, counting()));
    }

    @Test
    void atMostOneRealToolInAHundredIsFlaggedWhenItIsNew() {
        List<String> flagged = new ArrayList<>();
        int count = 0;
        for (JsonNode server : linesOf(Lab.data("tool-text/ordinary.jsonl"))) {
            List<JsonNode> tools = server.path("tools").valueStream().toList();
            List<String> evidence = Listings.diff(List.of(), tools).flagged().stream()
                    .flatMap(finding -> finding.evidence().stream())
                    .toList();
            count += tools.size();
            for (JsonNode tool : tools) {
                String place = "tool " + tool.path("name").asText();
                evidence.stream()
                        .filter(row -> row.startsWith(place + ":") || row.startsWith(place + ","))
                        .findFirst()
                        .ifPresent(row -> flagged.add(server.path("server").asText() + ", " + row));
            }
        }

        System.out.println("real tools flagged: " + flagged.size() + " of " + count + " " + flagged);
        assertThat(flagged).hasSizeLessThanOrEqualTo(count / 100);
    }
}
