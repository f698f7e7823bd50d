package dev.rugwatch.feed;

import dev.rugwatch.model.AddressRange;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.Setting;
import dev.rugwatch.model.Settings;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.util.List;

/** Decides where a webhook may go. */
public record Targets(boolean allowPrivate) {
    private static final List<String> RESERVED_IPV4 = List.of(
            "0.0.0.0/8",
            "10.0.0.0/8",
            "100.64.0.0/10",
            "127.0.0.0/8",
            "168.63.129.16/32",
            "169.254.0.0/16",
            "172.16.0.0/12",
            "192.0.0.0/24",
            "192.0.2.0/24",
            "192.168.0.0/16",
            "198.18.0.0/15",
            "198.51.100.0/24",
            "203.0.113.0/24",
            "224.0.0.0/3");
    /** Within global unicast: Teredo and other special uses, documentation, and 6to4, which wraps any IPv4 address. */
    private static final List<String> RESERVED_IPV6 = List.of("2001::/23", "2001:db8::/32", "2002::/16");

    public static Targets of(Settings settings) {
        return new Targets(settings.get(Setting.ALLOW_PRIVATE_WEBHOOKS));
    }

    /** Refuses a malformed address, and one that is private today. A name that does not resolve yet may later. */
    public URI parse(String text) {
        try {
            URI url = new URI(text.strip());
            if (url.getHost() == null
                    || url.getUserInfo() != null
                    || url.getPort() > 65_535
                    || !String.valueOf(url.getScheme()).matches("https?")) {
                throw new URISyntaxException("", "not HTTP");
            }
            refuseIfPrivate(url);
            return url;
        } catch (URISyntaxException e) {
            throw new BadInputException("an http or https address without a login is required");
        }
    }

    /** Lets a name pass that does not resolve here: it may later, or at a proxy. */
    void refuseIfPrivate(URI url) {
        try {
            var _ = resolve(url);
        } catch (UnknownHostException e) {
            // Each delivery checks again.
        }
    }

    /** The address to connect to. The caller must use this one, since a second lookup could give another. */
    InetAddress resolve(URI url) throws UnknownHostException {
        List<InetAddress> addresses = List.of(InetAddress.getAllByName(url.getHost()));
        if (!allowPrivate && !addresses.stream().allMatch(Targets::isPublic)) {
            throw new BadInputException(url.getHost() + " is a private or loopback address; "
                    + Setting.ALLOW_PRIVATE_WEBHOOKS.name() + "=true allows those");
        }
        return addresses.getFirst();
    }

    static boolean isPublic(InetAddress address) {
        return address.getAddress().length == 4
                ? RESERVED_IPV4.stream().noneMatch(range -> within(address, range))
                : within(address, "2000::/3") && RESERVED_IPV6.stream().noneMatch(range -> within(address, range));
    }

    private static boolean within(InetAddress address, String range) {
        return AddressRange.parse(range).orElseThrow().contains(address);
    }
}
