package dev.rugwatch.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import dev.rugwatch.model.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** The sandbox's syscall filter. It names x86-64 alone, so a 32-bit syscall ends the thread that makes it. */
final class SeccompProfile {
    private static final int ENOSYS = 38;
    private static final long NAMESPACE_FLAGS = 0x7E020000;
    /** Unix, IPv4, IPv6 and netlink. Others, such as vsock, are not bound by a network namespace. */
    private static final List<Integer> SOCKET_FAMILIES = List.of(1, 2, 10, 16);

    private SeccompProfile() {}

    static String json() {
        ObjectNode profile =
                Json.object().put("defaultAction", "SCMP_ACT_ERRNO").put("defaultErrnoRet", ENOSYS);
        profile.putArray("architectures").add("SCMP_ARCH_X86_64");
        ArrayNode rules = profile.putArray("syscalls");
        allow(rules, allowedNames());
        // Older engines ignore the default above and answer EPERM, on which the C library does not fall back.
        rules.addObject()
                .put("action", "SCMP_ACT_ERRNO")
                .put("errnoRet", ENOSYS)
                .putArray("names")
                .add("clone3")
                .add("io_uring_setup");
        allowIfFirstArgument(rules, "clone", "SCMP_CMP_MASKED_EQ", NAMESPACE_FLAGS);
        // Lowering the first process's limits would let a package break the scan.
        allowIfFirstArgument(rules, "prlimit64", "SCMP_CMP_EQ", 0);
        SOCKET_FAMILIES.forEach(family -> allowIfFirstArgument(rules, "socket", "SCMP_CMP_EQ", family));
        return profile.toString();
    }

    private static ObjectNode allow(ArrayNode rules, List<String> names) {
        ObjectNode rule = rules.addObject().put("action", "SCMP_ACT_ALLOW");
        names.forEach(rule.putArray("names")::add);
        return rule;
    }

    private static void allowIfFirstArgument(ArrayNode rules, String name, String operator, long value) {
        allow(rules, List.of(name))
                .putArray("args")
                .addObject()
                .put("index", 0)
                .put("op", operator)
                .put("value", value);
    }

    private static List<String> allowedNames() {
        try (InputStream in = requireNonNull(SeccompProfile.class.getResourceAsStream("/allowed-syscalls.txt"))) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .flatMap(Splitter.on(' ').omitEmptyStrings()::splitToStream)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
