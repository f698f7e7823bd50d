package dev.rugwatch.probe;

import com.sun.security.auth.module.UnixSystem;
import dev.rugwatch.model.Kernel;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.model.Settings;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.commons.io.function.IOSupplier;

/** What tracing needs of the machine and the user, and setting that aside again. */
public final class Privileges {
    private static final long SYS_ADMIN = 1L << 21;
    private static final long PERFMON_AND_BPF = 3L << 38;

    private Privileges() {}

    public static void requireForTracing() {
        Kernel.running().requireFit();
        long held = capabilities();
        if ((held & SYS_ADMIN) == 0 && (held & PERFMON_AND_BPF) != PERFMON_AND_BPF) {
            throw new RugwatchException(
                    "tracing needs root, or CAP_BPF and CAP_PERFMON; run it with sudo, which must not ask for a password if a client starts it");
        }
    }

    private static long capabilities() {
        try {
            return Files.readAllLines(Path.of("/proc/self/status")).stream()
                    .filter(line -> line.startsWith("CapEff:"))
                    .mapToLong(line -> Long.parseUnsignedLong(
                            line.substring("CapEff:".length()).strip(), 16))
                    .sum();
        } catch (IOException e) {
            throw new RugwatchException("cannot read this process's capabilities", e);
        }
    }

    /** Opens a file with the rights of whoever ran sudo, who then owns it. Only that user can read a new one. */
    public static OutputStream appendAsInvoker(Settings settings, Path file) throws IOException {
        return asInvoker(settings, () -> {
            if (!Files.exists(file)) {
                Files.createFile(
                        file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            }
            return new FileOutputStream(file.toFile(), true);
        });
    }

    /** Works on files with the rights of whoever ran sudo. */
    public static <T> T asInvoker(Settings settings, IOSupplier<T> work) throws IOException {
        boolean elevated = new UnixSystem().getUid() == 0;
        // These two change only the calling thread.
        int group = Native.LIBC.setfsgid(
                elevated
                        ? Integer.parseUnsignedInt(settings.variable("SUDO_GID").orElse("0"))
                        : -1);
        int user = Native.LIBC.setfsuid(
                elevated
                        ? Integer.parseUnsignedInt(settings.variable("SUDO_UID").orElse("0"))
                        : -1);
        try {
            return work.get();
        } finally {
            Native.LIBC.setfsuid(user);
            Native.LIBC.setfsgid(group);
        }
    }
}
