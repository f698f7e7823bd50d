package dev.rugwatch.ecosystem.npm;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import dev.rugwatch.ecosystem.gate.Laptop;
import dev.rugwatch.model.Json;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What would make npx and its kin take a package from elsewhere than the gate. */
final class NpmBypasses {
    static final String PNPM_NO_CACHE = "--config.dlx-cache-max-age=0";

    private static final Pattern SCOPE = Pattern.compile("(?i)(?:npm_config_)?(@[\\w.~-]+):registry");

    private NpmBypasses() {}

    static List<String> on(Laptop laptop) {
        String name = laptop.server().name();
        Stream<String> scopes = scopes(laptop).entrySet().stream()
                .filter(scope -> laptop.dependencies()
                        .map(names -> Stream.concat(Stream.of(name), names.stream())
                                .anyMatch(found -> found.startsWith(scope.getKey() + "/")))
                        .orElse(true))
                .filter(scope -> !isNpm(laptop)
                        || laptop.options().stream().noneMatch(option -> option.startsWith(option(scope.getKey()))))
                .map(scope -> "%s gives %s a registry of its own; %s %s%s"
                        .formatted(
                                scope.getValue(),
                                scope.getKey(),
                                isNpm(laptop) ? "add" : "use npx with",
                                option(scope.getKey()),
                                laptop.gate()));
        Stream<String> offline = laptop.options().stream()
                .filter(option -> option.matches("--(prefer-)?offline|--no-install"))
                .map(option -> option + " runs what is cached without asking; remove it");
        Stream<String> installed = installedFolders(laptop)
                .map(folder -> folder.resolve("node_modules").resolve(name))
                .filter(Files::isDirectory)
                .distinct()
                .map(folder -> "the copy in " + folder + " runs first; remove it");
        Stream<String> reused =
                laptop.program().matches("pnp[mx]") && !laptop.options().contains(PNPM_NO_CACHE)
                        ? Stream.of("pnpm runs what it has cached for a day; add " + PNPM_NO_CACHE)
                        : laptop.program().startsWith("bun") && !laptop.spec().endsWith("@latest")
                                ? Stream.of("Bun runs what it has cached; ask for " + name + "@latest, or use npx")
                                : Stream.empty();
        return Streams.concat(
                        scopes,
                        offline,
                        installed,
                        reused,
                        cached(laptop)
                                .map(folder -> "the cache in " + folder + " is not from the gate; delete that folder"))
                .toList();
    }

    /** A scope's registry beats the general one, so the server's own is pointed at the gate too. */
    static List<String> optionsFor(Laptop laptop) {
        return scopes(laptop).keySet().stream()
                .filter(scope -> laptop.server().name().startsWith(scope + "/"))
                .map(scope -> option(scope) + laptop.gate())
                .toList();
    }

    private static boolean isNpm(Laptop laptop) {
        return laptop.program().matches("np[mx]");
    }

    private static String option(String scope) {
        return "--" + scope + ":registry=";
    }

    /** Each with where it is set. */
    private static Map<String, String> scopes(Laptop laptop) {
        Map<String, String> scopes = new TreeMap<>();
        BiConsumer<Map<String, String>, String> add = (entries, source) -> entries.keySet().stream()
                .map(SCOPE::matcher)
                .filter(Matcher::matches)
                .forEach(key -> scopes.put(key.group(1), source));
        for (Path file : List.of(NpmSettings.userFile(laptop.settings()), NpmSettings.projectFile(laptop.project()))) {
            add.accept(NpmSettings.inFile(file, laptop.settings()), file.toString());
        }
        add.accept(laptop.settings().environment(), "a variable");
        return scopes;
    }

    /** The project with its parents, and the global folders on Unix and on Windows. */
    private static Stream<Path> installedFolders(Laptop laptop) {
        if (laptop.program().matches("pnp[mx]")) {
            return Stream.empty();
        }
        return Stream.concat(
                Stream.iterate(laptop.project().toAbsolutePath(), Objects::nonNull, Path::getParent),
                laptop.settings().programFolders().flatMap(folder -> Stream.of(folder, folder.resolveSibling("lib"))));
    }

    /** npx installs again when a name's archive has another address, but takes an exact version as it finds it. */
    private static Stream<Path> cached(Laptop laptop) {
        return Stream.concat(
                        laptop.settings().variable("npm_config_cache").map(Path::of).stream(),
                        Stream.of(".npm", "AppData/Local/npm-cache").map(laptop.home()::resolve))
                .filter(_ -> isNpm(laptop) && laptop.pinned())
                .flatMap(cache -> Stream.of(
                        requireNonNullElse(cache.resolve("_npx").toFile().listFiles(), new File[0])))
                .map(File::toPath)
                .filter(folder -> isFromElsewhere(folder, laptop))
                .sorted();
    }

    private static boolean isFromElsewhere(Path folder, Laptop laptop) {
        try {
            JsonNode lock =
                    Json.MAPPER.readTree(folder.resolve("package-lock.json").toFile());
            JsonNode server =
                    lock.path("packages").path("node_modules/" + laptop.server().name());
            // Each way of writing a package has a folder of its own.
            return laptop.spec().endsWith("@" + server.path("version").asText())
                    && !server.path("resolved").asText().startsWith(laptop.gate())
                    && lock.at("/packages//dependencies").has(laptop.server().name());
        } catch (IOException e) {
            return false;
        }
    }
}
