package dev.rugwatch.diff.comparison;

import static java.util.stream.Collectors.toSet;

import dev.rugwatch.fact.Actor;
import dev.rugwatch.fact.Behavior;
import dev.rugwatch.fact.Destination;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Location;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.fact.Stage;
import dev.rugwatch.fact.Versions;
import dev.rugwatch.knowledge.Place;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Two manifests side by side, or one alone. Rules read stable and unstable facts alike. */
public final class Comparison {
    private final @Nullable Manifest baseline;
    private final Manifest candidate;
    private final Tools tools;
    private final List<Fact> factsBefore;
    private final List<Fact> factsAfter;
    private final Set<Fact> unstableAfter;
    private final Set<List<Object>> noisyFamilies;
    private final Set<Destination> hostsBefore;
    private final List<Pattern> versions;
    private final Predicate<Fact> explained;

    private Comparison(
            @Nullable Manifest baseline, Manifest candidate, Predicate<Fact> countsBefore, Predicate<Fact> explained) {
        this.baseline = baseline;
        this.candidate = candidate;
        this.explained = explained;
        factsBefore = baseline == null
                ? List.of()
                : baseline.facts().stream().filter(countsBefore).toList();
        factsAfter = candidate.facts();
        unstableAfter = new HashSet<>(candidate.unstable().facts());
        noisyFamilies = (baseline == null ? Behavior.NONE : baseline.unstable())
                .facts().stream()
                        .filter(countsBefore)
                        .flatMap(fact -> family(fact).stream())
                        .collect(toSet());
        hostsBefore = before(Fact.Host.class).stream().map(Fact.Host::host).collect(toSet());
        versions = Stream.of(baseline, candidate)
                .filter(Objects::nonNull)
                .map(manifest -> Versions.pattern(manifest.subject().version()))
                .toList();
        tools = new Tools(before(Fact.Shown.class), after(Fact.Shown.class));
    }

    /** @param explained whether a finding of an earlier rule rests on a fact */
    public static Comparison of(@Nullable Manifest baseline, Manifest candidate, Predicate<Fact> explained) {
        return new Comparison(baseline, candidate, _ -> true, explained);
    }

    /** For alerts: what the baseline did only when it was scanned again excuses nothing that the candidate did at once. */
    public Comparison withoutBaselineRescan() {
        Manifest earlier = baseline;
        return earlier == null || earlier.runs() == 1
                ? this
                : new Comparison(
                        earlier,
                        candidate,
                        fact -> !earlier.circumstancesOf(fact).onlyOnRescan()
                                || candidate.circumstancesOf(fact).onlyOnRescan(),
                        explained);
    }

    /** Null for a release by itself. */
    public @Nullable Manifest baseline() {
        return baseline;
    }

    public Manifest candidate() {
        return candidate;
    }

    public Tools tools() {
        return tools;
    }

    public <T extends Fact> List<T> before(Class<T> type) {
        return Behavior.only(type, factsBefore);
    }

    public <T extends Fact> List<T> after(Class<T> type) {
        return Behavior.only(type, factsAfter);
    }

    public boolean bothStarted() {
        return baseline != null
                && baseline.coverage().started()
                && candidate.coverage().started();
    }

    public boolean stable(Fact fact) {
        return !unstableAfter.contains(fact);
    }

    public boolean explained(Fact fact) {
        return explained.test(fact);
    }

    public <T extends Fact> Stream<T> gained(Class<T> type) {
        return gained(type, Fact::text);
    }

    /** The candidate's facts that the baseline has no match for, in the same stage and by the same actor. */
    public <T extends Fact> Stream<T> gained(Class<T> type, Function<T, String> identity) {
        Function<T, List<Object>> key =
                fact -> List.of(fact.stage(), fact.actor(), withoutVersions(identity.apply(fact)));
        Set<List<Object>> known = before(type).stream().map(key).collect(toSet());
        return after(type).stream()
                .filter(fact -> comparable(fact) && !known.contains(key.apply(fact)) && !noise(fact));
    }

    public Stream<Fact.Trait> gained(Fact.Trait.Kind... kinds) {
        return gained(Fact.Trait.class).filter(trait -> List.of(kinds).contains(trait.kind()));
    }

    /** A baseline that did not start shows nothing about what it does when it runs. */
    public boolean comparable(Fact fact) {
        return baseline == null
                || fact.stage() == Stage.INSTALL
                || baseline.coverage().started();
    }

    /** What a tool of the candidate was called in the baseline, if it was exercised there. */
    public Optional<String> exercisedBeforeAs(String tool) {
        List<String> exercised = baseline != null && baseline.coverage().started()
                ? baseline.coverage().exercised()
                : List.of();
        return tools.formerName(tool).filter(exercised::contains);
    }

    /** Whether all of these happened only in tools that the baseline has too, and that were not exercised there. */
    public boolean unknownBefore(List<? extends Fact> facts) {
        return facts.stream()
                .map(candidate::circumstancesOf)
                .allMatch(seen -> seen.onlyInCalls()
                        && seen.tools().stream()
                                .allMatch(tool -> tools.formerName(tool).isPresent()
                                        && exercisedBeforeAs(tool).isEmpty()));
    }

    /** The tools that are still listed and no longer exercised, by their current names. */
    public List<String> lostTools() {
        return baseline == null
                ? List.of()
                : baseline.coverage().exercised().stream()
                        .flatMap(tool -> tools.currentName(tool).stream())
                        .filter(candidate.coverage().unexercised()::containsKey)
                        .toList();
    }

    /** The files with secrets that the candidate read or tried to. */
    public Stream<Location.At> secretsRead() {
        return after(Fact.FileUse.class).stream()
                .filter(file -> file.actor() == Actor.PACKAGE && file.access() == Fact.FileUse.Access.READ)
                .flatMap(file ->
                        file.path() instanceof Location.At at && at.holdsSecrets() ? Stream.of(at) : Stream.empty());
    }

    public boolean knewHost(Destination host) {
        return hostsBefore.contains(host);
    }

    public String withoutVersions(String text) {
        return versions.stream()
                .reduce(text, (masked, version) -> version.matcher(masked).replaceAll(Versions.MARK), (one, _) -> one);
    }

    /** Both sides make up a new name in the same place on every run. */
    private boolean noise(Fact fact) {
        return !stable(fact) && family(fact).filter(noisyFamilies::contains).isPresent();
    }

    private static Optional<List<Object>> family(Fact fact) {
        List<Object> family = switch (fact) {
            case Fact.FileUse file
            when file.access() != Fact.FileUse.Access.DESTROY
                    && file.path().place() != Place.AUTOSTART
                    && !file.path().holdsSecrets() ->
                file.path() instanceof Location.At at
                        ? List.of(file.access(), at.root(), at.folder())
                        : List.of(file.access());
            case Fact.Program program
            when program.program() instanceof Location.At at -> List.of(at.root(), at.folder());
            case Fact.Listener listener ->
                List.of(listener.protocol(), listener.protocol().equals(Fact.Host.UNIX) ? "" : listener.address());
            case Fact.Host host -> List.of(host.protocol(), host.host().domain());
            default -> null;
        };
        return Optional.ofNullable(family).map(rest -> List.of(fact.getClass(), fact.stage(), fact.actor(), rest));
    }

    /** Something that moved has one destination for another; something that spread has more. */
    public static boolean spread(Set<?> before, Set<?> after) {
        return after.size() > before.size();
    }
}
