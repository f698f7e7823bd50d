package dev.rugwatch.model;

import java.util.Map;
import java.util.Optional;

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

    @Override
    public String toString() {
        return "Settings" + environment.keySet();
    }
}
