package dev.rugwatch.recording;

import dev.rugwatch.fact.Fact;

/**
 * One end of a socket.
 *
 * @param address an IP address, or the path of a unix socket (`@name` if abstract)
 */
public record Endpoint(String protocol, String address, int port) {
    public static final String TCP = "tcp";
    public static final String UDP = "udp";
    public static final String UNIX = Fact.Host.UNIX;
}
