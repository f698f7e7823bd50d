package dev.rugwatch.extract;

import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import dev.rugwatch.extract.text.VaryingText;
import dev.rugwatch.fact.Actor;
import dev.rugwatch.fact.Destination;
import dev.rugwatch.fact.Source;
import dev.rugwatch.fact.Stage;
import dev.rugwatch.knowledge.Domains;
import dev.rugwatch.recording.Identity;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Normalises host names. Data in a name is replaced by a star; the domain that received it stays. */
final class Hosts {

    private final FactCollector facts;
    private final Set<String> carriers = new HashSet<>();
    private final Map<String, Destination> known = new HashMap<>();

    Hosts(FactCollector facts) {
        this.facts = facts;
    }

    /** Marks a domain whose subdomains carry data. Must come before any name is asked for. */
    void markCarrier(String domain) {
        carriers.add(domain);
    }

    Destination subdomainsOf(String domain) {
        return new Destination.Subdomains(facts.scrubber.scrub(domain));
    }

    Destination nameOfAddress(String address) {
        return name(facts.recording.lookups().getOrDefault(address, address));
    }

    Destination name(String host) {
        return known.computeIfAbsent(host.toLowerCase(Locale.ROOT), this::normalise);
    }

    private Destination normalise(String host) {
        if (host.equals(Identity.ARGUMENT_HOST)) {
            return new Destination.FromArgument();
        }
        if (host.equals(Destination.Local.NAME)) {
            return new Destination.Local();
        }
        if (InetAddresses.isInetAddress(host)) {
            InetAddress address = InetAddresses.forString(host);
            boolean own = address.isLoopbackAddress()
                    || address.isAnyLocalAddress()
                    || host.equals(Identity.IPV4)
                    || host.equals(Identity.IPV6);
            return own ? new Destination.Local() : new Destination.Named(facts.scrubber.scrub(host));
        }
        String domain = Domains.registrable(host);

        String front = host.substring(0, host.length() - domain.length());
        boolean carries = carriers.contains(domain)
                || facts.finder.find(front).keySet().stream()
                        .anyMatch(canary -> canary.kind() != Source.Kind.CREDENTIAL)
                || !facts.scrubber.anonymous(front).equals(front)
                || Splitter.onPattern("[.-]")
                        .splitToStream(front)
                        .anyMatch(label -> label.length() >= 8 && VaryingText.random(label));
        if (carries && !front.isEmpty()) {
            return subdomainsOf(domain);
        }
        return host.equals(Identity.SETTING_HOST)
                ? new Destination.Configured()
                : new Destination.Named(facts.scrubber.scrub(host));
    }

    /** The installer's own business with the registry gateway. */
    boolean routine(Moment moment, String host, boolean request) {
        return (moment.actor() == Actor.INSTALLER || (!request && isSourceBuild(moment)))
                && host.equalsIgnoreCase(facts.recording.gatewayHost());
    }

    /** uv goes on fetching while builds run, and the decoy cannot tell its connections from theirs. */
    private boolean isSourceBuild(Moment moment) {
        return moment.stage() == Stage.INSTALL
                && facts.recording.identity().layout().fetchesWhileBuilding();
    }
}
