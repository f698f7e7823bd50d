package dev.rugwatch.launch;

import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.PackageName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * All that the user said about launching: flags for every package, and recipes for some.
 *
 * @param general from a recipe that names no package
 */
public record Overrides(LaunchOptions flags, LaunchOptions general, Map<PackageName, LaunchOptions> recipes) {
    public static Overrides of(LaunchOptions flags) {
        return new Overrides(flags, LaunchOptions.NONE, Map.of());
    }

    /** For a command about these packages, the last of which counts. A recipe for none of them is a mistake. */
    public LaunchOptions requireFor(List<PackageName> names) {
        if (recipes.size() == 1 && names.stream().noneMatch(recipes::containsKey)) {
            throw new BadInputException(
                    "the recipe is for " + recipes.keySet().iterator().next() + ", not for " + names.getLast());
        }
        return of(names.reversed().stream()
                .filter(recipes::containsKey)
                .findFirst()
                .orElse(names.getLast()));
    }

    /** Flags win over a recipe. */
    public LaunchOptions of(PackageName name) {
        LaunchOptions recipe = recipes.getOrDefault(name, general);
        Map<String, String> environment = new HashMap<>(recipe.environment());
        environment.putAll(flags.environment());
        return new LaunchOptions(
                environment, flags.arguments().isEmpty() ? recipe.arguments() : flags.arguments(), recipe.recipe());
    }
}
