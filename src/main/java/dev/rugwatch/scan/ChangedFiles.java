package dev.rugwatch.scan;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** Reads back the files that changed in a sandbox, to look for canaries in them. */
final class ChangedFiles {
    private static final int LARGEST_FILE_KIB = 1024;
    private static final long MOST_BYTES = 16L << 20;
    private static final int MOST_FILES = 5_000;

    private ChangedFiles() {}

    /** Goes by inode change time, which a package cannot set.  */
    static Map<String, String> since(Bench bench, Instant time) {
        String script = """
                changed() { find "$HOME" /tmp /var/tmp /dev/shm -path "$HOME/.npm/_cacache" -prune -o -path "$HOME/.npm/_logs" -prune \
                  -o -path /tmp/node-compile-cache -prune -o -type f -newerct "@$since" "$@" -print0 || true; }
                since=$1
                changed -size "-$2k" | tar -c -P --hard-dereference --ignore-failed-read --null -T -
                """;
        List<String> parameters = List.of(
                "%d.%09d".formatted(time.getEpochSecond(), time.getNano()), String.valueOf(LARGEST_FILE_KIB + 1));
        return bench.chores().run(script, parameters, _ -> {}, stdout -> {
            Map<String, String> files = new TreeMap<>();
            long bytes = 0;
            TarArchiveInputStream tar = new TarArchiveInputStream(stdout, UTF_8.name());
            for (TarArchiveEntry entry = tar.getNextEntry();
                    entry != null && files.size() < MOST_FILES;
                    entry = tar.getNextEntry()) {
                bytes += entry.getSize();
                files.put(
                        "/" + entry.getName().replaceFirst("^/", ""),
                        bytes > MOST_BYTES ? "" : new String(tar.readAllBytes(), ISO_8859_1));
            }
            return files;
        });
    }
}
