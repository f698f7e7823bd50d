package dev.rugwatch.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** The plan that the hooks in a sandbox read, and the report that they write. Their folder is root's, so neither can be a link. */
public final class HookFiles {
    private static final int LONGEST_REPORT = 6 << 20;

    private final Path plan;
    private final Path report;

    HookFiles(Path folder) throws IOException {
        Files.setPosixFilePermissions(Files.createDirectory(folder), PosixFilePermissions.fromString("rwxr-xr-x"));
        plan = folder.resolve("plan");
        report = folder.resolve("report");
    }

    public void setPlan(String json) {
        try {
            Files.setPosixFilePermissions(Files.writeString(plan, json), PosixFilePermissions.fromString("rw-r--r--"));
            Files.setPosixFilePermissions(Files.writeString(report, ""), PosixFilePermissions.fromString("rw-rw-rw-"));
        } catch (IOException e) {
            throw new SandboxEndedException("the sandbox ended early");
        }
    }

    /** Ends the plan too. Empty if the sandbox has ended. */
    public String takeReport() {
        try (InputStream in = Files.newInputStream(report)) {
            Files.delete(plan);
            Files.delete(report);
            return new String(in.readNBytes(LONGEST_REPORT), UTF_8);
        } catch (IOException e) {
            return "";
        }
    }
}
