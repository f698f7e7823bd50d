package dev.rugwatch.model;

import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Settings from the environment. Each is read beside its consumer. */
public record Settings(Map<String, String> environment) {
    public static Settings fromEnvironment() {
        return new Settings(System.getenv());
    }

    public Optional<String> get(String name) {
        return Optional.ofNullable(environment.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }

    public Duration duration(String name, Duration fallback) {
        return duration(name).orElse(fallback);
    }

    /** Reads a duration such as `500ms`, `2s`, `5m`, `1h` or `3d`. */
    public Optional<Duration> duration(String name) {
        return get(name).map(text -> {
            Matcher parts = Pattern.compile("([1-9][0-9]{0,5})(ms|s|m|h|d)").matcher(text);
            if (!parts.matches()) {
                throw new BadInputException(name + ": '" + text + "' is not a duration such as 2s or 5m");
            }
            return Duration.of(
                    Long.parseLong(parts.group(1)),
                    switch (parts.group(2)) {
                        case "ms" -> ChronoUnit.MILLIS;
                        case "s" -> ChronoUnit.SECONDS;
                        case "m" -> ChronoUnit.MINUTES;
                        case "h" -> ChronoUnit.HOURS;
                        default -> ChronoUnit.DAYS;
                    });
        });
    }

    public int number(String name, int fallback, int least) {
        String text = get(name).orElse(String.valueOf(fallback));
        if (!text.matches("\\d{1,7}") || Integer.parseInt(text) < least) {
            throw new BadInputException(name + ": '" + text + "' is not a whole number from " + least + " up");
        }
        return Integer.parseInt(text);
    }

    public boolean flag(String name, boolean fallback) {
        String text = get(name).orElse(String.valueOf(fallback));
        if (!text.matches("(?i)true|false")) {
            throw new BadInputException(name + ": '" + text + "' is neither true nor false");
        }
        return Boolean.parseBoolean(text);
    }

    /** The checkout, which holds the probe and the sandbox image's sources. The launcher sets it. */
    public Path installation() {
        return Path.of(get("RUGWATCH_INSTALLATION").orElse("")).toAbsolutePath();
    }

    /** What all commands on this machine share: the private engine and downloaded archives. */
    public Path stateFolder() {
        return Path.of(get("RUGWATCH_STATE_DIR").orElse("/var/lib/rugwatch")).toAbsolutePath();
    }

    @Override
    public String toString() {
        return "Settings" + environment.keySet();
    }
}
