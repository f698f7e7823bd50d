package dev.rugwatch.knowledge;

import static java.util.stream.Collectors.joining;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Locations, compiled to be asked about every path that a server touches. */
final class FilePatterns {
    private final Map<Root, Pattern> patterns = new EnumMap<>(Root.class);

    FilePatterns(List<FilePattern> locations) {
        for (Root root : Root.values()) {
            // Each folder is named once, so that a path is searched once for all that may be at any depth.
            Map<String, StringJoiner> byFolder = new TreeMap<>();
            for (FilePattern location : locations) {
                location.foldersUnder(root)
                        .forEach(folder -> byFolder.computeIfAbsent(folder, FilePatterns::choicesIn)
                                .add(Glob.regex(location.glob())));
            }
            if (!byFolder.isEmpty()) {
                patterns.put(
                        root,
                        Pattern.compile(
                                byFolder.values().stream().map(String::valueOf).collect(joining("|"))));
            }
        }
    }

    private static StringJoiner choicesIn(String folder) {
        return new StringJoiner("|", Glob.regexOfStart(folder) + "(?:", ")");
    }

    boolean contains(Root root, String below) {
        Pattern pattern = patterns.get(root);
        return pattern != null && pattern.matcher(below).matches();
    }
}
