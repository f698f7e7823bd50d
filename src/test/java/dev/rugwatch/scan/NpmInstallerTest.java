package dev.rugwatch.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.ecosystem.Installer;
import dev.rugwatch.ecosystem.LocalArchive;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.registry.ArchiveCache;
import dev.rugwatch.registry.Release;
import dev.rugwatch.testing.Lab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What is scanned must be what a user's npm would have put on the disk. */
@Tag("machine")
class NpmInstallerTest {
    @Test
    @Tag("long")
    void aPublishedServerGetsThePlainTree() throws IOException {
        PackageRef server = PackageRef.parse("npm:@modelcontextprotocol/server-filesystem@2026.8.31");

        assertThat(treeCheckedAgainstPlainNpm(Lab.scanner().registries().release(server)))
                .contains("./.bin/mcp-server-filesystem l", "./zod/package.json f");
    }

    @Test
    void entriesThatCollideOrPointElsewhereGetThePlainTree() throws IOException {
        ArchiveCache cache = Lab.scanner().archives();
        Path archive = cache.newDraft();
        try (TarArchiveOutputStream tar =
                new TarArchiveOutputStream(new GZIPOutputStream(Files.newOutputStream(archive)))) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            add(tar, "package/package.json", 0b110_100_100, """
                    {"name": "awkward-mcp", "version": "1.0.0", "bin": "index.js"}""");
            add(tar, "package/index.js", 0b110_100_100, "// first\n".repeat(100_000));
            add(tar, "package/index.js", 0b100_000_000, "// second");
            add(tar, "other/./index.js", 0b111_111_111, "// third");
            add(tar, "package/INDEX.js", 0, "// upper case");
            add(tar, "package/.gitignore", 0b110_100_100, "ignored");
            add(tar, "package/" + "long/".repeat(60) + "name", 0b100_111_101_101, "deep");
            add(tar, "package/../../outside", 0b110_100_100, "out");
            for (byte kind : new byte[] {TarConstants.LF_SYMLINK, TarConstants.LF_LINK}) {
                TarArchiveEntry link = new TarArchiveEntry("package/link" + (char) kind, kind);
                link.setLinkName("package/index.js");
                tar.putArchiveEntry(link);
                tar.closeArchiveEntry();
            }
            add(tar, "package/file", 0b110_100_100, "not a folder");
            add(tar, "package/file/inside", 0b110_100_100, "cannot be written");
            add(tar, "package/" + "n".repeat(300), 0b110_100_100, "nor can this");
            add(tar, "package/link2/below", 0b110_100_100, "below");
        }

        assertThat(treeCheckedAgainstPlainNpm(LocalArchive.admit(cache, archive, "awkward.tgz", null)))
                .contains("awkward-mcp/INDEX.js", "awkward-mcp/link2/below", "long/name")
                .doesNotContain("outside", "link1");
    }

    @Test
    void aDependencyFromAnAddressGetsItsDigest() throws IOException {
        ArchiveCache cache = Lab.scanner().archives();
        Path archive = cache.newDraft();
        try (TarArchiveOutputStream tar =
                new TarArchiveOutputStream(new GZIPOutputStream(Files.newOutputStream(archive)))) {
            add(tar, "package/package.json", 0b110_100_100, """
                    {"name": "by-address", "version": "1.0.0", "dependencies": {"ms": "https://%s/ms/-/ms-2.1.3.tgz"}}
                    """.formatted(Lab.scanner()
                    .engine()
                    .image()
                    .contents()
                    .address("npmRegistry")
                    .getHost()));
        }
        Release release = LocalArchive.admit(cache, archive, "by-address.tgz", null);

        try (ObservedSandbox observed = Shell.open(release)) {
            Installer installer = observed.newInstaller();
            installer.fetch();

            assertThat(installer.install().dependencies())
                    .singleElement()
                    .satisfies(found -> assertThat(found.integrity()).startsWith("sha512-"));
        }
    }

    private static void add(TarArchiveOutputStream tar, String name, int mode, String content) throws IOException {
        TarArchiveEntry entry = new TarArchiveEntry(name);
        entry.setMode(mode);
        entry.setSize(content.length());
        tar.putArchiveEntry(entry);
        tar.write(content.getBytes(UTF_8));
        tar.closeArchiveEntry();
    }

    private static String treeCheckedAgainstPlainNpm(Release release) throws IOException {
        String list = """
                ; cd node_modules; rm -f .package-lock.json
                { find . -printf '%p %y %m %l\\n'; find . -type f -exec md5sum {} +; } | sort
                """;
        try (ObservedSandbox observed = Shell.open(release)) {
            observed.newInstaller().fetch();
            Shell shell = new Shell(observed);
            String folder = observed.site().identity().installFolder();
            String cached = "grep -rls '[.]tgz' ~/.npm/_cacache/index-v5";
            assertThat(shell.run(cached)).as("npm's cache").isEmpty();

            String ours = shell.run("cd " + folder + list);
            String plain = shell.run("mkdir plain; cd plain; cp " + folder
                    + "/package.json .; npm install --ignore-scripts --no-audit --silent" + list);
            assertThat(shell.run(cached)).as("plain npm's cache").isNotEmpty();
            assertThat(ours).isEqualTo(plain);
            return ours;
        }
    }
}
