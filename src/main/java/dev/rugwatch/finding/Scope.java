package dev.rugwatch.finding;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.rugwatch.model.Digests;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a finding shows, as one id for each file, secret or destination in it. An acknowledgement covers these and no
 * others.
 */
public record Scope(@JsonValue List<String> ids) {
    /** The item of a finding that shows nothing more than its subject. */
    public static final String THE_SUBJECT = "";

    /** More than this are covered only all together. */
    private static final int MOST_IDS = 200;

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public Scope {
        ids = ids.stream().distinct().sorted().toList();
    }

    public static Scope of(String rule, String subject, List<String> items) {
        Scope whole = new Scope(items.stream()
                .map(item -> idOf(rule, item.equals(THE_SUBJECT) ? subject : subject + "\n" + item))
                .toList());
        return items.size() <= MOST_IDS ? whole : only(whole.id(rule));
    }

    public static Scope only(String id) {
        return new Scope(List.of(id));
    }

    /** Empty if there are none. */
    public static Optional<Scope> union(Stream<Scope> scopes) {
        return Optional.of(new Scope(scopes.flatMap(scope -> scope.ids.stream()).toList()))
                .filter(all -> !all.ids.isEmpty());
    }

    public static String idOf(String rule, String subject) {
        return rule + ":" + Digests.sha256(subject).substring(0, 12);
    }

    /** The id of a finding that shows exactly this. */
    public String id(String rule) {
        return ids.size() == 1 ? ids.getFirst() : idOf(rule, String.join("\n", ids));
    }

    public boolean includes(Scope other) {
        return ids.containsAll(other.ids);
    }

    boolean overlaps(Scope other) {
        return !Collections.disjoint(ids, other.ids);
    }
}
