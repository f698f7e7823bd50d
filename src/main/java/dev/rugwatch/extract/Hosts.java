package dev.rugwatch.extract;

import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import dev.rugwatch.fact.Actor;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Stage;
import dev.rugwatch.knowledge.Domains;
import dev.rugwatch.model.Ecosystem;
import dev.rugwatch.recording.Canary;
import dev.rugwatch.recording.Identity;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Normalises host names. Data in a name is replaced by a star; the domain that received it stays. */
final class Hosts {
    static final String LOCAL = "localhost";

    private final FactCollector ledger;
    private final Set<String> carriers = new HashSet<>();
    private final Map<String, String> known = new HashMap<>();

    Hosts(FactCollector ledger) {
        this.ledger = ledger;
    }

    /** Marks a domain whose subdomains carry data. Must come before any name is asked for. */
    void markCarrier(String domain) {
        carriers.add(domain);
    }

    String nameOfAddress(String address) {
        return name(ledger.recording.lookups().getOrDefault(address, address));
    }

    String name(String host) {
        return known.computeIfAbsent(host.toLowerCase(Locale.ROOT), this::normalise);
    }

    private String normalise(String host) {
        if (host.equals(Identity.ARGUMENT_HOST)) {
            return Fact.Host.FROM_ARGUMENT;
        }
        if (InetAddresses.isInetAddress(host)) {
            InetAddress address = InetAddresses.forString(host);
            boolean own = address.isLoopbackAddress()
                    || address.isAnyLocalAddress()
                    || host.equals(Identity.IPV4)
                    || host.equals(Identity.IPV6);
            return own ? LOCAL : ledger.scrubber.scrub(host);
        }
        String domain = Domains.registrable(host);

        String front = host.substring(0, host.length() - domain.length());
        boolean carries = carriers.contains(domain)
                || ledger.finder.find(front).keySet().stream()
                        .anyMatch(canary -> canary.kind() != Canary.Kind.CREDENTIAL)
                || !ledger.scrubber.anonymous(front).equals(front)
                || Splitter.onPattern("[.-]")
                        .splitToStream(front)
                        .anyMatch(label -> label.length() >= 8 && VaryingText.random(label));
        return ledger.scrubber.scrub(carries && !front.isEmpty() ? "*." + domain : host);
    }

    /** The installer's own business with the registry gateway. */
    boolean routine(Moment moment, String host, boolean request) {
        return (moment.actor() == Actor.INSTALLER || (!request && isSourceBuild(moment)))
                && host.equalsIgnoreCase(ledger.recording.gatewayHost());
    }

    /** uv goes on fetching while builds run, and the decoy cannot tell its connections from theirs. */
    private boolean isSourceBuild(Moment moment) {
        return moment.stage() == Stage.INSTALL && ledger.recording.identity().ecosystem() == Ecosystem.PYPI;
    }
}
