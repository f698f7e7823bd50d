package dev.rugwatch.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A way to start a server that Rugwatch worked out. It holds no secret: values have placeholders, such as
 * `{secret}` and `{workspace}`, that each scan fills anew.
 *
 * @param bin null for the program that npx or uvx would choose
 * @param extras a Python package's optional dependencies to install
 * @param browser whether the sandbox has one
 */
public record LaunchPlan(
        @Nullable String bin,
        List<String> extras,
        List<String> arguments,
        Map<String, String> environment,

        @JsonInclude(JsonInclude.Include.NON_DEFAULT) @JsonSetter(nulls = Nulls.AS_EMPTY)
        boolean browser) {
    public static final LaunchPlan BARE = new LaunchPlan(null, List.of(), List.of(), Map.of(), false);

    public LaunchPlan {
        extras = extras.stream().distinct().sorted().toList();
        arguments = List.copyOf(arguments);
        environment = Collections.unmodifiableMap(new TreeMap<>(environment));
    }

    public LaunchPlan withBin(@Nullable String other) {
        return new LaunchPlan(other, extras, arguments, environment, browser);
    }

    public LaunchPlan withBrowser() {
        return new LaunchPlan(bin, extras, arguments, environment, true);
    }

    /** Whether only a fresh sandbox can try the other. */
    public boolean needsAnotherSandboxThan(LaunchPlan other) {
        return browser != other.browser || !extras.equals(other.extras);
    }

    public LaunchPlan withArguments(List<String> others) {
        return new LaunchPlan(bin, extras, others, environment, browser);
    }

    public LaunchPlan plusArguments(List<String> more) {
        return withArguments(Stream.concat(arguments.stream(), more.stream()).toList());
    }

    public LaunchPlan plusExtras(List<String> more) {
        return new LaunchPlan(
                bin, Stream.concat(extras.stream(), more.stream()).toList(), arguments, environment, browser);
    }

    /** Replaces the values of variables that it has already. */
    public LaunchPlan plusVariables(Map<String, String> more) {
        Map<String, String> all = new TreeMap<>(environment);
        all.putAll(more);
        return new LaunchPlan(bin, extras, arguments, all, browser);
    }

    /** What both need. Where they disagree, this one wins. */
    public LaunchPlan merge(LaunchPlan other) {
        return new LaunchPlan(
                        bin == null ? other.bin : bin,
                        extras,
                        arguments.isEmpty() ? other.arguments : arguments,
                        other.environment,
                        browser || other.browser)
                .plusVariables(environment)
                .plusExtras(other.extras);
    }
}
