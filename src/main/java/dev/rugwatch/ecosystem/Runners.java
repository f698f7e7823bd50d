package dev.rugwatch.ecosystem;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a client's configuration starts an ecosystem's packages. Text that stands for several words is a regular expression.
 *
 * @param spec reads a package as written into four groups: what precedes the name, the name, what follows it and the version
 * @param registryVariables the variables that point its runners at another registry
 * @param bridges packages that only carry the protocol to a server elsewhere
 * @param scriptRunners packages that run a local program
 */
public record Runners(
        List<Runner> all, Pattern spec, String registryVariables, Set<String> bridges, Set<String> scriptRunners) {
    /**
     * A program that fetches a package and runs it.
     *
     * @param group a word that comes before the subcommand, as `tool` in `uv tool run`
     * @param subcommand null if the program itself is the runner
     */
    public record Runner(
            String programs,
            @Nullable String group,
            @Nullable String subcommand,
            Options options) {}

    /**
     * @param switches the options that take no value
     * @param packageOptions those whose value is the package
     * @param pin what stands between a name and an exact version
     * @param pinInOption the same, in the value of a package option
     * @param prefix null unless the runner takes other things than packages too
     */
    public record Options(
            String switches,
            String packageOptions,
            String pin,
            String pinInOption,
            @Nullable Prefix prefix) {}

    /** @param otherwise why an operand that lacks it is not scanned */
    public record Prefix(String text, String otherwise) {}
}
