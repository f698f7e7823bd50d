package dev.rugwatch.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.rugwatch.model.Json;
import dev.rugwatch.registry.Archives;
import dev.rugwatch.reply.Hints;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Takes out of a release's archive what tells which replies it expects. */
final class ReplyHints {
    private static final int MOST_CODE = 2 << 20;
    private static final int MOST_DOCUMENTS = 8 << 20;
    private static final Pattern CODE = Pattern.compile("(?s)(?!.*\\b(node_modules|tests?)/).*\\.([cm]?js|py)");
    private static final Pattern DOCUMENT = Pattern.compile("(?s).*\\.(json|ya?ml)");
    private static final Pattern OPEN_API = Pattern.compile("(openapi|swagger)[\"']? ?: ?[\"']?\\d");
    private static final ObjectMapper YAML = new YAMLMapper();

    private final StringBuilder code = new StringBuilder();
    private final List<JsonNode> documents = new ArrayList<>();
    private int documentBytes;

    private ReplyHints() {}

    static Hints read(Path archive) {
        ReplyHints found = new ReplyHints();
        try {
            Archives.forEachEntry(archive, (name, size, content) -> {
                if (CODE.matcher(name).matches() && found.code.length() + size <= MOST_CODE) {
                    found.code
                            .append(new String(content.readNBytes(MOST_CODE), UTF_8))
                            .append('\n');
                } else if (DOCUMENT.matcher(name).matches() && found.documentBytes + size <= MOST_DOCUMENTS) {
                    found.addIfOpenApi(name, new String(content.readNBytes(MOST_DOCUMENTS), UTF_8));
                }
            });
        } catch (IOException e) {
            // The installer has said what is wrong with it.
        }
        return new Hints(found.documents, found.code.toString());
    }

    private void addIfOpenApi(String name, String text) {
        if (OPEN_API.matcher(text).find()) {
            documentBytes += text.length();
            (name.endsWith(".json") ? Json.tryParse(text.replaceFirst("^\uFEFF", "")) : yaml(text))
                    .ifPresent(documents::add);
        }
    }

    private static Optional<JsonNode> yaml(String text) {
        try {
            return Optional.of(YAML.readTree(text));
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
