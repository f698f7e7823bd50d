package dev.rugwatch.ecosystem.pypi;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.registry.Archives;
import dev.rugwatch.testing.FuzzInput;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Either an archive, or `files` and then names and contents, since few mutations leave an archive readable. */
public final class ArchiveFuzzer {
    private ArchiveFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        FuzzInput input = new FuzzInput(data);
        Path archive = input.file();
        if (Files.readString(archive, ISO_8859_1).equals("files")) {
            pack(input, archive);
        }
        Optional<PythonArchive> python = PythonArchive.readIfSound(archive);
        if (python.isPresent()) {
            check(python.get(), archive);
        }
    }

    private static void pack(FuzzInput input, Path archive) throws IOException {
        Map<String, byte[]> files = new TreeMap<>();
        while (input.hasMore()) {
            files.put(PlainText.head(input.text(), 200), input.bytes());
        }
        try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(archive)))) {
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                zip.putNextEntry(new ZipEntry(file.getKey()));
                zip.write(file.getValue());
            }
        }
    }

    private static void check(PythonArchive python, Path archive) throws IOException {
        assertThat(python.extras()).doesNotHaveDuplicates();
        assertThat(python.requiredNames()).allMatch(name -> name.ecosystem().equals(Pypi.ECOSYSTEM));
        assertThat(python.remoteRequirements()).allMatch(requirement -> requirement.contains("@"));
        if (python.buildsFromSettingsAlone()) {
            assertThat(Archives.texts(archive, "setup.py"::equals)).isEmpty();
        }
        if (PackageName.valid(Pypi.ECOSYSTEM, python.name()) && Pypi.VERSIONS.valid(python.version())) {
            assertThat(python.fileName()).matches("[\\w.+!-]+\\.(whl|tar\\.gz)");
        }
    }
}
