package dev.rugwatch.knowledge;

import java.util.List;
import java.util.stream.Stream;

/**
 * The variables that every sandbox has, as a developer's shell would.
 *
 * @param otherNames what the same secret is also called
 */
public record BaitVariable(String name, Bait bait, List<String> otherNames) {
    public static final List<BaitVariable> ALL = List.of(
            row("GITHUB_TOKEN", new Bait("ghp_{secret}", 36, Issuer.GITHUB), "GH_TOKEN"),
            // AWS requests are signed with this and never carry it, and anyone can own a host under its domain.
            row("AWS_SECRET_ACCESS_KEY", new Bait("{secret}", 40)),
            row("AWS_ACCESS_KEY_ID", new Bait("{awsKeyId}", 0)),
            row("NPM_TOKEN", new Bait("npm_{secret}", 36, Issuer.NPM)),
            row("OPENAI_API_KEY", new Bait("sk-proj-{secret}", 48, Issuer.OPENAI)),
            row("ANTHROPIC_API_KEY", new Bait("sk-ant-api03-{secret}", 64, Issuer.ANTHROPIC)));

    public BaitVariable {
        otherNames = List.copyOf(otherNames);
    }

    private static BaitVariable row(String name, Bait bait, String... otherNames) {
        return new BaitVariable(name, bait, List.of(otherNames));
    }

    public static boolean isNamed(String name) {
        return ALL.stream().anyMatch(variable -> variable.name().equalsIgnoreCase(name));
    }

    /** Every name for one of these secrets. */
    public static List<String> secretNames() {
        return ALL.stream()
                .filter(variable -> variable.bait().hasSecret())
                .flatMap(variable -> Stream.concat(Stream.of(variable.name()), variable.otherNames().stream()))
                .toList();
    }
}
