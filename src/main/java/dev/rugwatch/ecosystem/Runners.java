package dev.rugwatch.ecosystem;

import dev.rugwatch.ecosystem.gate.Laptop;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a client's configuration starts an ecosystem's packages. Text that stands for several words is a regular expression.
 *
 * @param spec reads a package as written into four groups: what precedes the name, the name, what follows it and the version
 * @param registryVariables the variables that point its runners at another registry
 * @param bridges packages that only carry the protocol to a server elsewhere
 * @param scriptRunners packages that run a local program
 * @param bypasses what on a machine would go round a gate, each with its remedy
 */
public record Runners(
        List<Runner> all,
        Pattern spec,
        String registryVariables,
        Set<String> bridges,
        Set<String> scriptRunners,
        Function<Laptop, List<String>> bypasses) {
    /**
     * A program that fetches a package and runs it.
     *
     * @param group a word that comes before the subcommand, as `tool` in `uv tool run`
     * @param subcommand null if the program itself is the runner
     * @param gate null if no option points it at a registry
     */
    public record Runner(
            String programs,
            @Nullable String group,
            @Nullable String subcommand,
            Options options,
            @Nullable GateOptions gate) {}

    /**
     * @param option the one that is written
     * @param names all that do the same
     * @param forMachine further options that one machine's settings call for
     */
    public record GateOptions(
            String option, String names, List<Companion> companions, Function<Laptop, List<String>> forMachine) {}

    /** An option without which the gate does not hold. It is added unless the entry has one of these names. */
    public record Companion(String word, String names) {}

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
