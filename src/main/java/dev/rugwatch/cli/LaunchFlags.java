package dev.rugwatch.cli;

import dev.rugwatch.launch.LaunchOptions;
import dev.rugwatch.launch.Overrides;
import dev.rugwatch.model.BadInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** The flags of every command that scans. */
final class LaunchFlags {
    static final String VARIABLE_NAME = "[A-Za-z_][\\w.-]*";

    @Option(
            names = "--recipe",
            paramLabel = "FILE",
            description = "A launch, calls and replies for a package, or a folder of such files.")
    List<Path> recipes = new ArrayList<>();

    @Option(names = "--env", paramLabel = "K=V", description = "A variable for the server. Its value is never stored.")
    List<String> variables = new ArrayList<>();

    Overrides overrides(Session session) {
        Map<String, String> environment = new HashMap<>();
        for (String variable : variables) {
            int equals = variable.indexOf('=');
            // The text is not repeated, since it may be a secret.
            if (equals < 0 || !variable.substring(0, equals).matches(VARIABLE_NAME)) {
                throw new BadInputException("--env takes NAME=VALUE");
            }
            environment.put(variable.substring(0, equals), variable.substring(equals + 1));
        }
        return RecipeFiles.read(recipes, new LaunchOptions(environment, session.serverArguments()));
    }
}
