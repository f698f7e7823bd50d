package dev.rugwatch.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.launch.LaunchOptions;
import dev.rugwatch.launch.Overrides;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.Recipe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads recipes. An error names the file and the key, and never repeats a value, which may be a secret. */
final class RecipeFiles {
    private final Path file;

    private RecipeFiles(Path file) {
        this.file = file;
    }

    /** @param paths files, and folders of `.json` files */
    static Overrides read(List<Path> paths, LaunchOptions flags) {
        Map<Optional<PackageName>, LaunchOptions> recipes = new HashMap<>();
        for (Path file : paths.stream().flatMap(path -> filesAt(path).stream()).toList()) {
            RecipeFiles reader = new RecipeFiles(file);
            JsonNode json = reader.object(UserFiles.read(file), "the recipe", "package", "launch", "calls", "replies");
            Optional<PackageName> name = reader.packageOf(json);
            if (recipes.put(name, reader.options(json)) != null) {
                throw new BadInputException(file + " is a second recipe for "
                        + name.map(PackageName::toString).orElse("every package"));
            }
        }
        Map<PackageName, LaunchOptions> named = new HashMap<>();
        recipes.forEach((name, options) -> name.ifPresent(known -> named.put(known, options)));
        return new Overrides(flags, recipes.getOrDefault(Optional.<PackageName>empty(), LaunchOptions.NONE), named);
    }

    private static List<Path> filesAt(Path path) {
        if (!Files.isDirectory(path)) {
            return List.of(path);
        }
        try (Stream<Path> files = Files.list(path)) {
            return files.filter(file -> file.getFileName().toString().matches("[^.].*\\.jsonc?"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new BadInputException("cannot read " + path, e);
        }
    }

    private Optional<PackageName> packageOf(JsonNode json) {
        Optional<String> name = text(json.path("package"), "package");
        try {
            return name.map(PackageName::parse);
        } catch (BadInputException e) {
            throw new BadInputException(file + ": " + e.getMessage(), e);
        }
    }

    private LaunchOptions options(JsonNode json) {
        JsonNode launch = object(json.path("launch"), "launch", "bin", "extras", "arguments", "environment");
        Map<String, String> environment = new HashMap<>();
        object(launch.path("environment"), "launch.environment").properties().forEach(variable -> {
            require(
                    variable.getKey().matches(LaunchFlags.VARIABLE_NAME),
                    "launch.environment",
                    "keyed by the names of variables");
            environment.put(
                    variable.getKey(), requiredText(variable.getValue(), "launch.environment." + variable.getKey()));
        });
        List<String> extras = list(launch.path("extras"), "launch.extras", this::requiredText);
        require(extras.stream().allMatch(extra -> extra.matches("[\\w.-]+")), "launch.extras", "a list of names");
        return new LaunchOptions(
                environment,
                list(launch.path("arguments"), "launch.arguments", this::requiredText),
                new Recipe(
                        text(launch.path("bin"), "launch.bin").orElse(null),
                        extras,
                        launch.hasNonNull("arguments"),
                        list(json.path("calls"), "calls", this::call),
                        list(json.path("replies"), "replies", this::reply)));
    }

    private Recipe.ScriptedCall call(JsonNode json, String key) {
        object(json, key, "tool", "arguments");
        return new Recipe.ScriptedCall(
                requiredText(json.path("tool"), key + ".tool"), object(json.path("arguments"), key + ".arguments"));
    }

    private Recipe.CannedReply reply(JsonNode json, String key) {
        object(json, key, "host", "method", "path", "status", "type", "body");
        int status = json.hasNonNull("status") ? json.get("status").asInt() : 200;
        require(status >= 200 && status <= 599, key + ".status", "a number from 200 to 599");
        JsonNode body = json.path("body");
        String type =
                text(json.path("type"), key + ".type").orElse(body.isTextual() ? "text/plain" : "application/json");
        require(type.matches("[ -~]+"), key + ".type", "a media type");
        String host = text(json.path("host"), key + ".host").orElse("*");
        require(!host.contains("/"), key + ".host", "a host name, without a scheme or a path");
        String path = text(json.path("path"), key + ".path").orElse("*");
        require(path.matches("[/*][^?]*"), key + ".path", "a path that starts with / and has no query");
        return new Recipe.CannedReply(
                host,
                text(json.path("method"), key + ".method").orElse("*"),
                path,
                status,
                type,
                body.isTextual() ? body.asText() : body.toString());
    }

    /** @param known its possible keys; any if none are given */
    private JsonNode object(JsonNode json, String key, String... known) {
        if (!key.equals("the recipe") && (json.isMissingNode() || json.isNull())) {
            return Json.object();
        }
        require(json.isObject(), key, "an object");
        for (Map.Entry<String, JsonNode> field : json.properties()) {
            if (known.length > 0
                    && !List.of(known).contains(field.getKey())
                    && !field.getKey().equals("$schema")) {
                throw new BadInputException(file + ": " + key + " has the unknown key `" + field.getKey()
                        + "`; it takes " + String.join(", ", known));
            }
        }
        return json;
    }

    private <T> List<T> list(JsonNode json, String key, BiFunction<JsonNode, String, T> item) {
        require(json.isArray() || json.isMissingNode() || json.isNull(), key, "a list");
        return IntStream.range(0, json.size())
                .mapToObj(index -> item.apply(json.get(index), key + "[" + index + "]"))
                .toList();
    }

    /** Numbers and booleans are taken as they are written, as a shell would. */
    private Optional<String> text(JsonNode json, String key) {
        require(!json.isContainerNode(), key, "text");
        return json.isMissingNode() || json.isNull() ? Optional.empty() : Optional.of(json.asText());
    }

    private String requiredText(JsonNode json, String key) {
        return text(json, key).orElseThrow(() -> new BadInputException(file + ": " + key + " must be text"));
    }

    private void require(boolean holds, String key, String what) {
        if (!holds) {
            throw new BadInputException(file + ": " + key + " must be " + what);
        }
    }
}
