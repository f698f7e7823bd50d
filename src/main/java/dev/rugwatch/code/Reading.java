package dev.rugwatch.code;

import static java.util.stream.Collectors.toMap;

import dev.rugwatch.model.Labelled;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What `sandbox-image/code/read.cjs` found in some files of one package.
 *
 * @param problems why a file could not be read, by path
 */
public record Reading(List<File> files, Map<String, String> problems) {
    public record File(String path, @Nullable Obfuscation obfuscated, List<Block> blocks) {}

    public record Obfuscation(String sign, int at) {}

    public enum Kind implements Labelled {
        MODULE,
        FUNCTION,
        ARM
    }

    /**
     * Blocks are numbered through all files, in order.
     *
     * @param parent -1 for a module
     * @param hash of its structure, without local names
     * @param entrance the place of the first thing that runs in it; -1 if coverage cannot tell
     * @param acts whether it reaches a sink
     * @param uses the functions and modules that it may run
     */
    public record Block(
            Kind kind,
            int parent,
            String name,
            String hash,
            int at,
            int entrance,
            boolean acts,
            List<Mark> marks,
            List<Chain> chains,
            List<Integer> uses,
            @Nullable Gate gate) {}

    public static Reading failed(List<SourceFile> files, String reason) {
        return new Reading(List.of(), files.stream().collect(toMap(SourceFile::path, _ -> reason)));
    }
}
