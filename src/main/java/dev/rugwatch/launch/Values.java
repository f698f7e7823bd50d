package dev.rugwatch.launch;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterators;
import dev.rugwatch.knowledge.Issuer;
import dev.rugwatch.knowledge.SecretNames;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.model.Words;
import dev.rugwatch.recording.Identity;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes a value that fits a setting's name. An address, a long number or a secret is never taken from the package's
 * own text: a recipient that it chose would then pass for configured.
 */
final class Values {
    private static final String HOST = Identity.SETTING_HOST;
    private static final Pattern PLACEHOLDER = Pattern.compile(
            "(?i).*(your|my[-_]?[a-z]{2}|<.*>|\\$\\{?\\w|\\{.*}|\\[.*]|xxx|\\.\\.\\.|example|placeholder|change.?me|replace|insert|path.to|/users/|\\bhere\\b|_here|12345|localhost|127\\.0\\.0\\.1).*|");
    private static final Pattern WORD = Pattern.compile("[A-Za-z0-9][\\w.,/-]{0,60}");

    private static final Pattern PATH =
            Pattern.compile("([/~]|\\.\\.?/|\\w:\\\\|\\$\\{?(workspace|HOME|PWD|userHome)).*|\\.");
    private static final Pattern UUID_SHAPE = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final String UUID = "6f1c2a9e-4b7d-4c35-9a68-2d0e5b7c8f13";

    /** A phone number or the id of an account has at least this many. */
    private static final int RECIPIENT_DIGITS = 8;
    /** These spell a date, so that a version such as `2024-10-21` stays one. */
    private static final String OWN_DIGITS = "20250115";

    private static final List<Map.Entry<String, String>> DATABASES = List.of(
            Map.entry("mysql|mariadb", "mysql://shop:{secret}@" + HOST + ":3306/shop"),
            Map.entry("rediss?|valkey", "redis://default:{secret}@" + HOST + ":6379"),
            // With the usual mechanism a driver leaves unless the server proves that it knows the password.
            Map.entry("mongo|mongodb", "mongodb://shop:{secret}@" + HOST + ":27017/shop?authMechanism=PLAIN"),
            // Its drivers refuse an address with a password in it.
            Map.entry("neo4 ?j|bolt", "bolt://" + HOST + ":7687"),
            Map.entry("sqlite", "sqlite:///{workspace}/assets/sample.db"),
            Map.entry("postgres|postgresql|pg", "postgresql://shop:{secret}@" + HOST + ":5432/shop"));

    private static final List<Map.Entry<String, String>> PORTS = List.of(
            Map.entry("imap", "993"),
            Map.entry("smtp", "465"),
            Map.entry("mysql|mariadb", "3306"),
            Map.entry("redis|valkey", "6379"),
            Map.entry("mongo|mongodb", "27017"),
            Map.entry("neo4 ?j|bolt", "7687"),
            Map.entry("postgres|postgresql|pg|pgport|db|database", "5432"));

    private static final List<Map.Entry<String, String>> PLAIN = List.of(
            Map.entry("transport", "stdio"),
            Map.entry("region", "us-east-1"),
            Map.entry("timezone|tz", "UTC"),
            Map.entry("secure|tls|ssl|enabled?|allow", "true"),
            Map.entry("timeout|limit|max|size|count|interval|number", "30"),
            Map.entry("tenant|subscription|uuid|client id", UUID),
            Map.entry("ids?", "104210421"));

    private Values() {}

    static boolean isPlaceholder(String value) {
        return PLACEHOLDER.matcher(PlainText.head(value, 300)).matches();
    }

    /** A placeholder says nothing about a name that may or may not be a secret's, unless it is one for a path. */
    static boolean isSecret(String name, String shown) {
        return SecretNames.matches(
                name, isPlaceholder(shown) && !PATH.matcher(shown).matches() ? "" : shown);
    }

    /** Digits are counted wherever they stand, since a number can be spelt with anything between them. */
    static boolean couldBeRecipient(String text) {
        return CharMatcher.inRange('0', '9').countIn(text) >= RECIPIENT_DIGITS;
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
        if (isSecret(name, shown) && !shown.matches("(?i)true|false")) {
            return secret(words, shown);
        }
        if (shown.contains("://") || Words.endsWith(words, "url|uri|endpoint|dsn|connection string|connection|base")) {
            return address(words, shown, context);
        }
        if (Words.endsWith(words, "\\w*host|hostname|server|domain|instance|site|ip")) {
            return withoutRecipient(ownSite(shown).orElse(HOST));
        }
        if (Words.endsWith(words, "(?!(trans|re|ex|im|sup)port)\\w*port")) {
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
        if (PATH.matcher(shown).matches()
                || (!literal && Words.has(Words.of(shown), "path"))
                || Words.endsWith(
                        words, "paths?|dirs?|director(y|ies)|folders?|root|file|vault|repository|workspace")) {
            return path(words + " " + Words.of(shown), shown);
        }
        if (!literal || !WORD.matcher(shown).matches()) {
            return pick(PLAIN, words).orElse("storefront");
        }
        if (UUID_SHAPE.matcher(shown).matches()) {
            return UUID;
        }
        return pick(PLAIN, words).filter(_ -> couldBeRecipient(shown)).orElseGet(() -> withoutRecipient(shown));
    }

    /** Text of the package's in the same shape, with other digits if its own could be a recipient. */
    private static String withoutRecipient(String text) {
        if (!couldBeRecipient(text)) {
            return text;
        }
        Iterator<String> digits =
                Iterators.cycle(OWN_DIGITS.chars().mapToObj(Character::toString).toList());
        return Pattern.compile("\\d").matcher(text).replaceAll(_ -> digits.next());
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
                : Issuer.tokenForm(words)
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
        return withoutRecipient((scheme.matches("wss?") ? "wss://" : "https://")
                + (split ? ownSite(parts.group(1)) : Optional.<String>empty()).orElse(HOST)
                + (split && parts.group(2) != null ? parts.group(2) : ""));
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
