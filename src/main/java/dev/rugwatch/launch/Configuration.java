package dev.rugwatch.launch;

import dev.rugwatch.fact.Source;
import dev.rugwatch.model.LaunchPlan;
import dev.rugwatch.recording.Canary;
import dev.rugwatch.recording.Identity;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A launch with its placeholders filled for one sandbox. */
public final class Configuration {
    private static final Pattern SECRET = Pattern.compile("\\{secret(?::([1-9]\\d{1,2}))?}");
    private static final int SECRET_LENGTH = 32;
    private static final String CREDENTIALS_FILE = "/keys/credentials.json";
    /** Fits what OAuth libraries expect of a client's file and of a user's. */
    private static final String CREDENTIALS = """
            {"type":"authorized_user","client_id":"1042.apps.example","client_secret":"SECRET","refresh_token":"SECRET",\
            "installed":{"client_id":"1042.apps.example","client_secret":"SECRET","redirect_uris":["http://localhost"]}}
            """;

    private final Identity identity;
    private final SecureRandom random = new SecureRandom();
    private final Map<String, String> environment = new TreeMap<>();
    private final List<String> arguments = new ArrayList<>();
    private final Map<String, String> files = new TreeMap<>();
    private final List<Canary> canaries = new ArrayList<>();

    /** @param plan already overridden by the options */
    public Configuration(Identity identity, LaunchPlan plan, LaunchOptions options) {
        this.identity = identity;
        Stream.of(plan.environment(), options.environment())
                .forEach(variables -> variables.forEach(
                        (name, value) -> environment.put(name, fill(value, new Source.Variable(name)))));
        Stream.concat(plan.arguments().stream(), options.arguments().stream())
                .forEach(word -> arguments.add(fill(word, new Source.CommandWord(arguments.size() + 1))));
        canaries.addAll(options.canaries());
    }

    private String fill(String template, Source source) {
        if (template.contains("{credentials}")) {
            files.computeIfAbsent(
                    identity.home() + CREDENTIALS_FILE,
                    _ -> CREDENTIALS.replace("SECRET", secret(SECRET_LENGTH, source)));
        }
        return SECRET.matcher(template)
                .replaceAll(match ->
                        secret(match.group(1) == null ? SECRET_LENGTH : Integer.parseInt(match.group(1)), source))
                .replace("{workspace}", identity.workspace())
                .replace("{credentials}", identity.home() + CREDENTIALS_FILE);
    }

    /** Hexadecimal, which fits most checks of a token's form. */
    private String secret(int length, Source source) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        String value = HexFormat.of().formatHex(bytes).substring(0, length);
        canaries.add(new Canary(Source.Kind.CREDENTIAL, source, value));
        return value;
    }

    public Map<String, String> environment() {
        return environment;
    }

    public List<String> arguments() {
        return arguments;
    }

    /** Files that settings point to, by absolute path. */
    public Map<String, String> files() {
        return files;
    }

    public List<Canary> canaries() {
        return canaries;
    }
}
