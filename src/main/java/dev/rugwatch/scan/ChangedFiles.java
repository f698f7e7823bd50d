package dev.rugwatch.scan;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.rugwatch.sandbox.SandboxShell;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** Reads back the files that changed in a sandbox, to look for canaries in them. */
final class ChangedFiles {
    private static final long MOST_BYTES = 16L << 20;
    private static final int MOST_FILES = 5_000;

    /** Goes by inode change time, which a package cannot set. The user's own folders come first. */
    private static final String FIND = """
            since=$1 skipped=$2
            own() { find "$HOME" -path "$HOME/.npm" -prune -o -path "$HOME/.cache" -prune -o -type f -newerct "@$since" "$@" -print0 || true; }
            scratch() { find "$HOME/.npm/_npx" "$HOME/.cache" /tmp /var/tmp /dev/shm \\( -path /tmp/node-compile-cache -o -name __pycache__ -o -path '*/node_modules/*/build/Release/obj*' -o -path "$skipped" \\) -prune -o -type f -newerct "@$since" "$@" -print0 || true; }
            """;

    private ChangedFiles() {}

    /** Builds and downloads fill scratch folders with large files, so only a cut in the user's own is a gap.
     *
     * @param named whether a call asked for a file, which may then be as large as a recording or a dump
     */
    static Map<String, String> since(
            SandboxShell shell,
            String home,
            Predicate<String> named,
            Consumer<String> gaps,
            Instant time,
            boolean afterInstall) {
        // uv has just unpacked everything there.
        String skipped = afterInstall ? home + "/.cache/uv" : "/nonexistent";
        String since = "%d.%09d".formatted(time.getEpochSecond(), time.getNano());
        String cutOff = "files that it wrote in the home were too many or too large to search";
        if (!Splitter.on('\0')
                .omitEmptyStrings()
                .splitToStream(shell.run(FIND + "own -size +8192k", since, skipped))
                .allMatch(named)) {
            gaps.accept(cutOff);
        }
        Pattern own = Pattern.compile(Pattern.quote(home) + "/(?!\\.npm/|\\.cache/)");
        String script = FIND
                + "{ own -size -8193k; scratch -size -1025k; } | tar -c -P --hard-dereference --ignore-failed-read --null -T -";
        return shell.run(script, List.of(since, skipped), _ -> {}, stdout -> {
            Map<String, String> files = new TreeMap<>();
            long bytes = 0;
            TarArchiveInputStream tar = new TarArchiveInputStream(stdout, UTF_8.name());
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                String path = "/" + entry.getName().replaceFirst("^/", "");
                bytes += entry.getSize();
                if (bytes <= MOST_BYTES && files.size() < MOST_FILES) {
                    files.put(path, new String(tar.readAllBytes(), ISO_8859_1));
                } else if (own.matcher(path).lookingAt()) {
                    gaps.accept(cutOff);
                }
            }
            return files;
        });
    }
}
