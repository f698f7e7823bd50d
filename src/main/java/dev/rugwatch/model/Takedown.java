package dev.rugwatch.model;

/**
 * A registry has removed a whole package, as it does with malware.
 *
 * @param reason what the registry did, in words that follow "the registry has"
 */
public record Takedown(PackageName name, String reason) {
    public String describe() {
        return name + " was taken down: the registry has " + reason;
    }
}
