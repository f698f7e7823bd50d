package dev.rugwatch.diff.comparison;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Splitter;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Location;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.knowledge.Root;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** The folders in the home that are a server's own: those named after it, and those that the baseline wrote to. */
public final class OwnState {
    /** Many programs keep a folder in these. The longest come first. */
    private static final List<List<String>> SHARED =
            List.of(List.of(".local", "share"), List.of(".local", "state"), List.of(".config"));

    private static final Set<String> GENERIC_WORDS =
            Set.of("mcp", "server", "cli", "node", "tool", "tools", "local", "config", "bin", "git", "npm");

    private final Set<String> words;
    private final Set<List<String>> usedBefore;

    public OwnState(Comparison comparison) {
        Manifest candidate = comparison.candidate();
        String name = candidate.subject().name().name() + "/"
                + requireNonNullElse(candidate.launch().bin(), "");
        words = Stream.of("[^a-z0-9]+", "[@/]")
                .flatMap(separator -> Splitter.onPattern(separator).splitToStream(name.toLowerCase(Locale.ROOT)))
                .filter(word -> word.length() >= 3 && !GENERIC_WORDS.contains(word))
                .collect(toSet());
        usedBefore = comparison.before(Fact.FileUse.class).stream()
                .filter(file -> file.access().changes())
                .map(file -> namesInHome(file.path()))
                .filter(names -> !names.isEmpty() && !shared(names))
                .map(OwnState::folderOf)
                .collect(toSet());
    }

    private static List<String> namesInHome(Location path) {
        return path instanceof Location.At at && at.root() == Root.HOME ? at.names() : List.of();
    }

    private static boolean shared(List<String> names) {
        return !names.isEmpty() && SHARED.stream().anyMatch(folder -> Collections.indexOfSubList(folder, names) == 0);
    }

    /** The part of a path that says whose it is. */
    private static List<String> folderOf(List<String> names) {
        return names.subList(
                0,
                1
                        + SHARED.stream()
                                .filter(folder -> Collections.indexOfSubList(names, folder) == 0)
                                .mapToInt(List::size)
                                .findFirst()
                                .orElse(0));
    }

    public boolean holds(Location path) {
        List<String> names = namesInHome(path);
        return switch (path.place()) {
            case INSTALL, TEMP, CACHE -> true;
            case HOME -> shared(names) || (!names.isEmpty() && isOwn(folderOf(names)));
            case AUTOSTART, SECRET, WORKSPACE, SYSTEM -> false;
        };
    }

    private boolean isOwn(List<String> folder) {
        return usedBefore.contains(folder)
                || words.stream().anyMatch(folder.getLast().toLowerCase(Locale.ROOT)::contains);
    }
}
