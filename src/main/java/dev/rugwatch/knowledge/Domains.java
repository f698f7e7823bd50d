package dev.rugwatch.knowledge;

import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import com.google.common.net.InternetDomainName;
import java.util.List;

/** Which host names belong together. */
public final class Domains {
    private Domains() {}

    /** Whether a text could be a real host's name, and is neither the machine itself nor what manuals use for any host. */
    public static boolean elsewhere(String host) {
        String domain = registrable(host);
        boolean real = InetAddresses.isInetAddress(host)
                || domain.matches(".*\\.(example|test|internal|local)")
                || (InternetDomainName.isValid(domain)
                        && InternetDomainName.from(domain).hasPublicSuffix());
        return real && !host.matches("127\\..*|0\\.0\\.0\\.0|(.*\\.)?example\\.(com|org|net)");
    }

    /** The name that someone registered, by the public suffix list; an address stands for itself. */
    public static String registrable(String host) {
        List<String> labels = Splitter.on('.').splitToList(host);
        if (labels.size() <= 2 || InetAddresses.isInetAddress(host)) {
            return host;
        }
        // Shortest first, because labels further left may hold data that is no valid name.
        String registered = String.join(".", labels.subList(labels.size() - 2, labels.size()));
        for (int count = 2; count <= Math.min(labels.size(), 6); count++) {
            String tail = String.join(".", labels.subList(labels.size() - count, labels.size()));
            if (InternetDomainName.isValid(tail)
                    && InternetDomainName.from(tail).isTopPrivateDomain()) {
                registered = tail;
            }
        }
        return registered;
    }
}
