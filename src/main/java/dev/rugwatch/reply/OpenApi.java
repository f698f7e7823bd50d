package dev.rugwatch.reply;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import dev.rugwatch.reply.SchemaFiller.Schema;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The replies that a package's own OpenAPI or Swagger documents describe. */
final class OpenApi {
    private static final int MOST_PATHS = 5_000;

    private record Path(List<String> segments, JsonNode operations, JsonNode document) {
        /** From the end, since a document leaves out its server's base path. */
        boolean fits(List<String> asked) {
            int base = asked.size() - segments.size();
            return base >= 0
                    && IntStream.range(0, segments.size())
                            .allMatch(index -> segments.get(index).contains("{")
                                    || segments.get(index).equals(asked.get(base + index)));
        }

        long constants() {
            return segments.stream().filter(segment -> !segment.contains("{")).count();
        }
    }

    private final List<Path> paths;

    OpenApi(List<JsonNode> documents) {
        paths = documents.stream()
                .flatMap(document -> document.path("paths")
                        .propertyStream()
                        .map(path -> new Path(segments(path.getKey()), path.getValue(), document)))
                .filter(path -> path.constants() > 0)
                .limit(MOST_PATHS)
                .sorted(Comparator.comparingLong(Path::constants)
                        .thenComparingInt(path -> path.segments().size())
                        .reversed())
                .toList();
    }

    private static List<String> segments(String path) {
        return Splitter.on('/').omitEmptyStrings().limit(40).splitToList(path);
    }

    Optional<Schema> replyTo(String method, String path) {
        List<String> asked = segments(path);
        String verb = method.toLowerCase(Locale.ROOT);
        return paths.stream()
                .filter(known -> known.operations().has(verb) && known.fits(asked))
                .findFirst()
                .flatMap(known -> known.operations()
                        .at("/" + verb + "/responses")
                        .propertyStream()
                        .filter(response -> response.getKey().startsWith("2"))
                        .findFirst()
                        .flatMap(response -> schemaOf(new Schema(response.getValue(), known.document()).flat()))
                        .map(schema -> new Schema(schema, known.document())));
    }

    private static Optional<JsonNode> schemaOf(JsonNode response) {
        return Optional.ofNullable(response.get("schema"))
                .or(() -> response.path("content")
                        .propertyStream()
                        .filter(type ->
                                type.getKey().contains("json") || type.getKey().equals("*/*"))
                        .map(Map.Entry::getValue)
                        .findFirst()
                        .map(type -> type.get("schema")));
    }
}
