package dev.rugwatch.model;

import com.google.common.base.Splitter;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The environment that Rugwatch was started in. */
public record Settings(Map<String, String> environment) {
    public static Settings fromEnvironment() {
        return new Settings(System.getenv());
    }

    public <T> T get(Setting<T> setting) {
        return setting.reader().apply(variable(setting.name()));
    }

    /** For another program's variable, such as `HOME`. A blank one counts as unset. */
    public Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }

    /** As text, since a test may read it as another system's path. Windows names it in `USERPROFILE`. */
    public String homeText() {
        return variable("USERPROFILE").or(() -> variable("HOME")).orElse(System.getProperty("user.home"));
    }

    public Path home() {
        return Path.of(homeText());
    }

    /** Reads a leading `~/` as npm and pip do. */
    public String withHome(String path) {
        return path.startsWith("~/") ? homeText() + path.substring(1) : path;
    }

    /** With a value for a setting that has none. */
    public Settings orElse(Setting<?> setting, String value) {
        Map<String, String> more = new HashMap<>(environment);
        more.put(setting.name(), variable(setting.name()).orElse(value));
        return new Settings(more);
    }

    /** Those of `PATH`, which Windows spells `Path` and may quote. */
    public Stream<Path> programFolders() {
        return Splitter.on(File.pathSeparatorChar)
                .omitEmptyStrings()
                .splitToStream(
                        variable("PATH").or(() -> variable("Path")).orElse("").replace("\"", ""))
                .filter(folder -> new File(folder).isDirectory())
                .map(Path::of);
    }

    @Override
    public String toString() {
        return "Settings" + environment.keySet();
    }
}
