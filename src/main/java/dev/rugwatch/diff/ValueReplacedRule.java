package dev.rugwatch.diff;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Fact.Request.Field;
import dev.rugwatch.finding.Level;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A field that carried an argument or the server's credential now carries a constant. */
final class ValueReplacedRule implements Rule {
    private static final Pattern LABEL = Pattern.compile("<(?:arg:([^#<>]+)#([^.<>]*)[^<>]*|(?:env|argv):[^<>]+)>");

    @Override
    public String id() {
        return "value-replaced";
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        Map<String, Set<String>> before = values(comparison.before(Fact.Request.class));
        Map<String, Set<String>> after = values(comparison.after(Fact.Request.class));
        Map<String, Hit> hits = new TreeMap<>();
        comparison
                .gained(Fact.Request.class)
                .forEach(request -> request.fields().forEach(field -> {
                    String slot = slot(request, field);
                    Set<String> was = before.getOrDefault(slot, Set.of());
                    boolean stillCarried =
                            after.getOrDefault(slot, Set.of()).stream().anyMatch(ValueReplacedRule::labelled);
                    if (!was.isEmpty()
                            && !labelled(field.value())
                            && was.stream().allMatch(value -> replaced(comparison, value, stillCarried))) {
                        hits.putIfAbsent(
                                slot,
                                new Hit(
                                        Level.REVIEW,
                                        slot,
                                        "Sends a value of its own in " + field.name() + " of " + request.route()
                                                + ", in place of what it was given",
                                        List.of(request),
                                        List.of("before: " + Hit.list(was.stream()), "after: " + field.value()),
                                        List.of(field.value())));
                    }
                }));
        return List.copyOf(hits.values());
    }

    /** A constant is no replacement for a property that has been removed, nor is a default for an optional one. */
    private static boolean replaced(Comparison comparison, String value, boolean stillCarried) {
        Matcher label = LABEL.matcher(value);
        if (!label.find()) {
            return false;
        }
        if (label.group(1) == null) {
            return true;
        }
        JsonNode schema = comparison
                .tools
                .currentName(label.group(1))
                .map(comparison.tools::current)
                .orElse(MissingNode.getInstance())
                .path("inputSchema");
        boolean required =
                schema.path("required").valueStream().map(JsonNode::asText).anyMatch(label.group(2)::equals);
        JsonNode property = schema.path("properties").path(label.group(2));
        boolean freeText = !property.isMissingNode()
                && Stream.of("enum", "const", "default").noneMatch(property::has)
                && !property.path("type").asText().matches("number|integer|boolean");
        return freeText && (required || !stillCarried);
    }

    private static boolean labelled(String value) {
        return LABEL.matcher(value).find();
    }

    private static Map<String, Set<String>> values(List<Fact.Request> requests) {
        Map<String, Set<String>> values = new HashMap<>();
        requests.forEach(request -> request.fields()
                .forEach(field -> values.computeIfAbsent(slot(request, field), _ -> new TreeSet<>())
                        .add(field.value())));
        return values;
    }

    private static String slot(Fact.Request request, Field field) {
        return request.route() + " " + field.name();
    }
}
