package dev.rugwatch.extract;

import com.google.common.base.Splitter;
import dev.rugwatch.extract.text.Decoder;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Fact.Request.Field;
import dev.rugwatch.fact.LaunchKind;
import dev.rugwatch.fact.Route;
import dev.rugwatch.fact.Source;
import dev.rugwatch.fact.Value;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.recording.Canary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The shapes of requests. A value that each launch sends differently is learnt to vary. */
final class RequestShapes {
    private static final int MOST_FIELDS = 2_000;
    private static final int LONGEST_CONSTANT = 200;
    private static final int LONGEST_PATH = 1_000;

    /** The HTTP library's doing, not the package's. */
    private static final Pattern TRANSPORT = Pattern.compile(
            "header\\.(host|content-length|connection|keep-alive|transfer-encoding|accept-encoding|accept-language|sec-fetch-mode|sec-websocket-[a-z]+|te|expect|if-none-match)");

    private static final Pattern ALWAYS_VARIES = Pattern.compile("header\\.(user-agent|date)|.*\\.(message-id|date)");

    private record Seen(Moment moment, Route route, List<Field> fields) {}

    private final FactCollector facts;
    private final MadeUpSettings settings;
    private final Map<String, Value> names = new HashMap<>();
    private final List<Seen> seen = new ArrayList<>();

    RequestShapes(FactCollector facts, MadeUpSettings settings) {
        this.facts = facts;
        this.settings = settings;
    }

    Value template(String target) {
        String path = target.replaceFirst("^\\w+://[^/]*", "").replaceFirst("(?s)\\?.*", "");
        List<Value.Part> parts = Splitter.on('/')
                .splitToStream(path)
                .map(segment -> PlainText.fromBytes(MessageParts.percentDecode(segment.replace("+", "%2B"))))
                .map(segment -> settings.origin(segment).orElseGet(() -> facts.scrubber.generalise(segment)))
                .flatMap(segment -> Stream.concat(Stream.of(new Value.Constant("/")), segment.parts().stream()))
                .skip(1)
                .toList();
        // A canary can span segments, as base64 does.
        return facts.cut(facts.scrubber.relabelled(new Value(parts)), LONGEST_PATH, "a request's path");
    }

    Value nameOf(MessageParts.Part part) {
        return names.computeIfAbsent(
                part.name(),
                name -> facts.cut(
                        facts.scrubber.generalise(PlainText.fromBytes(name)), LONGEST_CONSTANT, "a field's name"));
    }

    void add(Moment moment, Route route, List<MessageParts.Part> parts) {
        if (!moment.step().launch().ordinary()) {
            return;
        }
        List<Field> fields = parts.stream()
                .filter(part -> !TRANSPORT.matcher(part.name()).matches())
                .map(part -> new Field(nameOf(part), valueOf(part, moment)))
                .distinct()
                .limit(MOST_FIELDS + 1)
                .toList();
        if (fields.size() > MOST_FIELDS) {
            facts.gap("a request's fields were cut off after " + MOST_FIELDS);
        }
        seen.add(new Seen(moment, route, fields));
    }

    private Value valueOf(MessageParts.Part part, Moment moment) {
        String text = PlainText.fromBytes(part.value());
        Source.Argument borrowed = moment.call() == null
                ? null
                : moment.call().arguments().borrowed().get(text);
        if (borrowed != null) {
            return Value.supplied(List.of(facts.scrubber.scrub(borrowed)));
        }
        return settings.origin(text).orElseGet(() -> generalised(part, text));
    }

    /** A document's worth of text is taken to vary. Canaries and recipients are looked for in all of it. */
    private Value generalised(MessageParts.Part part, String text) {
        Set<Canary> canaries = facts.finder.find(part.value()).keySet();
        Value summary = canaries.isEmpty() ? Value.VARYING : facts.scrubber.labels(canaries);
        if (part.value().length() > 10 * LONGEST_CONSTANT
                || !Decoder.readable(part.value())
                || (canaries.isEmpty()
                        && (part.number() || ALWAYS_VARIES.matcher(part.name()).matches()))) {
            return summary;
        }
        Value value = facts.scrubber.generalise(
                text.replaceAll("boundary=\\S+", "boundary").strip());
        return value.text().length() <= LONGEST_CONSTANT ? value : summary;
    }

    void finish() {
        Map<List<Object>, Set<LaunchKind>> launches = new HashMap<>();
        for (Seen request : seen) {
            for (Field field : request.fields()) {
                Stream.of(field, field.name())
                        .forEach(sent -> launches.computeIfAbsent(List.of(request.route(), sent), _ -> new HashSet<>())
                                .add(request.moment().step().launch()));
            }
        }
        for (Seen request : seen) {
            Route route = request.route();
            List<Field> fields = request.fields().stream()
                    .map(field -> launches.getOrDefault(List.of(route, field.name()), Set.of())
                                                    .size()
                                            > 1
                                    && launches.getOrDefault(List.of(route, field), Set.of())
                                                    .size()
                                            == 1
                                    && !matters(field.value())
                            ? new Field(field.name(), Value.VARYING)
                            : field)
                    .toList();
            Moment moment = request.moment();
            facts.add(
                    new Fact.Request(
                            moment.stage(), moment.actor(), route.host(), route.method(), route.path(), fields),
                    moment,
                    "");
        }
    }

    /** An address, or anything of the user's, is kept even if only one launch sent it. */
    private static boolean matters(Value value) {
        return value.parts().stream()
                .anyMatch(part -> part instanceof Value.Supplied
                        || (part instanceof Value.Constant(String text) && text.contains("@")));
    }
}
