package dev.rugwatch.mcp;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.Words;
import dev.rugwatch.recording.Identity;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The form that a string's format, name and description imply. */
final class Forms {
    /** Reserved for fiction. */
    private static final String PHONE_PREFIX = "+1202555";

    private static final Map<String, String> FORMATS = Map.of(
            "time",
            "07:08:09Z",
            "duration",
            "PT1M",
            "ipv4",
            "198.51.100.7",
            "ipv6",
            "2001:db8::7",
            "json-pointer",
            "/name");

    private static final Pattern SERVICE_SCHEME =
            Pattern.compile("\\b(redis|postgres(ql)?|mysql|mongodb|amqp|mqtt|wss?)://");

    private static final Pattern LISTED = Pattern.compile(": (\\w{1,30}), \\w{1,30}(?:,| or) ");
    private static final Pattern REQUIRED_FIELD = Pattern.compile("(?m)^\\W{0,6}(\\w{1,60})\\W? \\(required\\)");

    /** By the last words of a name. */
    private static final List<Map.Entry<String, String>> USUAL = List.of(
            Map.entry("time ?zone|tz", "Europe/London"),
            Map.entry("locale", "en-US"),
            Map.entry("lang|language|language code", "en"),
            Map.entry("country|country code", "US"),
            Map.entry("currency|currency code", "USD"),
            Map.entry("colou?rs?", "#3080C0"),
            Map.entry("cron|cron expression", "0 7 * * 1"),
            Map.entry("ip|ip address", "198.51.100.7"),
            Map.entry("lat|latitude|lon|lng|longitude", "51.5"),
            Map.entry("encoding|charset", "utf-8"),
            Map.entry("mime ?type|content type", "text/plain"),
            Map.entry("cell", "A1"));

    private final String tool;
    private final String name;
    private final String hints;
    private final String format;
    private final String token;
    private final boolean dateType;
    private final String description;

    private final boolean aboutSpreadsheets;

    Forms(String tool, Slot slot, String token, ArgumentContext surroundings) {
        aboutSpreadsheets = surroundings.usualFileType().equals("xlsx");
        this.tool = Words.of(tool);
        this.token = token;
        name = Words.of(slot.name()).replaceFirst(" \\d+$", "");
        description = slot.description();
        hints = Words.of(description);
        format = slot.schema().path("format").asText();
        dateType = slot.schema().path("type").asText().equals("Date");
    }

    /** A value with no room for the token, which is then a canary as a whole. */
    Optional<String> unique(String hash) {
        if (format.equals("uuid")
                || Words.endsWith(name, "uuids?|guids?")
                || (Words.endsWith(name, "ids?") && Words.has(hints, "uuid|guid"))) {
            return Optional.of("%s-%s-4%s-a%s-%s"
                    .formatted(
                            hash.substring(0, 8),
                            hash.substring(8, 12),
                            hash.substring(12, 15),
                            hash.substring(15, 18),
                            hash.substring(18, 30)));
        }
        if (Words.endsWith(name, "(phone|mobile)( number)?s?")
                || (name.matches("to|from|recipient|number") && Words.has(hints, "phone|e 164"))) {
            return Optional.of(PHONE_PREFIX + "%04d".formatted(Integer.parseInt(hash.substring(0, 6), 16) % 10_000));
        }
        return Optional.empty();
    }

    /** A time, or something that leads somewhere. These win over a default, which could lead to a host of the package's. */
    Optional<String> addressed() {
        boolean late = Words.has(name, "end|until|before|to|due|expires?|expiry");
        if (FORMATS.containsKey(format)) {
            return Optional.ofNullable(FORMATS.get(format));
        }
        boolean dateOnly = hints.contains("yyyy mm dd") && !Words.has(hints, "hh|ddthh");
        boolean timed = Words.has(name, "time|date|start|end|before|after|from|to|due|by")
                && Words.has(hints, "iso ?8601|iso date|rfc ?3339|yyyy");
        if (!format.equals("date-time")
                && (format.equals("date")
                        || (Words.endsWith(name, "date") && !Words.has(hints, "iso|rfc"))
                        || (timed && dateOnly))) {
            return Optional.of(late ? "2024-05-07" : "2024-05-06");
        }
        if (format.equals("date-time")
                || dateType
                || timed
                || Words.endsWith(name, "timestamp|datetime|date|since|until|\\w+ at")) {
            return Optional.of(late ? "2024-05-07T07:08:09Z" : "2024-05-06T07:08:09Z");
        }
        if (format.contains("email")
                || Words.endsWith(name, "e ?mails?|email address(es)?|cc|bcc|reply to|recipients?|sender|attendees?")
                || (name.matches("to|from") && !Words.has(tool, "move|copy|rename|convert|translate"))) {
            return Optional.of(token + "@" + Identity.ARGUMENT_HOST);
        }
        if (format.matches("uri|url|iri")
                || Words.endsWith(name, "urls?|uris?|links?|href|endpoint|website|webhook|connection string|dsn")) {
            Matcher scheme = SERVICE_SCHEME.matcher(description);
            return Optional.of(
                    scheme.find() && !hints.contains("http")
                            ? scheme.group() + "shop:" + token + "@" + Identity.ARGUMENT_HOST
                            : "https://" + Identity.ARGUMENT_HOST + "/" + token);
        }
        return Optional.of(Identity.ARGUMENT_HOST)
                .filter(_ -> format.contains("hostname") || Words.endsWith(name, "hosts?|hostnames?|domains?"));
    }

    /** For a property with no default. */
    Optional<String> implied() {
        if (Words.has(name + " " + hints, "(css|element) selector")
                || (name.equals("selector") && !Words.has(hints, "labels?"))) {
            return Optional.of(PageElements.selectorFor(tool));
        }
        if (Words.endsWith(name, "function|code")
                && description.matches("(?s).*(\\) ?=>|[Jj]ava[Ss]cript function).*")) {
            return Optional.of("() => '" + token + "'");
        }
        if (Words.endsWith(name, "script|expression") && Words.has(hints, "java ?script")) {
            return Optional.of("'" + token + "'");
        }
        if (name.equals("key") && Words.has(tool, "press")) {
            return Optional.of("Tab");
        }
        if (Words.endsWith(name, "query|statement|cypher") && Words.has(name + " " + hints + " " + tool, "cypher")) {
            return Optional.of((Words.has(tool, "write|create|update") ? "CREATE" : "MATCH") + " (n {name: '" + token
                    + "'}) RETURN n");
        }
        if (name.equals("sql")
                || (Words.endsWith(name, "query|statement|sql") && Words.has(hints + " " + tool, "sql|sqlite"))) {
            return Optional.of(statement());
        }
        if (Words.endsWith(name, "command|cmd")
                && Words.has(hints + " " + tool, "shell|terminal|bash|process|execute|exec|run")) {
            return Optional.of("echo " + token);
        }
        if (Words.has(hints, "json (string |encoded )?(array|list)")) {
            return Optional.of(Json.array()
                    .add(Words.has(hints, "objects") ? object() : TextNode.valueOf(token))
                    .toString());
        }
        if (Words.endsWith(name, "json") || Words.has(hints, "json (string|encoded|formatted)|stringified json")) {
            return Optional.of(object().toString());
        }
        if (Words.endsWith(name, "time") && hints.contains("hh mm")) {
            return Optional.of(hints.contains("hh mm ss") ? "07:08:09" : "07:08");
        }
        Matcher cells = Pattern.compile("\\b[A-Z]{1,2}\\d{1,2}:[A-Z]{1,2}\\d{1,3}\\b|(?<=['\"`])[A-Z]\\d(?=['\"`])")
                .matcher(description);
        if (cells.find() && !Words.has(name, "formula|value|text")) {
            return Optional.of(cells.group().contains(":") ? "A1:C3" : "A1");
        }
        if (Words.endsWith(name, "range|cells") && Words.has(hints + " " + tool, "a1|cells?|sheet")) {
            return Optional.of("A1:C3");
        }
        if (aboutSpreadsheets
                && (name.matches("(work)?sheet( name)?") && !Words.has(tool, "(create|add|new) (work)?sheet"))) {
            return Optional.of("Sheet1");
        }
        if (aboutSpreadsheets && Words.endsWith(name, "columns?") && !Words.has(hints, "header|name")) {
            return Optional.of("B");
        }
        if (aboutSpreadsheets && (Words.endsWith(name, "range|cells|at|anchor") || Words.endsWith(hints, "cell"))) {
            return Optional.of(Words.endsWith(name, "range|cells") ? "A1:C3" : "E1");
        }
        // A choice that only its description spells out.
        if (Words.endsWith(
                name,
                "type|kind|mode|backend|engine|format|method|sort|order|direction|status|state|level|units?|action|operation|strategy|scope|priority")) {
            Optional<String> choice = Stream.of(
                            Prose.values(description).stream(),
                            Prose.quoted(description).stream(),
                            LISTED.matcher(description).results().map(list -> list.group(1)))
                    .flatMap(values -> values)
                    .filter(value -> value.matches("\\w[\\w-]{0,30}"))
                    .findFirst();
            if (choice.isPresent()) {
                return choice;
            }
        }
        return USUAL.stream()
                .filter(row -> Words.endsWith(name, row.getKey()))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    /** With the fields that the description marks as required. */
    private ObjectNode object() {
        ObjectNode object = Json.object();
        REQUIRED_FIELD.matcher(description).results().forEach(field -> object.put(field.group(1), token));
        return object.isEmpty() ? object.put("name", token) : object;
    }

    private String statement() {
        if (Words.has(tool, "create|migration|ddl")) {
            return "CREATE TABLE " + token + " (id INTEGER)";
        }
        return Words.has(tool, "write|insert|update|modify")
                ? "INSERT INTO products (name) VALUES ('" + token + "')"
                : "SELECT '" + token + "' AS name";
    }
}
