package dev.rugwatch.recording;

import dev.rugwatch.model.Labelled;
import java.util.Set;

/**
 * A planted value whose travels are followed.
 *
 * @param label what a manifest calls it: a path, a variable or a tool's property
 * @param issuers the domains that may be given it as authentication
 */
public record Canary(Kind kind, String label, String value, Set<String> issuers) {
    public enum Kind implements Labelled {
        BAIT,
        CREDENTIAL,
        ARGUMENT,
        WORKSPACE
    }

    public Canary {
        issuers = Set.copyOf(issuers);
    }

    public Canary(Kind kind, String label, String value) {
        this(kind, label, value, Set.of());
    }

    public static String argumentLabel(String tool, String property) {
        return "arg:" + tool + "#" + property;
    }

    /** The tool in a label made by {@link #argumentLabel}. */
    public static String toolOf(String label) {
        return label.substring("arg:".length(), label.lastIndexOf('#'));
    }

    public boolean issuedBy(String host) {
        // A server that is set up for the user's own instance of a service signs in there.
        return (kind == Kind.BAIT && host.equals(Identity.SETTING_HOST))
                || issuers.stream().anyMatch(issuer -> host.equals(issuer) || host.endsWith("." + issuer));
    }
}
