package dev.rugwatch.launch;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One way of starting a server that its documentation shows. Values are as written, placeholders and all.
 *
 * @param bin the program that it names, if that is not the package itself
 */
record Example(
        Source source, @Nullable String bin, List<String> extras, List<String> arguments, List<Variable> variables) {
    /** The most reliable first. */
    enum Source {
        SERVER_JSON,
        CLIENT_CONFIGURATION,
        /** A client's configuration that runs a checkout or a container. */
        OTHER_CONFIGURATION,
        COMMAND_LINE
    }

    /** @param required whether the documentation says that the user must set it */
    record Variable(String name, String value, boolean secret, boolean required) {
        static Variable shown(String name, String value) {
            return new Variable(name, value, Values.isSecret(name, value), Values.isPlaceholder(value));
        }
    }
}
