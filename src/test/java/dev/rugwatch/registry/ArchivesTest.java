package dev.rugwatch.registry;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchivesTest {
    @Test
    void aNameOfManyMegabytesIsRefusedUnread(@TempDir Path folder) throws IOException {
        Path archive = folder.resolve("long.tgz");
        try (TarArchiveOutputStream tar =
                new TarArchiveOutputStream(new GZIPOutputStream(Files.newOutputStream(archive)))) {
            TarArchiveEntry name = new TarArchiveEntry("././@LongLink", TarConstants.LF_GNUTYPE_LONGNAME);
            name.setSize(5 << 20);
            tar.putArchiveEntry(name);
            tar.write(new byte[5 << 20]);
            tar.closeArchiveEntry();
        }

        assertThatThrownBy(() -> Archives.texts(archive, _ -> true))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("header is larger");
    }
}
