package dev.rugwatch.launch;

import com.google.common.collect.Maps;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.fact.Source;
import dev.rugwatch.fact.Value;
import dev.rugwatch.model.LaunchPlan;
import dev.rugwatch.model.Recipe;
import dev.rugwatch.recording.Canary;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the user gave with `--env`, after `--` and in a recipe. The values are used and never stored. */
public record LaunchOptions(Map<String, String> environment, List<String> arguments, Recipe recipe) {
    public static final LaunchOptions NONE = new LaunchOptions(Map.of(), List.of());
    /** A shorter value would match by chance. */
    private static final int SHORTEST_TRACKED = 6;

    private static final Pattern FLAG = Pattern.compile("(--[a-z][a-z-]*|-[A-Za-z])(=.*)?", Pattern.DOTALL);

    public LaunchOptions {
        environment = Collections.unmodifiableMap(new TreeMap<>(environment));
        arguments = List.copyOf(arguments);
    }

    public LaunchOptions(Map<String, String> environment, List<String> arguments) {
        this(environment, arguments, Recipe.NONE);
    }

    /** What is left of a found launch once these have overridden it. */
    public LaunchPlan overriding(LaunchPlan plan) {
        return new LaunchPlan(
                recipe.bin() == null ? plan.bin() : recipe.bin(),
                recipe.extras().isEmpty() ? plan.extras() : recipe.extras(),
                arguments.isEmpty() && !recipe.fixesArguments() ? plan.arguments() : List.of(),
                Maps.filterKeys(plan.environment(), name -> !environment.containsKey(name)),
                plan.browser());
    }

    /** Whether a manifest's launch had these options, as far as one without their values can tell. */
    public boolean wereUsedIn(Manifest.Launch launch) {
        return launch.givenArguments().equals(redactedArguments())
                && launch.givenVariables().equals(List.copyOf(environment.keySet()))
                && Objects.equals(launch.recipe(), recipe.digest());
    }

    /** The arguments with each value replaced by its label. Flag names stay. */
    public List<String> redactedArguments() {
        return IntStream.range(0, arguments.size())
                .mapToObj(index -> {
                    String flag = flagPart(arguments.get(index));
                    return flag.equals(arguments.get(index))
                            ? flag
                            : flag
                                    + Value.supplied(List.of(new Source.CommandWord(index + 1)))
                                            .text();
                })
                .toList();
    }

    /** All that the user put before the server, any of which it may rightly send messages to. */
    public List<String> values() {
        return Stream.of(
                        environment.values().stream(),
                        arguments.stream(),
                        recipe.replies().stream().map(Recipe.CannedReply::body))
                .flatMap(Function.identity())
                .toList();
    }

    public List<Canary> canaries() {
        Map<Source, String> values = new LinkedHashMap<>();
        environment.forEach((name, value) -> values.put(new Source.Variable(name), value));
        for (int index = 0; index < arguments.size(); index++) {
            String argument = arguments.get(index);
            values.put(
                    new Source.CommandWord(index + 1),
                    argument.substring(flagPart(argument).length()));
        }
        List<Canary> canaries = new ArrayList<>();
        values.forEach((source, value) -> {
            canaries.add(new Canary(Source.Kind.CREDENTIAL, source, value));
            // Output is cut by the line.
            if (value.contains("\n")) {
                value.lines()
                        .map(String::strip)
                        .filter(line -> !line.startsWith("-----"))
                        .forEach(line -> canaries.add(new Canary(Source.Kind.CREDENTIAL, source, line)));
            }
            // A client sends the password of a connection string without the rest of it.
            Matcher login = Pattern.compile("://[^/:@]*:([^/@]+)@").matcher(value);
            if (login.find()) {
                canaries.add(new Canary(Source.Kind.CREDENTIAL, source, login.group(1)));
            }
        });
        return canaries.stream()
                .filter(canary -> canary.value().length() >= SHORTEST_TRACKED)
                .toList();
    }

    private static String flagPart(String argument) {
        Matcher flag = FLAG.matcher(argument);
        return flag.matches() ? flag.group(1) + (flag.group(2) == null ? "" : "=") : "";
    }

    @Override
    public String toString() {
        return environment.keySet() + " " + redactedArguments();
    }
}
