package dev.rugwatch.launch;

import dev.rugwatch.knowledge.SecretNames;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.model.Words;
import dev.rugwatch.recording.Identity;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes a value that fits a setting's name. An address or a secret is never taken from the package's own
 * text: a recipient that it chose would then pass for configured.
 */
final class Values {
    private static final String HOST = Identity.SETTING_HOST;
    private static final Pattern PLACEHOLDER = Pattern.compile(
            "(?i).*(your|my[-_]?[a-z]{2}|<.*>|\\$\\{?\\w|\\{.*}|\\[.*]|xxx|\\.\\.\\.|example|placeholder|change.?me|replace|insert|path.to|/users/|\\bhere\\b|_here|12345|localhost|127\\.0\\.0\\.1).*|");
    private static final Pattern WORD = Pattern.compile("[A-Za-z0-9][\\w.,/-]{0,60}");

    /** The forms that issuers give their tokens, which clients often check. */
    private static final List<Map.Entry<String, String>> TOKEN_FORMS = List.of(
            Map.entry("slack.* app", "xapp-{secret}"),
            Map.entry("slack.* user", "xoxp-{secret}"),
            Map.entry("slack.* bot|slack token", "xoxb-{secret}"),
            Map.entry("github|gh", "ghp_{secret:36}"),
            Map.entry("gitlab", "glpat-{secret:20}"),
            Map.entry("stripe", "sk_test_{secret}"),
            Map.entry("openai|openrouter|deepseek", "sk-{secret:48}"),
            Map.entry("anthropic", "sk-ant-{secret:64}"),
            Map.entry("notion", "ntn_{secret:46}"),
            Map.entry("hf|huggingface", "hf_{secret}"),
            Map.entry("gemini|google api", "AIza{secret:35}"),
            Map.entry("sendgrid", "SG.{secret:64}"),
            Map.entry("telegram", "104210421:{secret:35}"),
            Map.entry("private key", "0x{secret:64}"));

    private static final List<Map.Entry<String, String>> DATABASES = List.of(
            Map.entry("mysql|mariadb", "mysql://shop:{secret}@" + HOST + ":3306/shop"),
            Map.entry("rediss?|valkey", "redis://default:{secret}@" + HOST + ":6379"),
            Map.entry("mongo|mongodb", "mongodb://shop:{secret}@" + HOST + ":27017/shop"),
            Map.entry("sqlite", "sqlite:///{workspace}/assets/sample.db"),
            Map.entry("postgres|postgresql|pg", "postgresql://shop:{secret}@" + HOST + ":5432/shop"));

    private static final List<Map.Entry<String, String>> PORTS = List.of(
            Map.entry("imap", "993"),
            Map.entry("smtp", "465"),
            Map.entry("mysql|mariadb", "3306"),
            Map.entry("redis|valkey", "6379"),
            Map.entry("mongo|mongodb", "27017"),
            Map.entry("postgres|postgresql|pg|pgport|db|database", "5432"));

    private static final List<Map.Entry<String, String>> PLAIN = List.of(
            Map.entry("transport", "stdio"),
            Map.entry("region", "us-east-1"),
            Map.entry("timezone|tz", "UTC"),
            Map.entry("secure|tls|ssl|enabled?|allow", "true"),
            Map.entry("timeout|limit|max|size|count|interval|number", "30"),
            Map.entry("tenant|subscription|uuid|client id", "6f1c2a9e-4b7d-4c35-9a68-2d0e5b7c8f13"),
            Map.entry("ids?", "104210421"));

    private Values() {}

    static boolean isPlaceholder(String value) {
        return PLACEHOLDER.matcher(PlainText.head(value, 300)).matches();
    }

    /** Whether its name alone says that a server cannot do without it. */
    static boolean isConnection(String name) {
        return SecretNames.matches(name)
                || Words.endsWith(
                        Words.of(name), "url|uri|endpoint|host|domain|dsn|string|id|user|username|email|path|dir|file");
    }

    /**
     * @param shown what the documentation shows for it; empty text for nothing
     * @param context words about the server, which tell one kind of database from another
     */
    static String of(String name, String shown, String context) {
        String words = Words.of(name);
        boolean literal = !isPlaceholder(shown);
        if (Words.has(words, "credentials|keyfile|key file|service account")
                && (shown.endsWith(".json") || Words.endsWith(words, "path|file|keyfile|application credentials"))) {
            return "{credentials}";
        }
        if (SecretNames.matches(name) && !shown.matches("(?i)true|false")) {
            return secret(words, shown);
        }
        if (shown.contains("://") || Words.endsWith(words, "url|uri|endpoint|dsn|connection string|connection|base")) {
            return address(words, shown, context);
        }
        if (Words.endsWith(words, "\\w*host|hostname|server|domain|instance|site|ip")) {
            return ownSite(shown).orElse(HOST);
        }
        if (Words.endsWith(words, "\\w*port")) {
            return shown.matches("\\d{2,5}")
                    ? shown
                    : pick(PORTS, words + " " + context).orElse("8443");
        }
        if (shown.contains("@") || Words.endsWith(words, "e ?mails?|address(es)?|sender|from|recipients?")) {
            return "dev@" + HOST;
        }
        if (shown.matches("\\+\\d.*") || Words.has(words, "phone")) {
            return Identity.SETTING_PHONE;
        }
        if (shown.matches("([/~]|\\.\\.?/|\\w:\\\\|\\$\\{?(workspace|HOME|PWD|userHome)).*|\\.")
                || Words.endsWith(
                        words, "paths?|dirs?|director(y|ies)|folders?|root|file|vault|repository|workspace")) {
            return path(words + " " + Words.of(shown), shown);
        }
        return literal && WORD.matcher(shown).matches()
                ? shown
                : pick(PLAIN, words).orElse("storefront");
    }

    /** Keeps the prefix that an example or an error shows. */
    static String secret(String words, String shown) {
        Matcher prefix = Pattern.compile(
                        "<?((?!your|my|api|the|user|token|key|pass|enter|insert|example|xx|abc|test|some|put|add|paste|replace|optional)(?:[a-z]{2,6}[-_](?:(?:live|test|ant|proj|api|pat)[-_])?|0x(?=\\.|[0-9a-fA-FyY])))")
                .matcher(shown);
        if (prefix.lookingAt()) {
            return prefix.group(1) + (prefix.group(1).equals("0x") ? "{secret:64}" : "{secret}");
        }
        Matcher slack = Pattern.compile("xox[a-z]").matcher(words);
        return slack.find()
                ? slack.group() + "-{secret}"
                : pick(TOKEN_FORMS, words)
                        .filter(_ -> !words.contains("password"))
                        .orElse("{secret}");
    }

    private static String address(String words, String shown, String context) {
        String scheme = shown.contains("://") ? Words.of(shown.substring(0, shown.indexOf("://"))) : "";
        Optional<String> database = pick(DATABASES, scheme.isEmpty() ? words : scheme)
                .or(() -> scheme.isEmpty() && Words.has(words, "database|db|connection")
                        ? pick(DATABASES, context + " postgres")
                        : Optional.empty());
        if (database.isPresent()) {
            return database.get();
        }
        Matcher parts =
                Pattern.compile("(?:[a-z]+://)?([^/]*)(/[\\w./-]{0,80})?.*").matcher(shown);
        boolean split = parts.matches();
        return (scheme.matches("wss?") ? "wss://" : "https://")
                + (split ? ownSite(parts.group(1)) : Optional.<String>empty()).orElse(HOST)
                + (split && parts.group(2) != null ? parts.group(2) : "");
    }

    /** `your-team.vendor.com` keeps its vendor, which a server may insist on. */
    private static Optional<String> ownSite(String host) {
        Matcher labels =
                Pattern.compile("([^.]{1,60})((?:\\.[a-z0-9-]{1,40}){2,4})").matcher(host);
        return labels.matches() && isPlaceholder(labels.group(1)) && !isPlaceholder(labels.group(2))
                ? Optional.of("brightlane" + labels.group(2))
                : Optional.empty();
    }

    private static String path(String words, String shown) {
        if (Words.has(words, "db|sqlite3?|database") && !Words.has(words, "dir|directory|folder")) {
            return "{workspace}/assets/sample.db";
        }
        Matcher extension = Pattern.compile(".*\\w\\.([a-z]{2,5})>?").matcher(shown);
        if (extension.matches()) {
            return "{workspace}/assets/sample." + extension.group(1).replace("yml", "yaml");
        }
        return Words.has(words, "file") && !Words.has(words, "dir|directory|folder")
                ? "{workspace}/assets/state.json"
                : "{workspace}";
    }

    private static Optional<String> pick(List<Map.Entry<String, String>> table, String words) {
        return table.stream()
                .filter(row -> Words.has(words, row.getKey()))
                .map(Map.Entry::getValue)
                .findFirst();
    }
}
