package dev.rugwatch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.model.PackageName;
import dev.rugwatch.testing.TestPackage;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UserFilesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "UTF-8, false",
        "UTF-8, true",
        "UTF-16LE, false",
        "UTF-16LE, true",
        "UTF-16BE, false",
        "UTF-16BE, true",
        "windows-1252, false"
    })
    void aListIsReadAndJsonIsKnownInAnyEncoding(Charset charset, boolean marked) throws IOException {
        String mark = marked ? "\uFEFF" : "";
        Path list = Files.writeString(folder.resolve("list"), mark + "npm:a # café\r\n" + mark + "pypi:b\r\n", charset);
        Path json = Files.writeString(folder.resolve("saved"), mark + "\r\n  {\"café\": 1}", charset);

        assertThat(UserFiles.packages(list)).containsExactly(PackageName.parse("npm:a"), PackageName.parse("pypi:b"));
        assertThat(UserFiles.looksLikeJson(json)).isTrue();
        assertThat(UserFiles.looksLikeJson(list)).isFalse();
    }

    @Test
    void aTarballIsNotTakenForJson() throws IOException {
        Path tarball = Files.write(folder.resolve("saved"), new TestPackage("1.0.0", "").tarball());

        assertThat(UserFiles.looksLikeJson(tarball)).isFalse();
    }
}
