package dev.rugwatch.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.model.Digests;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Runs the machine's own programs. */
public final class Shells {
    private Shells() {}

    /** Returns stdout and stderr together, and fails unless the script succeeds. */
    public static String run(String script, Object... parameters) {
        try {
            Process process = new ProcessBuilder(Stream.concat(
                                    Stream.of("bash", "-euc", "PATH=$PATH:/usr/sbin; " + script, "bash"),
                                    Stream.of(parameters).map(Object::toString))
                            .toList())
                    .redirectInput(new File("/dev/null"))
                    .redirectErrorStream(true)
                    .start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertThat(process.onExit().join().exitValue())
                    .as("%s%n%s", script, output)
                    .isZero();
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Makes a state folder whose engine has the sandbox image already, by linking the layers of another. */
    public static Path stateLike(Path existing) throws IOException {
        Path state = Files.createTempDirectory(Files.createDirectories(existing), "copy");
        run("""
                mkdir -p "$2/engine/data"
                # A running engine makes its folder a mount, across which nothing can be linked.
                unshare --mount bash -c 'mount --bind "$1" "$1"
                  cd "$1/engine/data" 2>/dev/null || exit 0
                  # Only the layers of images, since those of running sandboxes come and go.
                  for layer in image/overlay2/layerdb/sha256/*/cache-id; do
                    id=$(<"$layer")
                    cp -al --parents "overlay2/$id" "overlay2/l/$(<"overlay2/$id/link")" "$2/engine/data"
                  done
                  cp -al --parents image/overlay2/{imagedb,layerdb/sha256,repositories.json} "$2/engine/data"' bash "$@"
                """, existing, state);
        return state;
    }

    /** With whatever its engine has left mounted. */
    public static void removeState(Path state) {
        run("""
                { findmnt --list --noheadings --output TARGET | grep -F -e "$1/" -e "$2/" || true; } | sort -r | xargs -r umount --lazy
                rm -rf --one-file-system "$1" "$2"
                """, state, engineFolder(state));
    }

    /** Where the private engine of a state folder keeps its socket and process id. */
    public static Path engineFolder(Path state) {
        return Path.of(
                "/run/rugwatch",
                Digests.sha256(state.resolve("engine").toString()).substring(0, 8));
    }
}
