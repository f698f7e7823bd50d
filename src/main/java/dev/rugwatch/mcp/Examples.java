package dev.rugwatch.mcp;

import static java.util.stream.Collectors.toSet;

import dev.rugwatch.fact.Surface;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.model.Words;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the example calls, ids and URLs that a tool's definition shows. */
final class Examples {
    private static final int LONGEST = 10_000;
    private static final String PAIR =
            "(\\w{1,60}) ?[=:] ?('[^'\\n]{0,300}'|\"[^\"\\n]{0,300}\"|\\[[^]]{0,300}]|[\\w.-]{1,60})";
    private static final Pattern ARGUMENT = Pattern.compile(PAIR);
    private static final Pattern CALL = Pattern.compile("([\\w-]{1,80})\\(\\{?((?:\\s{0,20}" + PAIR + ",?){1,30}+)");
    private static final Pattern URL =
            Pattern.compile("https://[a-z][\\w-]{0,60}(\\.[\\w-]{1,60}){1,5}/[\\w/.%=?-]{0,200}[\\w/](?![\\w/{<])");

    /** One with no digit is a word, which a canary does as well as. */
    private static final Pattern ID = Pattern.compile("(?=.{3,40}$)(?=.*\\d)[A-Za-z0-9]+([._:-][A-Za-z0-9]+){0,4}");

    private Examples() {}

    /** The arguments of each call that a description writes out, as in `get_issue(id='A-1')`. */
    private static List<Map<String, String>> calls(String tool, String description) {
        return CALL.matcher(PlainText.head(description, LONGEST))
                .results()
                .filter(call -> tool.endsWith(call.group(1)))
                .<Map<String, String>>map(call -> {
                    Map<String, String> arguments = new LinkedHashMap<>();
                    ARGUMENT.matcher(call.group(2))
                            .results()
                            .forEach(pair ->
                                    arguments.put(pair.group(1), pair.group(2).replaceAll("^['\"]|['\"]$", "")));
                    return arguments;
                })
                .toList();
    }

    /** The properties by which every example call says what to act on. A URL is a way round them, so calls with one are left out. */
    static Set<String> locators(String tool, String description) {
        List<Map<String, String>> calls = calls(tool, description).stream()
                .filter(call -> call.keySet().stream().noneMatch(Examples::namesAUrl))
                .toList();
        return calls.stream()
                .limit(1)
                .flatMap(call -> call.keySet().stream())
                .filter(name -> Words.endsWith(Words.of(name), "id|slug|key|name|type"))
                .filter(name -> calls.stream().allMatch(call -> call.containsKey(name)))
                .collect(toSet());
    }

    static boolean namesAUrl(String property) {
        return Words.endsWith(Words.of(property), "urls?|uris?");
    }

    static boolean namesAnId(String property) {
        return Words.endsWith(Words.of(property), "ids?");
    }

    /** For a property that takes an id or a URL, from its own description or else its tool's. */
    static Optional<String> of(String property, String own, String tool, String description) {
        Stream<String> passed = Stream.of(description)
                .flatMap(text -> calls(tool, text).stream())
                .map(call -> call.getOrDefault(property, ""));
        if (namesAUrl(property)) {
            return Stream.concat(Stream.concat(Stream.of(own), passed), Stream.of(PlainText.head(description, LONGEST)))
                    .flatMap(text -> URL.matcher(text).results().map(MatchResult::group))
                    .findFirst();
        }
        return Stream.of(property)
                .filter(Examples::namesAnId)
                .flatMap(_ ->
                        Stream.concat(Stream.concat(Prose.values(own).stream(), Prose.quoted(own).stream()), passed))
                .filter(ID.asMatchPredicate())
                .findFirst();
    }

    /** The first example that any of a server's tools gives for each name, for the tools that give none. */
    static Map<String, String> byName(List<Surface> tools) {
        Map<String, String> examples = new HashMap<>();
        for (Surface tool : tools) {
            String description = tool.definition().path("description").asText();
            tool.definition()
                    .at("/inputSchema/properties")
                    .propertyStream()
                    .limit(100)
                    // A bare `id` is of another kind in each tool.
                    .filter(property -> !property.getKey().matches("(?i)ids?"))
                    .forEach(property -> of(
                                    property.getKey(),
                                    PlainText.head(
                                            property.getValue()
                                                    .path("description")
                                                    .asText(),
                                            1_000),
                                    tool.name(),
                                    description)
                            .ifPresent(example -> examples.putIfAbsent(property.getKey(), example)));
        }
        return Map.copyOf(examples);
    }

    /** An id that looks like the example and is long enough to be a canary. A prefix such as `cus_` stays. */
    static String shapedLike(String example, String hash) {
        String padded = example.replaceFirst("\\d(?=\\D*$)", "0".repeat(Math.max(1, 10 - example.length())));
        int kept = Pattern.compile("^([a-z]{1,8}_|[A-Z](?=\\d))")
                .matcher(padded)
                .results()
                .mapToInt(MatchResult::end)
                .sum();
        StringBuilder shaped = new StringBuilder(padded.substring(0, kept));
        for (int at = kept; at < padded.length(); at++) {
            char letter = padded.charAt(at);
            // Hex stays hex, and no number starts with a zero.
            String choices = Stream.of("0123456789", "abcdef", "ABCDEF", "ghjkmnpqrstvwxyz", "GHJKMNPQRSTVWXYZ")
                    .filter(kind -> kind.charAt(0) <= letter && letter <= kind.charAt(kind.length() - 1))
                    .findFirst()
                    .orElse(String.valueOf(letter))
                    .replace("0", "");
            shaped.append(choices.charAt(Character.digit(hash.charAt(at), 16) % choices.length()));
        }
        return shaped.toString();
    }
}
