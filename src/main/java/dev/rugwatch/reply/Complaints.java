package dev.rugwatch.reply;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.model.Words;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads what a client says of a reply that it cannot use: zod's, pydantic's and Ajv's errors, the runtime's, and its own. */
final class Complaints {
    private static final int LONGEST = 20_000;
    private static final int LONGEST_CLAUSE = 400;
    private static final int DEEPEST = 8;
    private static final String PATH = "([\\w$][\\w$./\\[\\]-]{0,200}+)";

    private static final Pattern OF_THE_RUNTIME = Pattern.compile(
            "Cannot (read|destructure)|NoneType|not a function|not iterable|indices must|has no attribute|unhashable|slice\\(|KeyError");
    private static final Pattern ABOUT_A_SHAPE = Pattern.compile(OF_THE_RUNTIME
            + "|(?i)(unexpected|invalid|malformed|unrecogni[sz]ed)[\\w ]{0,20} (response|reply|shape|format)");
    private static final Pattern STRICT = Pattern.compile(
            "(?i)unrecognized[ _]key|extra[ _](inputs|fields|forbidden)|additional propert|unexpected (keyword|field|key|propert)|unknown (field|key|propert)");
    private static final Pattern NO_XML = Pattern.compile(
            "(?i)not well-formed|non-whitespace before first tag|start tag expected|(pars\\w+|invalid|malformed) (\\w+ ){0,2}xml|xml ?(pars|syntax)");
    private static final Pattern UNDEFINED = Pattern.compile("of (?:undefined|null) \\(reading '(\\w{1,60})'\\)");
    private static final Pattern UNDESTRUCTURED =
            Pattern.compile("destructure property '(\\w{1,60})' of '[^' ]{0,100}\\.(\\w{1,60})'");
    private static final Pattern MISUSED =
            Pattern.compile("(?:\\.(\\w{1,60}))?(?:\\.(\\w{1,60}) is not a function| is not iterable)");
    private static final Pattern KEY_ERROR = Pattern.compile("(?m)(?:^|: |KeyError\\()'(\\w{1,60})'\\)?$");
    private static final String OF_LISTS =
            "\\d+|map|forEach|filter|length|slice|find|reduce|flatMap|some|every|sort|join|includes";
    private static final String OF_TEXT =
            "trim|split|replace(All)?|to(Lower|Upper)Case|substring|startsWith|pad(Start|End)";

    /** The ways in which a clause names its field, the surest first. */
    private static final List<Pattern> NAMING = Stream.of(
                    "['\"](\\w{1,60})['\"] is a required",
                    "(?:missing|required|lacks|without|no)(?: a| an| the| required)?(?: field| property| key| attribute)?:? ['\"`]"
                            + PATH,
                    "missing(?: required)? (?:field|property|key|attribute):? " + PATH,
                    "\\bat ['\"`]?" + PATH,
                    "(?<![\\w$./\\[\\]-])" + PATH
                            + "['\"`]?:? (?:must|should|is required|is missing|is not an?|required|field required|missing|expected|input should|invalid input|invalid enum|invalid type|not an?)\\b",
                    "expected ['\"`]" + PATH + "['\"`] to",
                    "(?:missing|lacks|has no) " + PATH)
            .map(pattern -> Pattern.compile(pattern, Pattern.CASE_INSENSITIVE))
            .toList();

    private static final Pattern WANTED = Pattern.compile(
            "(?i)(?:expected|should be|must be|to be|is not of type|is not|not)(?: an?| of type| valid| non-empty){0,3}"
                    + " ['\"]?(str(?:ing)?|int(?:eger)?|number|float|bool(?:ean)?|array|list|object|dict(?:ionary)?|datetime|date|uuid|url|email)\\b");
    private static final Pattern CHOICE =
            Pattern.compile("(?i)(?:one of:? [\\[(]?['\"]?|(?:should be|must be|expected) ['\"])([\\w.-]{1,60})");

    /** What code calls the reply as a whole. */
    private static final String THE_REPLY =
            "(?i)\\$|reply|response|resp?|json|payload|root|instance|output|api|error|input|value|it";

    private Complaints() {}

    /** Whether it may be about a reply's shape, even if it names no field. */
    static boolean aboutAShape(String error) {
        return ABOUT_A_SHAPE.matcher(PlainText.head(error, LONGEST)).find();
    }

    /** @param owning the fields of which the package's code reads a property */
    static List<Lesson> read(String whole, Function<String, List<String>> owning) {
        String error = PlainText.head(whole, LONGEST);
        List<Lesson> issues = Json.within(error).stream()
                .flatMap(json -> json.findParents("path").stream())
                .flatMap(issue -> ofIssue(issue).stream())
                .toList();
        return Stream.of(
                        STRICT.matcher(error).results().limit(1).<Lesson>map(_ -> new Lesson.Strict()),
                        NO_XML.matcher(error).results().limit(1).<Lesson>map(_ -> new Lesson.Xml()),
                        ofRuntime(error, owning),
                        issues.isEmpty() ? clauses(error).flatMap(Complaints::ofClause) : issues.stream())
                .<Lesson>flatMap(lessons -> lessons)
                .distinct()
                .toList();
    }

    private static Optional<Lesson> ofIssue(JsonNode issue) {
        if (!issue.path("path").isArray() || issue.has("keys")) {
            return Optional.empty();
        }
        JsonNode choice = Stream.of(issue.at("/options/0"), issue.at("/values/0"))
                .filter(JsonNode::isValueNode)
                .findFirst()
                .orElse(issue.path(issue.path("code").asText().equals("invalid_literal") ? "expected" : ""));
        String wanted = issue.path("expected")
                .asText(issue.path("format").asText(issue.path("validation").asText()));
        return Optional.of(new Lesson.Field(
                steps(issue.get("path").valueStream().map(JsonNode::asText)),
                choice.isValueNode()
                        ? Json.object().set("const", choice)
                        : wanted.startsWith("'") ? schemaIn("expected " + wanted) : schemaOf(wanted)));
    }

    private static Stream<Lesson> ofRuntime(String error, Function<String, List<String>> owning) {
        return Stream.<Stream<Lesson>>of(
                        UNDEFINED
                                .matcher(error)
                                .results()
                                .limit(1)
                                .flatMap(read -> owning.apply(read.group(1)).stream()
                                        .map(owner -> having(List.of(owner), read.group(1)))),
                        UNDESTRUCTURED
                                .matcher(error)
                                .results()
                                .map(read -> having(List.of(read.group(2)), read.group(1))),
                        MISUSED.matcher(error)
                                .results()
                                .filter(use -> use.group(1) != null)
                                .map(use -> having(List.of(use.group(1)), use.group(2) == null ? "map" : use.group(2))),
                        KEY_ERROR
                                .matcher(error)
                                .results()
                                .filter(_ -> !STRICT.matcher(error).find())
                                .map(key -> new Lesson.Field(List.of(key.group(1)), Json.object())))
                .flatMap(lessons -> lessons);
    }

    private static Lesson having(List<String> path, String property) {
        if (property.matches(OF_LISTS + "|" + OF_TEXT + "|toFixed")) {
            return Lesson.Field.of(
                    path, property.matches(OF_LISTS) ? "array" : property.matches(OF_TEXT) ? "string" : "number");
        }
        return new Lesson.Field(
                Stream.concat(path.stream(), Stream.of(property)).toList(), Json.object());
    }

    /** Pydantic puts a path on the line before its complaint, and zod on the line after. */
    private static Stream<String> clauses(String error) {
        return Splitter.onPattern("\n|; |(?<!['\"]), (?!received|got|input_)")
                .splitToStream(
                        error.replaceAll("(?m)^([\\w.]{1,200})\n {2,8}", "$1: ").replaceAll("\n {0,8}→", ""))
                .map(clause -> PlainText.head(clause, LONGEST_CLAUSE).replaceFirst(" \\[type=.*", ""))
                .filter(clause -> !STRICT.matcher(clause).find()
                        && !OF_THE_RUNTIME.matcher(clause).find()
                        && !clause.contains("http"));
    }

    private static Stream<Lesson> ofClause(String clause) {
        ObjectNode schema = schemaIn(clause);
        List<String> path = NAMING.stream()
                .flatMap(naming -> naming.matcher(clause).results().limit(1))
                .findFirst()
                .map(name -> steps(
                        Splitter.onPattern("[./\\[\\]]").omitEmptyStrings().splitToStream(name.group(1))))
                .orElse(List.of());
        if (path.isEmpty() || (path.size() == 1 && path.getFirst().matches(THE_REPLY))) {
            return schema.path("type").asText().equals("array")
                    ? Stream.of(new Lesson.Field(List.of(), schema))
                    : Stream.empty();
        }
        List<String> rest = path.subList(1, path.size());
        // These may be a variable's name or a field's.
        boolean doubtful = path.getFirst().matches("data|body|result")
                && !rest.isEmpty()
                && !rest.getFirst().equals(Lesson.ITEM);
        return (path.getFirst().matches(THE_REPLY)
                        ? Stream.of(rest)
                        : doubtful ? Stream.of(path, rest) : Stream.of(path))
                .map(steps -> new Lesson.Field(steps, schema));
    }

    private static List<String> steps(Stream<String> names) {
        return names.limit(DEEPEST)
                .map(name -> name.matches("\\d+") ? Lesson.ITEM : PlainText.head(name, 100))
                .toList();
    }

    private static ObjectNode schemaIn(String clause) {
        Function<Pattern, Optional<String>> first =
                pattern -> pattern.matcher(clause).results().findFirst().map((MatchResult match) -> match.group(1));
        return first.apply(WANTED)
                .map(Complaints::schemaOf)
                .or(() -> first.apply(CHOICE)
                        .filter(_ -> !Words.has(Words.of(clause), "to be"))
                        .map(choice -> Json.object().put("const", choice)))
                .orElseGet(Json::object);
    }

    private static ObjectNode schemaOf(String wanted) {
        String word = wanted.toLowerCase(Locale.ROOT);
        return switch (word) {
            case "str", "string" -> Json.object().put("type", "string");
            case "int", "integer", "number", "float" -> Json.object().put("type", "integer");
            case "bool", "boolean" -> Json.object().put("type", "boolean");
            case "array", "list" -> Json.object().put("type", "array");
            case "object", "dict", "dictionary", "record" -> Json.object().put("type", "object");
            case "datetime", "date", "uuid", "url", "email" ->
                Json.object().put("format", word.replace("datetime", "date-time"));
            default -> Json.object();
        };
    }
}
