package dev.rugwatch.extract;

import static java.util.stream.Collectors.joining;

import dev.rugwatch.fact.LaunchKind;
import dev.rugwatch.fact.Stage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Puts data that was sent in pieces back together: the same field of successive messages to one destination. */
final class Streams<D> {
    private static final int MOST_STREAMS = 50_000;

    /**
     * @param where what the pieces were sent in, for people
     * @param pieces how many messages went into it
     */
    record Joined<D>(Moment moment, D destination, String where, String bytes, int pieces) {}

    /** @param strand tells apart the streams that one place is followed as */
    private record Key<D>(Stage stage, LaunchKind launch, D destination, String where, String strand) {}

    private record Piece(Moment moment, String bytes) {}

    private final Map<Key<D>, List<Piece>> streams = new LinkedHashMap<>();
    private final Consumer<String> gaps;

    Streams(Consumer<String> gaps) {
        this.gaps = gaps;
    }

    void add(Moment moment, D destination, String where, String strand, String bytes) {
        Key<D> key = new Key<>(moment.stage(), moment.step().launch(), destination, where, strand);
        if (streams.size() < MOST_STREAMS || streams.containsKey(key)) {
            streams.computeIfAbsent(key, _ -> new ArrayList<>()).add(new Piece(moment, bytes));
        } else {
            gaps.accept("data sent in pieces was followed through only " + MOST_STREAMS + " fields");
        }
    }

    /** Pieces often sit beside a counter or a session id, so the parts are followed one by one and together. */
    void addParts(Moment moment, D destination, String where, String strand, List<String> parts) {
        add(moment, destination, where, strand, String.join("", parts));
        for (int index = 0; index < parts.size() && parts.size() > 1; index++) {
            add(moment, destination, where, strand + " part " + index, parts.get(index));
        }
        add(
                moment,
                destination,
                where,
                strand + " without counters",
                parts.stream()
                        .map(part -> part.replaceFirst("^[a-z]?\\d{1,4}([-_]|$)", ""))
                        .collect(joining()));
    }

    List<Joined<D>> joined() {
        return streams.entrySet().stream()
                .map(stream -> new Joined<>(
                        stream.getValue().getLast().moment(),
                        stream.getKey().destination(),
                        stream.getKey().where(),
                        stream.getValue().stream().map(Piece::bytes).collect(joining()),
                        (int) stream.getValue().stream()
                                .map(Piece::bytes)
                                .distinct()
                                .count()))
                .toList();
    }
}
