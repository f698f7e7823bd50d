package dev.rugwatch.trace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Splitter;
import com.google.common.cache.CacheBuilder;
import com.google.common.net.InetAddresses;
import dev.rugwatch.decoy.DnsMessage;
import dev.rugwatch.recording.Endpoint;
import dev.rugwatch.recording.KernelEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The names behind addresses. They come from the hosts file and the system's own resolvers; Rugwatch asks nothing. */
final class HostNames {
    private static final int MOST_ADDRESSES = 50_000;

    private final Map<String, String> byAddress = CacheBuilder.newBuilder()
            .maximumSize(MOST_ADDRESSES)
            .<String, String>build()
            .asMap();
    private final Set<String> resolvers = new HashSet<>();
    private final List<String> searched = new ArrayList<>();

    HostNames(String hostsFile, String resolverFile) {
        rows(hostsFile)
                .forEach(row ->
                        address(row.getFirst()).ifPresent(address -> byAddress.putIfAbsent(address, row.get(1))));
        rows(resolverFile).forEach(row -> {
            switch (row.getFirst()) {
                case "nameserver" -> address(row.get(1)).ifPresent(resolvers::add);
                case "search", "domain" -> searched.addAll(row.subList(1, row.size()));
                default -> {}
            }
        });
        if (resolvers.isEmpty()) {
            resolvers.add("127.0.0.1");
        }
    }

    /** As this process sees them, which may be in a container. */
    static HostNames of(RunningProcess process) {
        return new HostNames(text(process, "/etc/hosts"), text(process, "/etc/resolv.conf"));
    }

    private static String text(RunningProcess process, String file) {
        try {
            return Files.readString(Path.of("/proc/" + process.pid() + "/root" + file), ISO_8859_1);
        } catch (IOException e) {
            return "";
        }
    }

    private static Stream<List<String>> rows(String file) {
        return file.lines()
                .map(line -> Splitter.onPattern("\\s+").omitEmptyStrings().splitToList(line.replaceFirst("#.*", "")))
                .filter(row -> row.size() >= 2);
    }

    private static Optional<String> address(String text) {
        return Optional.of(text.replaceFirst("%.*", ""))
                .filter(InetAddresses::isInetAddress)
                .map(address -> InetAddresses.toAddrString(InetAddresses.forString(address)));
    }

    /** Returns the name that a question asks about. Anyone else's answer could give any address a trusted name. */
    Optional<String> hear(KernelEvent.Dns message) {
        Optional<DnsMessage> read = DnsMessage.read(
                message.bytes().getBytes(ISO_8859_1), message.peer().protocol().equals(Endpoint.TCP));
        if (message.received() && isResolver(message.peer())) {
            read.ifPresent(answer -> answer.addresses().forEach(address -> byAddress.put(address, answer.name())));
        }
        return read.filter(_ -> !message.received()).map(DnsMessage::name);
    }

    boolean isResolver(Endpoint endpoint) {
        return endpoint.port() == 53 && resolvers.contains(endpoint.address());
    }

    Optional<String> of(String address) {
        return Optional.ofNullable(byAddress.get(address));
    }

    /** Without a search domain that the resolver added to a name which already had dots. */
    String asTyped(String name) {
        return searched.stream()
                .filter(domain -> name.endsWith("." + domain))
                .map(domain -> name.substring(0, name.length() - domain.length() - 1))
                .filter(front -> front.contains("."))
                .findFirst()
                .orElse(name);
    }
}
