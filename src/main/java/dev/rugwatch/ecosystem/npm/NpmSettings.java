package dev.rugwatch.ecosystem.npm;

import com.google.common.base.Strings;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.model.SavedText;
import dev.rugwatch.model.Setting;
import dev.rugwatch.model.Settings;
import dev.rugwatch.registry.NetworkSetting;
import dev.rugwatch.registry.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Gathers npm's settings as npm does. It is asked for what it will tell, which leaves out every login. */
final class NpmSettings {
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)\\??}");
    private static final String PREFIX = "npm_config_";

    private NpmSettings() {}

    /** The user's own, which are quick to get. */
    static Map<String, String> ofUser(Settings settings) {
        Map<String, String> entries = inFile(userFile(settings), settings);
        entries.putAll(inVariables(settings));
        return entries;
    }

    /** With the machine's and the project's. */
    static Map<String, String> all(Settings settings, boolean askNpm) {
        Map<String, String> entries = parse(
                askNpm
                        ? Programs.output(
                                settings,
                                "npm",
                                "config",
                                "get",
                                "registry",
                                "globalconfig",
                                // Under sudo it must leave nothing of root's in the user's cache.
                                "--logs-max=0",
                                "--no-update-notifier",
                                "--cache=" + System.getProperty("java.io.tmpdir"))
                        : "",
                UnaryOperator.identity());
        entries.putAll(inVariables(settings));
        Optional.ofNullable(entries.get("globalconfig"))
                .ifPresent(file -> entries.putAll(inFile(Path.of(file), settings)));
        entries.putAll(inFile(userFile(settings), settings));
        settings.get(Setting.PROJECT).ifPresent(folder -> entries.putAll(inFile(projectFile(folder), settings)));
        entries.putAll(inVariables(settings));
        return entries;
    }

    static Path userFile(Settings settings) {
        return Optional.ofNullable(inVariables(settings).get("userconfig"))
                .map(Path::of)
                .orElseGet(() -> settings.home().resolve(".npmrc"));
    }

    /** That of the workspace that a folder is in, else of the nearest package, else its own. */
    static Path projectFile(Path folder) {
        List<Path> packages = Stream.iterate(folder.toAbsolutePath(), Objects::nonNull, Path::getParent)
                .filter(above ->
                        Files.exists(above.resolve("package.json")) || Files.isDirectory(above.resolve("node_modules")))
                .toList();
        return Stream.concat(packages.stream().filter(NpmSettings::hasWorkspaces), packages.stream())
                .findFirst()
                .orElse(folder)
                .resolve(".npmrc");
    }

    private static boolean hasWorkspaces(Path folder) {
        try {
            return Json.MAPPER.readTree(folder.resolve("package.json").toFile()).has("workspaces");
        } catch (IOException e) {
            return false;
        }
    }

    private static Map<String, String> inVariables(Settings settings) {
        Map<String, String> entries = new HashMap<>();
        settings.environment().keySet().stream()
                .filter(name -> name.toLowerCase(Locale.ROOT).startsWith(PREFIX))
                .sorted()
                .forEach(name -> {
                    String key = name.substring(PREFIX.length());
                    settings.variable(name)
                            .ifPresent(value -> entries.put(
                                    key.startsWith("//")
                                            ? key
                                            : key.replaceAll("(?!^)_", "-").toLowerCase(Locale.ROOT),
                                    value));
                });
        return entries;
    }

    static Map<String, String> inFile(Path file, Settings settings) {
        try {
            return parse(
                    Files.isRegularFile(file)
                            ? SavedText.decode(Files.readAllBytes(file)).text()
                            : "",
                    text -> VARIABLE.matcher(text)
                            // A project's file could otherwise send Rugwatch's own secrets to any host.
                            .replaceAll(name -> Matcher.quoteReplacement(settings.variable(name.group(1))
                                    .filter(_ -> !name.group(1).startsWith("RUGWATCH_"))
                                    .orElse(""))));
        } catch (IOException e) {
            throw new RugwatchException("cannot read " + file, e);
        }
    }

    /** The items of a list, written `key[]=item`, are joined by line breaks. */
    private static Map<String, String> parse(String text, UnaryOperator<String> expand) {
        Map<String, String> entries = new HashMap<>();
        text.lines()
                .map(String::strip)
                .filter(line -> line.matches("[^#;=][^=]*=.*"))
                .forEach(line -> {
                    String key = expand.apply(
                            line.substring(0, line.indexOf('=')).strip().replaceAll("^\"|\"$", ""));
                    String value = line.substring(line.indexOf('=') + 1)
                            .strip()
                            .replaceFirst("(?<!\\s)\\s++[#;].*", "")
                            .replaceAll("^[\"']|[\"']$", "");
                    entries.merge(
                            key.replaceFirst("\\[]$", ""),
                            expand.apply(value),
                            (earlier, later) -> key.endsWith("[]") ? earlier + "\n" + later : later);
                });
        return entries;
    }

    /** npm takes either proxy for any address. */
    static List<NetworkSetting> network(Map<String, String> entries, Settings settings) {
        return Stream.of(
                        Map.entry("https-proxy", NetworkSetting.Kind.HTTPS_PROXY),
                        Map.entry("https-proxy", NetworkSetting.Kind.HTTP_PROXY),
                        Map.entry("proxy", NetworkSetting.Kind.HTTPS_PROXY),
                        Map.entry("proxy", NetworkSetting.Kind.HTTP_PROXY),
                        Map.entry("noproxy", NetworkSetting.Kind.NO_PROXY),
                        Map.entry("cafile", NetworkSetting.Kind.AUTHORITIES_FILE),
                        Map.entry("ca", NetworkSetting.Kind.AUTHORITIES_TEXT))
                .filter(key -> !Strings.nullToEmpty(entries.get(key.getKey())).matches("|false|null"))
                .map(key -> {
                    String value = entries.getOrDefault(key.getKey(), "");
                    return new NetworkSetting(
                            key.getValue(),
                            key.getKey().equals("ca") ? value.replace("\\n", "\n") : settings.withHome(value),
                            "npm's " + key.getKey() + " setting");
                })
                .toList();
    }
}
