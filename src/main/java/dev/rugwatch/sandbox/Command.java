package dev.rugwatch.sandbox;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A program to run in a sandbox, with its whole environment. */
public record Command(List<String> arguments, String directory, Map<String, String> environment) {
    public Command {
        arguments = List.copyOf(arguments);
        environment = Collections.unmodifiableMap(new TreeMap<>(environment));
    }
}
