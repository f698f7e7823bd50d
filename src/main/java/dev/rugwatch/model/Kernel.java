package dev.rugwatch.model;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What decides whether a kernel can load the probe.
 *
 * @param hasTypes whether it has BTF
 */
public record Kernel(String release, String architecture, boolean hasTypes) {
    public static Kernel running() {
        return new Kernel(
                System.getProperty("os.version"),
                System.getProperty("os.arch"),
                Files.exists(Path.of("/sys/kernel/btf/vmlinux")));
    }

    public void requireFit() {
        Matcher number = Pattern.compile("(\\d{1,3})\\.(\\d{1,3})").matcher(release);
        if (!number.lookingAt()
                || Integer.parseInt(number.group(1)) * 1000 + Integer.parseInt(number.group(2)) < 5017) {
            throw new RugwatchException(
                    "the probe needs Linux 5.17 or later, and this is " + release + "; upgrade the kernel");
        }
        if (!architecture.equals("amd64")) {
            throw new RugwatchException(
                    "the probe reads x86-64 syscalls, and this is " + architecture + "; use an x86-64 machine");
        }
        if (!hasTypes) {
            throw new RugwatchException(
                    "the probe needs a kernel with type information; use one built with CONFIG_DEBUG_INFO_BTF=y");
        }
    }
}
