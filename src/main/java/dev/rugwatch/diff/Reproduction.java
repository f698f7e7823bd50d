package dev.rugwatch.diff;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.rugwatch.fact.Manifest;
import dev.rugwatch.fact.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The command that shows a diff again. */
public final class Reproduction {
    private Reproduction() {}

    public static String command(@Nullable Manifest before, Manifest after) {
        List<String> words = new ArrayList<>(
                before == null ? List.of("./rugwatch", "scan") : List.of("./rugwatch", "diff", target(before)));
        words.add(target(after));
        if (after.origin().resolvedAsOf() != null) {
            words.add("--as-released");
        }
        if (after.launch().recipe() != null) {
            words.addAll(List.of("--recipe", "FILE"));
        }
        after.launch().givenVariables().forEach(name -> words.addAll(List.of("--env", name + "=VALUE")));
        if (!after.launch().givenArguments().isEmpty()) {
            words.add("--");
            for (String argument : after.launch().givenArguments()) {
                Value word = Value.read(argument);
                words.add(word.leadingText() + (word.sources().isEmpty() ? "" : "VALUE"));
            }
        }
        return words.stream()
                .map(word -> word.matches("[\\w@:/.=+-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(joining(" "));
    }

    private static String target(Manifest manifest) {
        return requireNonNullElse(manifest.origin().path(), manifest.subject().toString());
    }
}
