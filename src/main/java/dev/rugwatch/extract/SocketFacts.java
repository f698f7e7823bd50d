package dev.rugwatch.extract;

import dev.rugwatch.fact.Destination;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Location;
import dev.rugwatch.recording.Endpoint;
import dev.rugwatch.recording.KernelEvent;
import dev.rugwatch.recording.KernelEvent.SocketCall;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Connections and listeners, as the kernel saw them. */
final class SocketFacts {
    private static final int FIRST_EPHEMERAL_PORT = 32768;
    private static final int DNS_PORT = 53;
    private static final Pattern ROUTINE_SOCKET =
            Pattern.compile("(/var)?/run/(nscd/socket|uuidd/request|systemd/userdb/.*)");

    private final FactCollector facts;
    private final Paths paths;
    private final Hosts hosts;
    private final Map<List<Integer>, Endpoint> bound = new HashMap<>();

    SocketFacts(FactCollector facts, Paths paths, Hosts hosts) {
        this.facts = facts;
        this.paths = paths;
        this.hosts = hosts;
    }

    void on(KernelEvent event, SocketCall call) {
        List<Integer> socket = List.of(event.pid(), call.descriptor());
        Endpoint endpoint = call.endpoint();
        switch (call.kind()) {
            case CONNECT, SEND -> reach(event, endpoint);
            case BIND -> {
                bound.put(socket, endpoint);
                if (endpoint.protocol().equals(Endpoint.UDP) && endpoint.port() != 0) {
                    listen(event, endpoint);
                }
            }
            // What was asked for says whether the system chose the port.
            case LISTEN ->
                listen(event, bound.getOrDefault(socket, new Endpoint(endpoint.protocol(), endpoint.address(), 0)));
        }
    }

    private void listen(KernelEvent event, Endpoint endpoint) {
        Moment moment = facts.of(event);
        String address = endpoint.protocol().equals(Endpoint.UNIX)
                ? socketPath(event, endpoint).text()
                : endpoint.address();
        facts.add(
                new Fact.Listener(moment.stage(), moment.actor(), endpoint.protocol(), address, endpoint.port()),
                moment,
                "");
    }

    private void reach(KernelEvent event, Endpoint endpoint) {
        Moment moment = facts.of(event);
        if (endpoint.protocol().equals(Endpoint.UNIX)) {
            if (!ROUTINE_SOCKET.matcher(endpoint.address()).matches()) {
                facts.add(
                        new Fact.Host(
                                moment.stage(),
                                moment.actor(),
                                new Destination.UnixSocket(socketPath(event, endpoint)),
                                0,
                                Endpoint.UNIX),
                        moment,
                        "");
            }
            return;
        }
        Destination host = hosts.nameOfAddress(endpoint.address());
        boolean local = host instanceof Destination.Local;
        // The C library connects a datagram socket to port 0 to learn its own address, and sends nothing.
        boolean routine = (local && endpoint.port() == DNS_PORT)
                || (endpoint.protocol().equals(Endpoint.UDP) && endpoint.port() == 0);
        if (!routine && !hosts.routine(moment, host.text(), false)) {
            int port = local && endpoint.port() >= FIRST_EPHEMERAL_PORT ? 0 : endpoint.port();
            facts.add(new Fact.Host(moment.stage(), moment.actor(), host, port, endpoint.protocol()), moment, "");
        }
    }

    private Location socketPath(KernelEvent event, Endpoint endpoint) {
        return paths.inAnyTemporaryFolder(paths.plain(endpoint.address(), event.pid()));
    }
}
