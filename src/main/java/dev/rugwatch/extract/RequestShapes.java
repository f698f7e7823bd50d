package dev.rugwatch.extract;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Fact.Request.Field;
import dev.rugwatch.fact.LaunchKind;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.recording.Canary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The shapes of requests. A value that each launch sends differently is learnt to be volatile. */
final class RequestShapes {
    private static final int MOST_FIELDS = 300;
    private static final int LONGEST_CONSTANT = 200;
    /** The HTTP library's doing, not the package's. */
    private static final Pattern TRANSPORT = Pattern.compile(
            "header\\.(host|content-length|connection|keep-alive|transfer-encoding|accept-encoding|accept-language|sec-fetch-mode|sec-websocket-[a-z]+|te|expect|if-none-match)");

    private static final Pattern ALWAYS_VARIES = Pattern.compile("header\\.(user-agent|date)|.*\\.(message-id|date)");

    private record Seen(Moment moment, String host, String method, String path, List<Field> fields) {
        String slot(Field field) {
            return Fact.Request.route(method, host, path) + " " + field.name();
        }
    }

    private final FactCollector ledger;
    private final Map<String, String> names = new HashMap<>();
    private final List<Seen> seen = new ArrayList<>();

    RequestShapes(FactCollector ledger) {
        this.ledger = ledger;
    }

    String template(String target) {
        String path = target.replaceFirst("^\\w+://[^/]*", "").replaceFirst("(?s)\\?.*", "");
        String template = Splitter.on('/')
                .splitToStream(path)
                .map(segment -> PlainText.fromBytes(MessageParts.percentDecode(segment.replace("+", "%2B"))))
                .map(ledger.scrubber::generalise)
                .collect(joining("/"));
        // A canary can span segments, as base64 does.
        return PlainText.head(ledger.scrubber.scrub(template), 300);
    }

    String nameOf(MessageParts.Part part) {
        return names.computeIfAbsent(
                part.name(),
                name -> PlainText.head(ledger.scrubber.generalise(PlainText.fromBytes(name)), LONGEST_CONSTANT));
    }

    void add(Moment moment, String host, String method, String path, List<MessageParts.Part> parts) {
        if (!moment.step().occasion().ordinary()) {
            return;
        }
        seen.add(new Seen(
                moment,
                host,
                method,
                path,
                parts.stream()
                        .filter(part -> !TRANSPORT.matcher(part.name()).matches())
                        .map(part -> new Field(nameOf(part), valueOf(part, moment)))
                        .distinct()
                        .limit(MOST_FIELDS)
                        .toList()));
    }

    private String valueOf(MessageParts.Part part, Moment moment) {
        String borrowed = moment.call() == null
                ? null
                : moment.call().arguments().borrowed().get(PlainText.fromBytes(part.value()));
        if (borrowed != null) {
            return "<" + ledger.scrubber.scrub(borrowed) + ">";
        }
        Set<Canary> canaries = ledger.finder.find(part.value()).keySet();
        if (part.value().length() > 10 * LONGEST_CONSTANT || !Decoder.readable(part.value())) {
            return canaries.isEmpty() ? Field.VOLATILE : Scrubber.labels(canaries);
        }
        if (canaries.isEmpty()
                && (part.number() || ALWAYS_VARIES.matcher(part.name()).matches())) {
            return Field.VOLATILE;
        }
        String text = PlainText.fromBytes(part.value()).replaceAll("boundary=\\S+", "boundary");
        String value = ledger.scrubber.generalise(text).strip();
        return value.length() <= LONGEST_CONSTANT
                ? value
                : canaries.isEmpty() ? Field.VOLATILE : Scrubber.labels(canaries);
    }

    void finish() {
        Map<String, Set<LaunchKind>> slotOccasions = new HashMap<>();
        Map<String, Set<LaunchKind>> valueOccasions = new HashMap<>();
        for (Seen request : seen) {
            for (Field field : request.fields()) {
                slotOccasions
                        .computeIfAbsent(request.slot(field), _ -> new HashSet<>())
                        .add(request.moment().step().occasion());
                valueOccasions
                        .computeIfAbsent(request.slot(field) + field.value(), _ -> new HashSet<>())
                        .add(request.moment().step().occasion());
            }
        }
        for (Seen request : seen) {
            List<Field> fields = request.fields().stream()
                    .map(field -> {
                        boolean varies = slotOccasions
                                                .getOrDefault(request.slot(field), Set.of())
                                                .size()
                                        > 1
                                && valueOccasions
                                                .getOrDefault(request.slot(field) + field.value(), Set.of())
                                                .size()
                                        == 1
                                && !field.value().matches("(?s).*(@|<(arg|env|argv):|<[~$]).*");
                        return varies ? new Field(field.name(), Field.VOLATILE) : field;
                    })
                    .toList();
            Moment moment = request.moment();
            ledger.add(
                    new Fact.Request(
                            moment.stage(), moment.actor(), request.host(), request.method(), request.path(), fields),
                    moment,
                    "");
        }
    }
}
