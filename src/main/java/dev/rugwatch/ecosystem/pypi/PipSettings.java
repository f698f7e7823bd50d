package dev.rugwatch.ecosystem.pypi;

import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.model.SavedText;
import dev.rugwatch.model.Settings;
import dev.rugwatch.registry.NetworkSetting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads pip's variables and files. */
final class PipSettings {
    /** @param source where it is set */
    record Value(String text, String source) {}

    private PipSettings() {}

    /** The one that wins first. */
    static Stream<Path> files(Settings settings) {
        String home = settings.homeText();
        return Stream.of(
                        settings.variable("PIP_CONFIG_FILE").stream(),
                        settings.variable("APPDATA").map(folder -> folder + "/pip/pip.ini").stream(),
                        Stream.of(
                                home + "/Library/Application Support/pip/pip.conf",
                                settings.variable("XDG_CONFIG_HOME").orElse(home + "/.config") + "/pip/pip.conf",
                                home + "/.pip/pip.conf",
                                "/etc/pip.conf",
                                "/etc/xdg/pip/pip.conf"))
                .flatMap(names -> names)
                .map(Path::of);
    }

    static Optional<Value> inVariable(Settings settings, String key) {
        String name = "PIP_" + key.toUpperCase(Locale.ROOT).replace('-', '_');
        return settings.variable(name).map(text -> new Value(text, name));
    }

    static Optional<Value> inFiles(Settings settings, String key) {
        Pattern line = Pattern.compile(
                "(?im)^[ \\t]*" + key.replace("-", "[-_]") + "[ \\t]*[=:][ \\t]*(?:\\R[ \\t]+)?(\\S.*)");
        return files(settings)
                .filter(Files::isRegularFile)
                .flatMap(file -> {
                    try {
                        return line
                                .matcher(SavedText.decode(Files.readAllBytes(file))
                                        .text())
                                .results()
                                .map(found -> new Value(found.group(1).strip(), key + " in " + file))
                                .reduce((_, later) -> later)
                                .stream();
                    } catch (IOException e) {
                        throw new RugwatchException("cannot read " + file, e);
                    }
                })
                .findFirst();
    }

    static List<NetworkSetting> network(Settings settings) {
        return Stream.of(
                        NetworkSetting.Kind.HTTPS_PROXY,
                        NetworkSetting.Kind.HTTP_PROXY,
                        NetworkSetting.Kind.AUTHORITIES_FILE)
                .flatMap(kind -> {
                    String key = kind == NetworkSetting.Kind.AUTHORITIES_FILE ? "cert" : "proxy";
                    return inVariable(settings, key)
                            .or(() -> inFiles(settings, key))
                            .map(value -> new NetworkSetting(kind, settings.withHome(value.text()), value.source()))
                            .stream();
                })
                .toList();
    }
}
