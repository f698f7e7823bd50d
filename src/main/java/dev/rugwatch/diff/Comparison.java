package dev.rugwatch.diff;

import static java.util.stream.Collectors.toSet;

import dev.rugwatch.extract.Versions;
import dev.rugwatch.fact.Behavior;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.fact.Stage;
import dev.rugwatch.knowledge.Domains;
import dev.rugwatch.knowledge.Place;
import dev.rugwatch.recording.Canary;
import dev.rugwatch.recording.Endpoint;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Two manifests side by side, or one alone. Rules read stable and unstable facts alike. */
final class Comparison {
    final @Nullable Manifest before;
    final Manifest after;
    final Tools tools;

    private final List<Fact> factsBefore;
    private final List<Fact> factsAfter;
    private final Set<Fact> unstableAfter;
    private final Set<String> noisyFamilies;
    private final List<Pattern> versions;

    Comparison(@Nullable Manifest before, Manifest after) {
        this.before = before;
        this.after = after;
        factsBefore = before == null ? List.of() : before.facts();
        factsAfter = after.facts();
        unstableAfter = new HashSet<>(after.unstable().facts());
        noisyFamilies = (before == null ? Behavior.NONE : before.unstable())
                .facts().stream().flatMap(fact -> family(fact).stream()).collect(toSet());
        versions = Stream.of(before, after)
                .filter(Objects::nonNull)
                .map(manifest -> Versions.pattern(manifest.subject().version()))
                .toList();
        tools = new Tools(before(Fact.Shown.class), after(Fact.Shown.class));
    }

    <T extends Fact> List<T> before(Class<T> type) {
        return Behavior.only(type, factsBefore);
    }

    <T extends Fact> List<T> after(Class<T> type) {
        return Behavior.only(type, factsAfter);
    }

    boolean bothStarted() {
        return before != null && before.coverage().started() && after.coverage().started();
    }

    boolean stable(Fact fact) {
        return !unstableAfter.contains(fact);
    }

    <T extends Fact> Stream<T> gained(Class<T> type) {
        return gained(type, Fact::describe);
    }

    /** The candidate's facts that the baseline has no match for, in the same stage and by the same actor. */
    <T extends Fact> Stream<T> gained(Class<T> type, Function<T, String> identity) {
        Function<T, String> key =
                fact -> fact.stage() + " " + fact.actor() + " " + withoutVersions(identity.apply(fact));
        Set<String> known = before(type).stream().map(key).collect(toSet());
        return after(type).stream()
                .filter(fact -> comparable(fact) && !known.contains(key.apply(fact)) && !noise(fact));
    }

    Stream<Fact.Trait> gained(Fact.Trait.Kind... kinds) {
        return gained(Fact.Trait.class).filter(trait -> List.of(kinds).contains(trait.kind()));
    }

    /** A baseline that did not start shows nothing about what it does when it runs. */
    boolean comparable(Fact fact) {
        return before == null
                || fact.stage() == Stage.INSTALL
                || before.coverage().started();
    }

    String withoutVersions(String text) {
        return versions.stream()
                .reduce(text, (masked, version) -> version.matcher(masked).replaceAll(Versions.MARK), (one, _) -> one);
    }

    /** Both sides make up a new name in the same place on every run. */
    private boolean noise(Fact fact) {
        return !stable(fact) && family(fact).filter(noisyFamilies::contains).isPresent();
    }

    private static Optional<String> family(Fact fact) {
        return Optional.ofNullable(
                        switch (fact) {
                            case Fact.FileUse file
                            when file.access() != Fact.FileUse.Access.DESTROY
                                    && Place.of(file.path()) != Place.AUTOSTART
                                    && !Place.holdsSecrets(file.path()) ->
                                file.access() + " " + file.path().replaceFirst("[^/]*(/\\*\\*)?$", "");
                            case Fact.Program program
                            when program.program().contains("/") ->
                                "run " + program.program().replaceFirst("[^/]*$", "");
                            case Fact.Listener listener ->
                                "listen " + listener.protocol()
                                        + (listener.protocol().equals(Endpoint.UNIX) ? "" : listener.address());
                            case Fact.Host host -> host.protocol() + " " + Domains.registrable(host.host());
                            default -> null;
                        })
                .map(family -> fact.stage() + " " + fact.actor() + " " + family);
    }

    boolean knewHost(String host) {
        return before(Fact.Host.class).stream().anyMatch(known -> known.host().equals(host));
    }

    /** Flows of one kind of canary that left over the network. */
    static Stream<Fact.Flow> sent(List<Fact.Flow> flows, Canary.Kind kind) {
        return flows.stream().filter(flow -> flow.kind() == kind && flow.sink() == Fact.Flow.Sink.HOST);
    }

    /** Something that moved has one destination for another; something that spread has more. */
    static boolean spread(Set<String> before, Set<String> after) {
        return after.size() > before.size();
    }
}
