package dev.rugwatch.launch;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads what a server says is missing or wrong. */
final class StartupErrors {
    /** A longer line is minified source, which names every variable that the server knows. */
    private static final int LONGEST_LINE = 400;

    private static final Pattern WANTING = Pattern.compile(
            "(?i)missing|requir|not (been )?(set|defined|found|provided|configured|specified)|must (be|set|provide|specify)|please (set|provide|specify|configure)|\\bset (the|your)\\b|undefined|KeyError|\\bno [\\w ]{1,30}(provided|found|set|configured|given|specified)|\\bneeds?\\b|is empty|unset");
    private static final Pattern VARIABLE = Pattern.compile(
            "(?<![\\w./-])(?!ERR_|YOUR_|MODULE_NOT)[A-Z][A-Z0-9]{0,30}(?:(?:_[A-Z0-9]{1,30}){1,8}|(?<=TOKEN|KEY|SECRET|PASSWORD|HOST|USER)(?<!\\bKEY))\\b");
    private static final Pattern FIELD = Pattern.compile(
            "(?m)^([A-Za-z_]{2,60})\\n +Field required|\"?path\"?: \\[\\s{0,20}[\"'](\\w{1,30}[A-Z_]\\w{1,30})[\"']\\s{0,20}]");
    private static final Pattern FLAG = Pattern.compile("(?<![\\w-])--[a-zA-Z][\\w-]{1,40}");
    private static final Pattern NAMED_ARGUMENT = Pattern.compile(
            "(?i)(?:arguments are required:|missing (?:required )?argument) '?([a-z][\\w -]{0,40})|(?:provide|specify|pass|requires?) (?:an?|the|at least one) ([a-z][\\w -]{0,40}?) as (?:an?|the first) (?:command.line )?argument|usage:[^\\[<\\n]{1,80}(?:\\[[^\\]\\n]{1,40}] ){0,5}<([\\w -]{1,40})>");
    private static final Pattern PREFIX =
            Pattern.compile("(?i)(?:start|begin)(?:s|ing)? with ['\"`]?([\\w.-]{1,12}[-_.]|[\\w]{1,6}(?=['\"`]))");

    private static final Pattern NO_JWT = Pattern.compile("(?i)(?:valid|malformed|be a) jwt|jwt (?:is )?malformed");

    /** A header and claims, which the secret then signs. */
    private static final String UNSIGNED_JWT =
            "eyJhbGciOiJIUzI1NiIsInR5cCI6IkpXVCJ9.eyJzdWIiOiJkZXYiLCJleHAiOjQxMDI0NDQ4MDB9.";

    private final String text;
    private final List<String> wanting = new ArrayList<>();

    StartupErrors(String output) {
        text = output.replaceAll("\u001b\\[[\\d;]{0,20}m", "")
                .lines()
                .flatMap(StartupErrors::unwrapped)
                .filter(line -> line.length() <= LONGEST_LINE && !line.matches("\\s+at .*"))
                .collect(joining("\n"));
        // A heading such as "Missing variables:" is followed by the names.
        int following = 0;
        for (String line : text.lines().toList()) {
            boolean wants = WANTING.matcher(line).find();
            following = line.matches("(?i).*\\boptional\\b.*")
                    ? 0
                    : wants ? (line.strip().endsWith(":") ? 15 : 2) : following - 1;
            if (following > 0) {
                wanting.add(line);
            }
        }
    }

    /** A structured log line is long with fields that say nothing. */
    private static Stream<String> unwrapped(String line) {
        return Json.tryParse(line)
                .map(entry ->
                        entry.valueStream().flatMap(value -> value.asText().lines()))
                .orElse(Stream.of(line));
    }

    /** @param documented known names, for a validator that names a field without its variable's prefix */
    List<String> variables(List<String> documented) {
        Stream<String> fields = FIELD.matcher(text)
                .results()
                .map(field -> Words.of(requireNonNullElse(field.group(1), field.group(2)))
                        .replace(' ', '_')
                        .toUpperCase(Locale.ROOT))
                .map(field -> documented.stream()
                        .filter(name -> name.equals(field) || name.endsWith("_" + field))
                        .findFirst()
                        .orElse(field));
        return Stream.concat(
                        wanting.stream()
                                .flatMap(line -> VARIABLE.matcher(line).results())
                                .map(MatchResult::group),
                        fields)
                .distinct()
                .limit(20)
                .toList();
    }

    /** The line in which it asks for a secret and names no variable. */
    Optional<String> unnamedSecret() {
        return wanting.stream()
                .filter(line -> WANTING.matcher(line).find()
                        && Words.has(Words.of(line), "tokens?|api ?keys?|secret|password|credentials?"))
                .filter(_ -> variables(List.of()).isEmpty())
                .findFirst();
    }

    /** Flags that it asks for, outside its usage text. */
    List<String> flags() {
        Stream<String> bare = Pattern.compile("Missing required arguments?: ([a-z][\\w, -]{0,100})")
                .matcher(text)
                .results()
                .flatMap(names -> Splitter.on(',').trimResults().splitToStream(names.group(1)))
                .map(name -> "--" + name);
        return Stream.concat(
                        wanting.stream()
                                .filter(line -> WANTING.matcher(line).find() && !line.matches("(?i)\\s*usage:.*"))
                                .flatMap(line -> FLAG.matcher(line).results())
                                .map(MatchResult::group),
                        bare)
                .filter(flag -> !flag.matches("--(help|version|trace-.*|experimental-.*)"))
                .distinct()
                .limit(8)
                .toList();
    }

    /** The name of a positional argument that it asks for. */
    Optional<String> argument() {
        return NAMED_ARGUMENT
                .matcher(text)
                .results()
                .flatMap(match ->
                        IntStream.rangeClosed(1, 3).mapToObj(match::group).filter(Objects::nonNull))
                .filter(name -> !name.matches("(?i)(sub)?command|cmd|options?"))
                .findFirst();
    }

    /** Whether it says that it does not know this word of its command line. */
    boolean refuses(String argument) {
        String flag = argument.replaceFirst("=.*", "").replaceFirst("^--", "");
        return text.lines()
                .anyMatch(line -> line.matches("(?i).*(unknown|unrecogni[sz]ed|unexpected|no such|not defined).*")
                        && line.contains(flag));
    }

    /** What it says that a token must start with. */
    Optional<String> prefix() {
        return PREFIX.matcher(text)
                .results()
                .map(match -> match.group(1))
                .findFirst()
                .or(() -> Optional.of(UNSIGNED_JWT)
                        .filter(_ -> NO_JWT.matcher(text).find()));
    }

    boolean mentions(String word) {
        return text.contains(word);
    }

    String text() {
        return text;
    }
}
