package dev.rugwatch.launch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.knowledge.SecretNames;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.PlainText;
import java.lang.module.ModuleDescriptor;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads the MCP registry's description of a server. */
final class ServerJson {
    private ServerJson() {}

    /** From the entry for this version, else the nearest before it, else the nearest after it. */
    static Optional<Example> example(PackageRef release, List<JsonNode> servers) {
        NavigableMap<ModuleDescriptor.Version, JsonNode> entries = new TreeMap<>();
        for (JsonNode server : servers) {
            server.path("packages")
                    .valueStream()
                    .filter(entry -> describes(entry, release.name())
                            && entry.at("/transport/type").asText("stdio").equals("stdio"))
                    .forEach(entry -> entries.putIfAbsent(
                            ordered(entry.path("version")
                                    .asText(server.path("version").asText())),
                            entry));
        }
        return Optional.ofNullable(entries.floorEntry(ordered(release.version())))
                .or(() -> Optional.ofNullable(entries.firstEntry()))
                .map(entry -> example(entry.getValue()));
    }

    /** The JDK's order, which takes any registry's versions. */
    private static ModuleDescriptor.Version ordered(String version) {
        return ModuleDescriptor.Version.parse(
                version.matches("\\d{1,9}([.+-]?[a-zA-Z]{1,20}\\d{0,9}|[.+-]\\d{1,9}){0,20}") ? version : "0");
    }

    static boolean servesHttp(JsonNode server) {
        return !server.path("remotes").isEmpty()
                || server.path("packages")
                        .valueStream()
                        .anyMatch(entry -> entry.at("/transport/type").asText().matches("sse|streamable-http"));
    }

    private static boolean describes(JsonNode entry, PackageName name) {
        String identifier = entry.path("identifier").asText();
        return entry.path("registryType").asText().equals(name.ecosystem().label())
                && PackageName.valid(name.ecosystem(), identifier)
                && new PackageName(name.ecosystem(), identifier).equals(name);
    }

    private static Example example(JsonNode entry) {
        return new Example(
                Example.Source.SERVER_JSON,
                null,
                List.of(),
                entry.path("packageArguments")
                        .valueStream()
                        .filter(argument -> argument.path("isRequired").asBoolean() || argument.has("value"))
                        .flatMap(ServerJson::words)
                        .toList(),
                entry.path("environmentVariables")
                        .valueStream()
                        .map(variable -> new Example.Variable(
                                variable.path("name").asText(),
                                value(variable)
                                        .orElse(variable.path("placeholder").asText()),
                                variable.path("isSecret").asBoolean()
                                        || SecretNames.matches(
                                                variable.path("name").asText()),
                                variable.path("isRequired").asBoolean()))
                        .toList());
    }

    private static Stream<String> words(JsonNode argument) {
        String name = argument.path("name").asText();
        String hint = argument.path("valueHint").asText(name.replaceFirst("^-+", ""));
        String value = value(argument)
                .orElse("<" + hint + (argument.path("format").asText().equals("filepath") ? " path>" : ">"));
        if (!argument.path("type").asText().equals("named")) {
            return Stream.of(value);
        }
        String flag = name.startsWith("-") ? name : "--" + name;
        return argument.path("format").asText().equals("boolean") ? Stream.of(flag) : Stream.of(flag, value);
    }

    private static Optional<String> value(JsonNode input) {
        return Stream.of(
                        input.path("value"),
                        input.path("default"),
                        input.path("choices").path(0))
                .map(JsonNode::asText)
                .filter(text -> !text.isEmpty())
                .findFirst()
                .map(text -> input.path("variables")
                        .propertyStream()
                        .reduce(
                                text,
                                (filled, variable) -> PlainText.head(filled, 500)
                                        .replace(
                                                "{" + variable.getKey() + "}",
                                                PlainText.head(
                                                        variable.getValue()
                                                                .path("default")
                                                                .asText("<" + variable.getKey() + ">"),
                                                        200)),
                                (one, _) -> one));
    }
}
