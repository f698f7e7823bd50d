package dev.rugwatch.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.fact.Source;
import dev.rugwatch.model.Digests;
import dev.rugwatch.recording.Canary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Makes the strings of one call: each fits its property, and carries a canary wherever there is room. */
final class StringMaker {
    static final int LONGEST = 4_096;
    private static final int SHORTEST_CANARY = 8;

    private final String tool;
    private final String description;
    private final ArgumentContext surroundings;
    private final List<Canary> canaries = new ArrayList<>();
    private final Map<String, Source.Argument> paths = new HashMap<>();
    private final Set<String> free = new HashSet<>();

    StringMaker(String tool, String description, ArgumentContext surroundings) {
        this.tool = tool;
        this.description = description;
        this.surroundings = surroundings;
    }

    List<Canary> canaries() {
        return canaries.stream().distinct().toList();
    }

    Map<String, Source.Argument> paths() {
        return paths;
    }

    /** Whether a value is a canary and nothing else, in a property that might take any text. */
    boolean isFree(String value) {
        return free.contains(value);
    }

    String make(Slot slot) {
        ObjectNode schema = slot.schema();
        Source.Argument source = new Source.Argument(tool, slot.property());
        String hash = Digests.sha256(source.text());
        String token = Canary.tokenOf(source);
        Forms forms = new Forms(tool, slot, token, surroundings);
        Optional<String> id = Optional.of(slot)
                .filter(_ -> Examples.namesAnId(slot.name())
                        && !schema.has("pattern")
                        && !schema.has("format")
                        && !schema.hasNonNull("default"))
                .flatMap(_ -> surroundings.exampleFor(slot, tool, description))
                .map(example -> Examples.shapedLike(example, hash));
        Optional<String> unique = forms.unique(hash).or(() -> id);
        Optional<String> path = unique.or(forms::addressed).isPresent()
                ? Optional.empty()
                : new PathMaker(tool, description, surroundings).make(slot, token);
        String value = unique.or(forms::addressed)
                .or(() -> path)
                .or(() -> Optional.of(schema.path("default").asText(""))
                        .filter(text -> !text.isEmpty() && !slot.holdsContent()))
                .or(forms::implied)
                .orElse(token);
        String marker = unique.map(text -> text.replace("+1", "")).orElse(token);

        value = fit(value, schema, hash);
        if (value.equals(token) || id.equals(Optional.of(value))) {
            free.add(value);
        }
        path.ifPresent(named -> paths.put(named, source));
        // A value that the schema dictates is the package's own, and no canary.
        boolean chosenFreely =
                schema.has("pattern") ? !value.equals(fit("", schema, Digests.sha256(hash))) : token.startsWith(value);
        marker = value.contains(marker)
                ? marker
                : chosenFreely
                                && !path.equals(Optional.of(value))
                                && !forms.implied().equals(Optional.of(value))
                                && !forms.addressed().equals(Optional.of(value))
                        ? value
                        : "";
        if (marker.length() >= SHORTEST_CANARY) {
            canaries.add(new Canary(Source.Kind.ARGUMENT, source, marker));
        }
        return value;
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
                Stream.of(sized, schema.path("default").asText("")),
                schema.path("examples").valueStream().map(JsonNode::asText));
        return offered.filter(text -> !text.isEmpty() && Patterns.matches(pattern, text))
                .findFirst()
                .or(() -> Patterns.generate(pattern, hash, shortest, longest))
                .orElse(sized);
    }
}
