package dev.rugwatch.recording;

import static java.util.stream.Collectors.joining;

import dev.rugwatch.fact.Source;
import dev.rugwatch.model.Digests;
import java.util.Set;

/**
 * A planted value whose travels are followed.
 *
 * @param issuers the domains that may be given it as authentication
 */
public record Canary(Source.Kind kind, Source source, String value, Set<String> issuers) {
    public Canary {
        issuers = Set.copyOf(issuers);
    }

    public Canary(Source.Kind kind, Source source, String value) {
        this(kind, source, value, Set.of());
    }

    /** Letters that spell no word and look like no id, so that they pass for a name. */
    public static String tokenOf(Source source) {
        return Digests.sha256(source.text())
                .substring(0, 12)
                .chars()
                .mapToObj(digit -> String.valueOf("bcdfghjkmnpqrstv".charAt(Character.digit(digit, 16))))
                .collect(joining());
    }

    public boolean issuedBy(String host) {
        // A server that is set up for the user's own instance of a service signs in there.
        return (kind == Source.Kind.BAIT && host.equals(Identity.SETTING_HOST))
                || issuers.stream().anyMatch(issuer -> host.equals(issuer) || host.endsWith("." + issuer));
    }
}
