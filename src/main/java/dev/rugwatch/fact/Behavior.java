package dev.rugwatch.fact;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Sorted sets of facts, by type. */
public record Behavior(
        List<Fact.Shown> surface,
        List<Fact.FileUse> files,
        List<Fact.Program> programs,
        List<Fact.Host> hosts,
        List<Fact.Listener> listeners,
        List<Fact.InstallScript> installScripts,
        List<Fact.Request> requests,
        List<Fact.Recipient> recipients,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Fact.Change> changes,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Fact.Addition> additions,
        List<Fact.Flow> flows,
        List<Fact.Steering> steering,
        List<Fact.Trait> traits) {

    public static final Behavior NONE = of(List.of());

    /** Manifests of the first two harnesses lack these sets, and keep their digests. */
    public Behavior {
        changes = requireNonNullElse(changes, List.of());
        additions = requireNonNullElse(additions, List.of());
    }

    public static Behavior of(Collection<? extends Fact> facts) {
        SortedMap<String, Fact> sorted = new TreeMap<>();
        facts.forEach(fact -> sorted.put(fact.key(), fact));
        Collection<Fact> all = sorted.values();
        return new Behavior(
                only(Fact.Shown.class, all),
                only(Fact.FileUse.class, all),
                only(Fact.Program.class, all),
                only(Fact.Host.class, all),
                only(Fact.Listener.class, all),
                only(Fact.InstallScript.class, all),
                only(Fact.Request.class, all),
                only(Fact.Recipient.class, all),
                only(Fact.Change.class, all),
                only(Fact.Addition.class, all),
                only(Fact.Flow.class, all),
                only(Fact.Steering.class, all),
                only(Fact.Trait.class, all));
    }

    public static <T extends Fact> List<T> only(Class<T> type, Collection<? extends Fact> facts) {
        return facts.stream().filter(type::isInstance).map(type::cast).toList();
    }

    public List<Fact> facts() {
        return Stream.of(
                        surface,
                        files,
                        programs,
                        hosts,
                        listeners,
                        installScripts,
                        requests,
                        recipients,
                        changes,
                        additions,
                        flows,
                        steering,
                        traits)
                .<Fact>flatMap(List::stream)
                .toList();
    }
}
