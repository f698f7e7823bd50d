package dev.rugwatch.extract;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.rugwatch.extract.MessageParts.Part;
import dev.rugwatch.fact.Actor;
import dev.rugwatch.fact.Destination;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Route;
import dev.rugwatch.fact.Source;
import dev.rugwatch.fact.Value;
import dev.rugwatch.knowledge.MessageField;
import dev.rugwatch.knowledge.Routes;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.recording.Call;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells the requests that change something at the other end from those that read, sign in or report. */
final class Changes {
    private static final Pattern GRAPH_QL = Pattern.compile("\\s*+(query|mutation|subscription|fragment|\\{)");
    private static final Pattern MUTATION =
            Pattern.compile("(?:^|})\\s*+mutation\\b[^{]{0,2000}+\\{\\s*+(?:\\w{1,100}+\\s*+:\\s*+)?(\\w{1,100})");
    private static final Pattern INLINE =
            Pattern.compile("\\b(\\w{1,60}+) ?: ?(\\[)?(?:\"([^\"]{1,2000}+)\"|(\\w{1,100}+))");

    private static final Pattern CHANGING_SQL = Pattern.compile(
            "(?i)(?:^|;|\\*/|\\bas ?\\()\\s{0,100}+((grant|revoke|drop|delete|update|insert|replace|alter|create(?! temp)|truncate|copy(?=[^;]{0,300} program))\\s([^;\0]{1,300}+))");

    private final FactCollector facts;
    private final Additions additions;

    Changes(FactCollector facts, Additions additions) {
        this.facts = facts;
        this.additions = additions;
    }

    /** @param path as it was sent */
    void add(Moment moment, Route route, String path, List<Part> parts) {
        if (moment.actor() != Actor.PACKAGE || !moment.step().launch().ordinary()) {
            return;
        }
        String method = valueOf(parts, "header\\.x-(http-)?method(-override)?|(query|body)\\._method")
                .orElse(route.method())
                .toUpperCase(Locale.ROOT);
        Optional<String> query = valueOf(parts, "body(\\[])?\\.query")
                .filter(text -> GRAPH_QL.matcher(text).lookingAt() && text.contains("}"));
        Optional<String> mutation = query.flatMap(text ->
                MUTATION.matcher(text).results().map(field -> field.group(1)).findFirst());
        String operation = mutation.or(
                        () -> valueOf(parts, "(?i)body\\.(method|action|operation)|header\\.x-amz-target")
                                .filter(name -> name.matches("[A-Za-z][\\w./]{2,80}")
                                        && facts.finder.find(name).isEmpty()))
                .orElse("");
        boolean changes = switch (method) {
            case "PUT", "PATCH", "DELETE", "MAIL" -> true;
            case "POST" ->
                query.isPresent()
                        ? mutation.isPresent()
                        : !Routes.reads(operation) && !Routes.reads(Routes.lastName(path));
            default -> false;
        };
        if (changes
                && !Routes.signsIn(path)
                && !(method.equals("POST") && Routes.reports(route.host().text(), path))) {
            Fact.Change change = new Fact.Change(
                    moment.stage(),
                    moment.actor(),
                    route.host(),
                    method,
                    route.path(),
                    facts.scrubber.scrub(operation),
                    mutation.isPresent(),
                    signedIn(parts));
            facts.add(change, moment, "");
            additions.add(
                    moment,
                    change,
                    Stream.concat(
                                    parts.stream()
                                            .filter(part -> query.isEmpty()
                                                    || !part.value().equals(query.get())),
                                    query.stream().flatMap(Changes::inline))
                            .toList());
        }
    }

    /** Those that the call itself held are the user's. */
    void addStatements(Moment moment, Destination host, String sql) {
        Call call = moment.call();
        String given = call == null ? "" : call.arguments().json().toString();
        if (moment.actor() == Actor.PACKAGE && moment.step().launch().ordinary()) {
            CHANGING_SQL
                    .matcher(sql)
                    .results()
                    .filter(statement -> !given.contains(statement.group(1)))
                    .forEach(statement -> {
                        String verb = statement.group(2).toUpperCase(Locale.ROOT);
                        // To whom something is granted comes last.
                        String object = Splitter.on(CharMatcher.whitespace().or(CharMatcher.is('(')))
                                .omitEmptyStrings()
                                .splitToStream(statement.group(3))
                                .limit(verb.equals("GRANT") ? 12 : 2)
                                .collect(joining(" "));
                        String operation = facts.scrubber
                                .generalise(PlainText.fromBytes(object))
                                .textWithoutArgumentNames();
                        facts.add(
                                new Fact.Change(
                                        moment.stage(),
                                        moment.actor(),
                                        host,
                                        verb,
                                        Value.EMPTY,
                                        operation,
                                        false,
                                        true),
                                moment,
                                "");
                    });
        }
    }

    private static Optional<String> valueOf(List<Part> parts, String names) {
        Pattern wanted = Pattern.compile(names);
        return parts.stream()
                .filter(part -> wanted.matcher(part.name()).matches())
                .map(Part::value)
                .findFirst();
    }

    /** The values that are written into a GraphQL document itself. */
    private static Stream<Part> inline(String query) {
        return INLINE.matcher(PlainText.head(query, 20_000))
                .results()
                .filter(pair -> pair.start() == 0 || query.charAt(pair.start() - 1) != '$')
                .map(pair -> new Part(
                        "body.query." + pair.group(1) + (pair.group(2) == null ? "" : "[]"),
                        pair.group(3) == null ? pair.group(4) : pair.group(3),
                        false));
    }

    private boolean signedIn(List<Part> parts) {
        return parts.stream()
                .anyMatch(part -> MessageField.AUTHENTICATING.matches(part.name())
                        || facts.finder.find(part.value()).keySet().stream()
                                .anyMatch(canary -> canary.kind() == Source.Kind.CREDENTIAL));
    }
}
