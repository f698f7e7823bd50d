package dev.rugwatch.feed;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.model.Diff;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.store.Publications;
import java.net.URI;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes published diffs as JSON Feed 1.1. */
public final class JsonFeed {
    public static final String MEDIA_TYPE = "application/feed+json";

    private JsonFeed() {}

    public static ObjectNode render(List<Publications.Item> items, URI feedUrl, @Nullable URI nextUrl) {
        ObjectNode feed = Json.object()
                .put("version", "https://jsonfeed.org/version/1.1")
                .put("title", "Rugwatch")
                .put("description", "What new releases of MCP servers do that earlier ones did not.")
                .put("feed_url", feedUrl.toString());
        if (nextUrl != null) {
            feed.put("next_url", nextUrl.toString());
        }
        feed.putArray("items").addAll(items.stream().map(JsonFeed::item).toList());
        return feed;
    }

    private static ObjectNode item(Publications.Item published) {
        Diff diff = published.diff();
        ObjectNode item = Json.object()
                .put("id", diff.to() + "#" + published.cursor())
                .put("title", diff.to() + ": " + diff.verdict().label())
                .put("content_text", text(diff))
                .put(
                        "date_published",
                        published.publishedAt().truncatedTo(ChronoUnit.SECONDS).toString());
        item.putArray("tags").add(diff.verdict().label());
        item.putObject("_rugwatch")
                .put("cursor", String.valueOf(published.cursor()))
                .put("package", diff.to().toString())
                .put("from", diff.from() == null ? null : diff.from().toString())
                .put("verdict", diff.verdict().label())
                .put("manifest", published.manifestId())
                .putPOJO("findings", diff.findings())
                .putPOJO("coverage", diff.coverage());
        return item;
    }

    private static String text(Diff diff) {
        Stream<String> lines = Stream.of(
                        Stream.of(
                                diff.from() == null
                                        ? "The first version scanned."
                                        : "Compared with " + diff.from().version() + "."),
                        diff.findings().stream().map(finding -> finding.level().label() + ": " + finding.summary()),
                        diff.coverage().doubts().stream().map(doubt -> "Not seen in full: " + doubt),
                        Stream.of(diff.coverage().toolsExercised() + " of "
                                + diff.coverage().tools() + " tools were exercised."))
                .flatMap(Function.identity());
        return lines.map(PlainText::visible).collect(joining("\n"));
    }
}
