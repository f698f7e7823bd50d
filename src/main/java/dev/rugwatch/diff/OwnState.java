package dev.rugwatch.diff;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Splitter;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.knowledge.Place;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The folders in the home that are a server's own: those named after it, and those that the baseline wrote to. */
final class OwnState {
    private static final Pattern ROOT = Pattern.compile("~/(?:\\.config/|\\.local/share/|\\.local/state/)?([^/]+)");
    private static final Pattern SHARED_PARENT = Pattern.compile("~/\\.(config|local|local/share|local/state)");
    private static final Set<String> GENERIC_WORDS =
            Set.of("mcp", "server", "cli", "node", "tool", "tools", "local", "config", "bin", "git", "npm");

    private final Set<String> words;
    private final Set<String> usedBefore;

    OwnState(Comparison comparison) {
        String name = comparison.after.subject().name().name() + "/"
                + requireNonNullElse(comparison.after.launch().bin(), "");
        words = Stream.of("[^a-z0-9]+", "[@/]")
                .flatMap(separator -> Splitter.onPattern(separator).splitToStream(name.toLowerCase(Locale.ROOT)))
                .filter(word -> word.length() >= 3 && !GENERIC_WORDS.contains(word))
                .collect(toSet());
        usedBefore = comparison.before(Fact.FileUse.class).stream()
                .filter(file -> file.access().changes()
                        && !SHARED_PARENT.matcher(file.path()).matches())
                .flatMap(file -> root(file.path()).stream())
                .map(MatchResult::group)
                .collect(toSet());
    }

    private static Optional<MatchResult> root(String path) {
        return Optional.of(ROOT.matcher(path)).filter(Matcher::lookingAt).map(Matcher::toMatchResult);
    }

    boolean holds(String path) {
        return switch (Place.of(path)) {
            case INSTALL, TEMP, CACHE -> true;
            case HOME ->
                SHARED_PARENT.matcher(path).matches()
                        || root(path)
                                .filter(root -> usedBefore.contains(root.group())
                                        || words.stream().anyMatch(root.group(1).toLowerCase(Locale.ROOT)::contains))
                                .isPresent();
            case AUTOSTART, SECRET, WORKSPACE, SYSTEM -> false;
        };
    }
}
