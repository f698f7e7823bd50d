package dev.rugwatch.extract;

import dev.rugwatch.fact.Source;
import dev.rugwatch.fact.Value;
import dev.rugwatch.model.LaunchPlan;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The settings that Rugwatch made up for a launch and that hold no canary, such as an account's id. */
final class MadeUpSettings {
    /** A shorter value would match by chance. */
    private static final int SHORTEST = 6;

    private final Set<String> values = new HashSet<>();
    private final Map<String, List<Source>> byValue = new TreeMap<>();

    MadeUpSettings(LaunchPlan plan) {
        plan.environment().forEach((name, value) -> add(value, new Source.Variable(name)));
        for (int index = 0; index < plan.arguments().size(); index++) {
            add(plan.arguments().get(index).replaceFirst("^-[^=]*=?", ""), new Source.CommandWord(index + 1));
        }
    }

    private void add(String value, Source source) {
        values.add(value);
        if (value.length() >= SHORTEST) {
            byValue.computeIfAbsent(value, _ -> new ArrayList<>()).add(source);
        }
    }

    boolean holds(String value) {
        return values.contains(value);
    }

    /** Only a whole value counts, since one that is no canary could be part of any text. */
    Optional<Value> origin(String text) {
        return Optional.ofNullable(byValue.get(text)).map(Value::supplied);
    }

    /** @param recipient an address or URL in lower case, or the digits of a number */
    boolean name(String recipient) {
        return byValue.keySet().stream()
                .map(value -> value.toLowerCase(Locale.ROOT))
                .anyMatch(value -> value.equals(recipient)
                        || (value.contains("://") && recipient.startsWith(value.replaceFirst("/?$", "/"))));
    }
}
