package dev.rugwatch.knowledge;

import java.util.List;

/**
 * A text that is planted in the sandbox, with a fresh secret in it.
 *
 * @param template has {@code {secret}}, and may have {@code {user}}, {@code {email}}, {@code {npmHost}} and {@code {awsKeyId}}
 * @param length of the secret, in letters and digits
 * @param issuers the domains that may be given the secret as authentication; they may have {@code {npmHost}} too
 */
public record Bait(String template, int length, List<String> issuers) {
    public Bait {
        issuers = List.copyOf(issuers);
    }

    /** One that no host has a right to. */
    Bait(String template, int length) {
        this(template, length, List.of());
    }

    Bait(String template, int length, Issuer issuer) {
        this(template, length, issuer.signInDomains());
    }

    public boolean hasSecret() {
        return length > 0;
    }
}
