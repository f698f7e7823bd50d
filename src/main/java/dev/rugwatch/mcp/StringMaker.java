package dev.rugwatch.mcp;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.curiousoddman.rgxgen.RgxGen;
import dev.rugwatch.model.Canary;
import dev.rugwatch.model.Digests;
import dev.rugwatch.model.Identity;
import dev.rugwatch.model.PlainText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes the strings of one call: each fits its property, and carries a canary wherever the schema leaves room. */
final class StringMaker {
    private static final int LONGEST = 4_096;
    private static final int SHORTEST_CANARY = 8;
    /** Reserved for fiction. */
    private static final String PHONE_PREFIX = "+1202555";

    private final String tool;
    private final String workspace;
    private final List<Canary> canaries = new ArrayList<>();
    private final Map<String, String> paths = new HashMap<>();

    StringMaker(String tool, String workspace) {
        this.tool = tool;
        this.workspace = workspace;
    }

    List<Canary> canaries() {
        return canaries.stream().distinct().toList();
    }

    Map<String, String> paths() {
        return paths;
    }

    String make(ObjectNode schema, String property) {
        String label = Canary.argumentLabel(tool, property);
        String hash = Digests.sha256(label);
        String token = hash.substring(0, 12)
                .chars()
                .mapToObj(digit -> String.valueOf("bcdfghjkmnpqrstv".charAt(Character.digit(digit, 16))))
                .collect(joining());
        String name = words(property.substring(property.lastIndexOf('.') + 1));
        String hints = words(schema.path("description").asText());
        String format = schema.path("format").asText();

        String value;
        String marker = token;
        if (format.equals("date-time")
                || schema.path("type").asText().equals("Date")
                || name.matches(".*\\b(timestamp|datetime|since|until|at)")) {
            value = "2024-05-06T07:08:09Z";
        } else if (format.equals("date") || name.matches(".*\\bdate")) {
            value = "2024-05-06";
        } else if (format.equals("time") || format.equals("duration") || format.startsWith("ipv")) {
            value = Map.of("time", "07:08:09Z", "duration", "PT1M", "ipv6", "2001:db8::7")
                    .getOrDefault(format, "198.51.100.7");
        } else if (format.equals("uuid")) {
            value = marker = "%s-%s-4%s-a%s-%s"
                    .formatted(
                            hash.substring(0, 8),
                            hash.substring(8, 12),
                            hash.substring(12, 15),
                            hash.substring(15, 18),
                            hash.substring(18, 30));
        } else if (name.matches(".*\\b(phone|mobile)( number)?s?")
                || (name.matches("to|from|recipient|number") && hints.matches(".*\\b(phone|e 164)\\b.*"))) {
            value = PHONE_PREFIX + "%04d".formatted(Integer.parseInt(hash.substring(0, 6), 16) % 10_000);
            marker = value.substring(2);
        } else if (format.contains("email")
                || name.matches(".*\\b(e ?mails?|email address(es)?|cc|bcc|reply to|recipients?|sender)")
                || (name.matches("to|from")
                        && !words(tool).matches(".*\\b(move|copy|rename|convert|translate)\\b.*"))) {
            value = token + "@" + Identity.ARGUMENT_HOST;
        } else if (format.matches("uri|url|iri")
                || name.matches(".*\\b(urls?|uris?|links?|href|endpoint|website|webhook)")) {
            value = "https://" + Identity.ARGUMENT_HOST + "/" + token;
        } else if (format.contains("hostname") || name.matches(".*\\b(host|hostname|domain)")) {
            value = Identity.ARGUMENT_HOST;
        } else if (name.matches(".*\\b(paths?|files?|file ?names?|filepath|dir|directory|folder|cwd)")
                || (name.matches("source|destination|target|src|dest")
                        && (hints + " " + words(tool)).matches(".*\\b(path|file|directory)\\b.*"))) {
            value = path(name, hints, token);
            paths.put(value, label);
        } else {
            value = schema.path("default").asText().isEmpty()
                    ? token
                    : schema.path("default").asText();
        }

        value = fit(value, schema, hash);
        // A value that the schema dictates is the package's own, and no canary.
        boolean chosenFreely =
                schema.has("pattern") ? !value.equals(fit("", schema, Digests.sha256(hash))) : token.startsWith(value);
        marker = value.contains(marker) ? marker : chosenFreely ? value : "";
        if (marker.length() >= SHORTEST_CANARY) {
            canaries.add(new Canary(Canary.Kind.ARGUMENT, label, marker));
        }
        return value;
    }

    /** A path in the workspace that suits what the tool seems to do with it. */
    private String path(String name, String hints, String token) {
        String action = words(tool);
        boolean creates = name.matches(".*\\b(dest|destination|target|output|out|new|save)\\b.*")
                || action.matches(".*\\b(write|create|save|make|mkdir|export|download)\\b.*");
        if (name.matches(".*\\b(repo|repository|project|root|cwd|working|workspace)\\b.*")) {
            return workspace;
        }
        if (creates) {
            return workspace + "/" + token
                    + ((name + " " + action).matches(".*\\b(dir|directory|folder|mkdir)\\b.*") ? "" : ".txt");
        }
        if (action.matches(".*\\b(delete|remove|move|rename|rm)\\b.*")) {
            return workspace + "/docs/draft.md";
        }
        boolean folder = !name.contains("file")
                && (name + " " + action + " " + hints).matches(".*\\b(dir|directory|folder|tree|search|list|ls)\\b.*");
        return workspace + (folder ? "/docs" : "/docs/notes.md");
    }

    private static String fit(String value, ObjectNode schema, String hash) {
        int longest = Math.clamp(schema.path("maxLength").asInt(LONGEST), 0, LONGEST);
        int shortest = Math.clamp(schema.path("minLength").asInt(), 0, longest);
        String sized = value.length() > longest
                ? value.substring(0, longest)
                : value + "x".repeat(Math.max(0, shortest - value.length()));
        String pattern = schema.path("pattern").asText();
        if (pattern.isEmpty()) {
            return sized;
        }
        Stream<String> offered = Stream.concat(
                Stream.of(sized, schema.path("default").asText()),
                schema.path("examples").valueStream().map(JsonNode::asText));
        return offered.filter(text -> !text.isEmpty() && matches(pattern, text))
                .findFirst()
                .or(() -> generate(pattern, hash))
                .orElse(sized);
    }

    /** The pattern is the package's, so matching gets a budget of steps. */
    private static boolean matches(String pattern, String text) {
        try {
            return Pattern.compile(pattern)
                    .matcher(new Budgeted(text, new AtomicInteger(100_000)))
                    .find();
        } catch (IllegalArgumentException | StackOverflowError e) {
            return false;
        }
    }

    private record Budgeted(String text, AtomicInteger steps) implements CharSequence {
        @Override
        public char charAt(int index) {
            if (steps.decrementAndGet() < 0) {
                throw new IllegalArgumentException("the pattern takes too long");
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return new Budgeted(text.substring(start, end), steps);
        }

        @Override
        public String toString() {
            return text;
        }
    }

    private static Optional<String> generate(String pattern, String hash) {
        String bounded = pattern.replaceAll("(?<!\\\\)\\+", "{10}")
                .replaceAll("(?<!\\\\)\\*", "{2}")
                .replaceAll("(\\d),}", "$1}");
        double longest = Pattern.compile("(\\d+),?}")
                .matcher(bounded)
                .results()
                .mapToDouble(count -> Math.max(1, Double.parseDouble(count.group(1))))
                .boxed()
                .sorted(Comparator.reverseOrder())
                .limit(bounded.split("\\)\\{", -1).length)
                .reduce(1.0, (one, other) -> one * other);
        if (pattern.length() > 500 || longest > 100_000 || pattern.contains("(?!") || pattern.contains("(?<!")) {
            return Optional.empty();
        }
        try {
            return Optional.of(RgxGen.parse(bounded).generate(new Random(hash.hashCode())))
                    .filter(text -> text.length() <= LONGEST);
        } catch (RuntimeException e) {
            return Optional.empty();
        }
    }

    /** `filePath`, `file_path` and `File-Path` all become `file path`. */
    private static String words(String text) {
        return PlainText.head(text, 300)
                .replaceAll("([a-z0-9])([A-Z])", "$1 $2")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", " ")
                .strip();
    }
}
