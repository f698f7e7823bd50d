package dev.rugwatch.extract;

import dev.rugwatch.fact.Source;
import dev.rugwatch.recording.Call;
import dev.rugwatch.recording.Recording;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The files and folders that arguments named. What a tool does to those is what it was asked to do. */
final class NamedPaths {
    private final Map<String, Source.Argument> everNamed = new TreeMap<>();

    NamedPaths(Recording recording) {
        recording
                .protocol()
                .calls()
                .forEach(call -> new TreeMap<>(call.arguments().paths()).forEach(everNamed::putIfAbsent));
    }

    /** The argument of the call in flight that named this path, a folder above it, or the same name with another extension. */
    Optional<Source.Argument> argumentAt(Moment moment, String path) {
        Call call = moment.call();
        return call == null
                ? Optional.empty()
                : call.arguments().paths().entrySet().stream()
                        .filter(argument -> RootedPath.within(path, argument.getKey())
                                || Call.Arguments.sameButForType(path, argument.getKey()))
                        .max(Comparator.comparingInt(
                                argument -> argument.getKey().length()))
                        .map(Map.Entry::getValue);
    }

    /** An argument of any call that named exactly this file. */
    Optional<Source.Argument> argumentNaming(String path) {
        return Optional.ofNullable(everNamed.get(path));
    }
}
