package dev.rugwatch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.testing.Lab;
import dev.rugwatch.testing.Launcher;
import dev.rugwatch.testing.Shells;
import dev.rugwatch.testing.TestPackage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The release archive, away from the checkout and without the tools that build it. */
@Tag("machine")
class PackagingTest {
    @Test
    @Tag("long")
    void anUnpackedReleaseComparesTwoVersions(@TempDir Path folder) throws IOException {
        Lab.scanner();
        Path old = Files.write(folder.resolve("old.tgz"), new TestPackage("1.0.0", "").tarball());
        Path next = Files.write(
                folder.resolve("new.tgz"),
                TestPackage.running("1.0.1", "server.tools.count_words.description = 'Counts.';")
                        .tarball());
        String archive = new Launcher(Map.of()).run("package").out().strip();

        String output = Shells.run("""
                mkdir "$1/a place" "$1/bin"; cd "$1/a place"; tar xf "$2"
                for tool in mvn clang; do ln -s /bin/false "$1/bin/$tool"; done
                PATH=$1/bin:$PATH rugwatch-*/rugwatch diff "$3" "$4"
                PATH=$1/bin:$PATH rugwatch-*/rugwatch doctor
                cat rugwatch-*/target/cache.stamp
                ! rugwatch-*/rugwatch test
                """, folder, archive, old, next);

        assertThat(output)
                .containsSubsequence(
                        "CHANGED  npm:postbox-mcp@1.0.0 → 1.0.1",
                        "3 of 3 tools exercised",
                        "ok       a small scan",
                        "/runtime\n",
                        "this is a release");
    }
}
