package dev.rugwatch.audit;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;

/** Reads the three notations that clients use into one kind of tree. */
final class Syntax {
    /** No client nests servers deeper, and the TOML parser sets no limit to a dotted key. */
    private static final int DEEPEST_TOML = 12;

    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();

    /** @param root with a fault, whatever could be read before it */
    record Parsed(Node root, @Nullable Fault fault) {}

    record Fault(int line, String cause) {}

    private Syntax() {}

    static Parsed parse(String fileName, String text) {
        String name = fileName.toLowerCase(Locale.ROOT).replaceFirst("\\.bak[.\\d]*$", "");
        if (name.matches(".*\\.(jsonc?|code-workspace)")) {
            return json(text);
        }
        if (name.matches(".*\\.ya?ml")) {
            return yaml(text);
        }
        if (name.endsWith(".toml") || text.contains("[mcp_servers")) {
            return toml(text);
        }
        return text.stripLeading().matches("(?s)[{/\\[].*") ? json(text) : yaml(text);
    }

    private static Parsed json(String text) {
        Node.Fields root = new Node.Fields(new LinkedHashMap<>(), 0);
        try (JsonParser parser = JSON.createParser(text)) {
            JsonToken first = parser.nextToken();
            if (first == JsonToken.START_OBJECT) {
                readFields(parser, root);
            }
            boolean whole = first == null || (first == JsonToken.START_OBJECT && parser.nextToken() == null);
            return new Parsed(
                    root,
                    whole ? null : new Fault(parser.currentTokenLocation().getLineNr(), "it is not one JSON object"));
        } catch (JsonProcessingException e) {
            return new Parsed(root, faultOf("JSON", e));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** An object joins its parent before it is filled, so that what precedes a fault is kept. */
    private static void readFields(JsonParser parser, Node.Fields into) throws IOException {
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String key = parser.currentName();
            int offset = (int) parser.currentTokenLocation().getCharOffset();
            parser.nextToken();
            into.values().remove(key);
            readValue(parser, offset, value -> into.values().put(key, value));
        }
    }

    private static void readValue(JsonParser parser, int offset, Consumer<Node> into) throws IOException {
        switch (parser.currentToken()) {
            case START_OBJECT -> {
                Node.Fields fields = new Node.Fields(new LinkedHashMap<>(), offset);
                into.accept(fields);
                readFields(parser, fields);
            }
            case START_ARRAY -> {
                List<Node> items = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    readValue(parser, (int) parser.currentTokenLocation().getCharOffset(), items::add);
                }
                into.accept(new Node.Items(items, offset));
            }
            case VALUE_NULL -> {}
            default -> into.accept(new Node.Text(parser.getText(), offset));
        }
    }

    private static Parsed toml(String text) {
        try {
            // Blanked, so that a key is not found in a comment.
            String bare = Pattern.compile("(?m)^[ \\t]*#.*")
                    .matcher(text)
                    .replaceAll(comment -> " ".repeat(comment.group().length()));
            return new Parsed(locate(new TomlMapper().readTree(text), bare, 0, 0), null);
        } catch (JsonProcessingException e) {
            return failed(faultOf("TOML", e));
        }
    }

    /** The TOML parser keeps no positions, so each key is looked for from its parent on. */
    private static Node locate(JsonNode value, String text, int offset, int depth) {
        if (value.isArray() && depth < DEEPEST_TOML) {
            return new Node.Items(
                    value.valueStream()
                            .map(item -> locate(item, text, offset, depth + 1))
                            .toList(),
                    offset);
        }
        if (!value.isObject() || depth >= DEEPEST_TOML) {
            return new Node.Text(value.asText(), offset);
        }
        Map<String, Node> fields = new LinkedHashMap<>();
        value.forEachEntry((key, child) -> {
            Matcher found = Pattern.compile("(?<![\\w-])" + Pattern.quote(key) + "[\"']?[ \\t]*[.=\\]](?<!\"])|\\.[\"']"
                            + Pattern.quote(key) + "[\"']]")
                    .matcher(text);
            fields.put(key, locate(child, text, found.find(offset) ? found.start() : offset, depth + 1));
        });
        return new Node.Fields(fields, offset);
    }

    private static Parsed yaml(String text) {
        try {
            return Optional.ofNullable(new Yaml().compose(new StringReader(text)))
                    .map(root -> root instanceof MappingNode
                            ? new Parsed(new YamlTree(text).of(root), null)
                            : failed(new Fault(1, "it is no JSON, YAML or TOML configuration")))
                    .orElseGet(() -> failed(null));
        } catch (MarkedYAMLException e) {
            return failed(new Fault(
                    e.getProblemMark().getLine() + 1, "not valid YAML: " + withoutQuotations(e.getProblem())));
        } catch (YAMLException e) {
            return failed(new Fault(1, "not valid YAML: " + withoutQuotations(e.getMessage())));
        } catch (NumberFormatException e) {
            return failed(new Fault(1, "not valid YAML: an escape stands for no character"));
        }
    }

    private static Parsed failed(@Nullable Fault fault) {
        return new Parsed(new Node.Fields(Map.of(), 0), fault);
    }

    private static Fault faultOf(String notation, JsonProcessingException failure) {
        return new Fault(
                Math.max(
                        1,
                        requireNonNullElse(failure.getLocation(), JsonLocation.NA)
                                .getLineNr()),
                "not valid " + notation + ": " + withoutQuotations(failure.getOriginalMessage()));
    }

    /** A parser quotes the word that it stumbled on, which may be a secret. */
    private static String withoutQuotations(@Nullable String message) {
        return requireNonNullElse(message, "")
                .lines()
                .findFirst()
                .orElse("")
                .replaceAll(" ?'\\w[^' ]{5,}'| \\((start marker|for \\w+ starting) at .*", "")
                .replaceFirst("(?<=alias|handle) .*", "");
    }
}
