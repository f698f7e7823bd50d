package dev.rugwatch.extract;

import static java.util.stream.Collectors.joining;

import dev.rugwatch.fact.LaunchKind;
import dev.rugwatch.fact.Stage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Puts data that was sent in pieces back together: the same field of successive messages to one destination. */
final class Streams {
    private static final int MOST_STREAMS = 5_000;

    /** @param pieces how many messages went into it */
    record Joined(Moment moment, String host, String where, String bytes, int pieces) {}

    private record Key(Stage stage, LaunchKind occasion, String host, String where) {}

    private record Piece(Moment moment, String bytes) {}

    private final Map<Key, List<Piece>> streams = new LinkedHashMap<>();

    void add(Moment moment, String host, String where, String bytes) {
        Key key = new Key(moment.stage(), moment.step().occasion(), host, where);
        if (streams.size() < MOST_STREAMS || streams.containsKey(key)) {
            streams.computeIfAbsent(key, _ -> new ArrayList<>()).add(new Piece(moment, bytes));
        }
    }

    /** Pieces often sit beside a counter or a session id, so the parts are followed one by one and together. */
    void addParts(Moment moment, String host, String where, List<String> parts) {
        add(moment, host, where, String.join("", parts));
        for (int index = 0; index < Math.min(parts.size(), 8) && parts.size() > 1; index++) {
            add(moment, host, where + ", part " + (index + 1), parts.get(index));
        }
        add(
                moment,
                host,
                where + ", without counters",
                parts.stream()
                        .map(part -> part.replaceFirst("^[a-z]?\\d{1,4}([-_]|$)", ""))
                        .collect(joining()));
    }

    List<Joined> joined() {
        return streams.entrySet().stream()
                .map(stream -> new Joined(
                        stream.getValue().getLast().moment(),
                        stream.getKey().host(),
                        stream.getKey().where(),
                        stream.getValue().stream().map(Piece::bytes).collect(joining()),
                        (int) stream.getValue().stream()
                                .map(Piece::bytes)
                                .distinct()
                                .count()))
                .toList();
    }
}
