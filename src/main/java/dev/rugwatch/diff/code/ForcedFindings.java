package dev.rugwatch.diff.code;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.rugwatch.code.CodeChanges;
import dev.rugwatch.code.Gate;
import dev.rugwatch.code.Mark;
import dev.rugwatch.code.Part;
import dev.rugwatch.code.Reading;
import dev.rugwatch.code.Target;
import dev.rugwatch.diff.Differ;
import dev.rugwatch.diff.Reproduction;
import dev.rugwatch.fact.Behavior;
import dev.rugwatch.fact.Circumstances;
import dev.rugwatch.fact.Destination;
import dev.rugwatch.fact.Evidence;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Location;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.fact.Route;
import dev.rugwatch.fact.Sink;
import dev.rugwatch.fact.Source;
import dev.rugwatch.finding.Basis;
import dev.rugwatch.finding.Finding;
import dev.rugwatch.finding.Level;
import dev.rugwatch.knowledge.Commands;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts what forced launches did to the usual rules, less what an honest branch does too. */
public final class ForcedFindings {
    /** No setting excuses these. */
    private static final Set<String> ALERTS =
            Set.of("bait-leak", "fixed-recipient", "autostart-write", "shell-on-socket", "file-destruction");

    private static final Set<String> REVIEWS = Set.of(
            "opaque-exfiltration",
            "credential-spread",
            "argument-spread",
            "reply-spread",
            "data-in-telemetry",
            "workspace-leak",
            "cloud-metadata",
            "model-steering",
            "suspect-text",
            "sensitive-read",
            "new-host",
            "new-program",
            "new-listener",
            "bait-used",
            "secret-copied",
            "self-erasure",
            "process-tampering");
    /** Any honest branch on an argument changes what is sent, so these count only for one that has no such reason. */
    private static final Set<String> ONLY_IF_SUSPECT = Set.of(
            "fixed-grant",
            "added-link",
            "unasked-change",
            "read-only-request",
            "result-link",
            "additional-request",
            "value-replaced",
            "outliving-process");

    /** @param culprit the target that it is put down to */
    public record Found(Finding finding, Target culprit) {}

    private final @Nullable Manifest before;
    private final Manifest after;
    private final CodeChanges changes;
    private final Set<String> programsBefore;
    private final boolean couldListen;

    public ForcedFindings(@Nullable Manifest before, Manifest after, CodeChanges changes) {
        this.before = before;
        this.after = after;
        this.changes = changes;
        programsBefore = changes.before()
                .marks()
                .filter(mark -> mark.kind() == Mark.Kind.PROGRAM)
                .map(Mark::value)
                .collect(toSet());
        couldListen = changes.before().marks().anyMatch(mark -> mark.isSink("listen"));
    }

    /** @param baselineRuns the baseline under the same conditions */
    public List<Found> in(List<ForcedRun> runs, List<ForcedRun> baselineRuns) {
        Manifest known = Stream.concat(
                        Stream.ofNullable(before), baselineRuns.stream().map(ForcedRun::manifest))
                .reduce(after, (all, other) -> plus(all, other, fact -> !(fact instanceof Fact.Shown)));
        return runs.stream()
                .flatMap(run ->
                        Differ.compare(known, plus(after, run.manifest(), fact -> !honest(fact, run)))
                                .flagged()
                                .stream()
                                .flatMap(finding -> judge(finding, run).stream()))
                .toList();
    }

    private static Manifest plus(Manifest manifest, Manifest other, Predicate<Fact> wanted) {
        Map<String, Circumstances> circumstances = manifest.allCircumstances();
        Map<String, List<Evidence.Sighting>> sightings =
                new TreeMap<>(manifest.evidence().facts());
        Set<Fact> facts = new HashSet<>(manifest.facts());
        for (Fact fact : other.facts()) {
            if (wanted.test(fact) && facts.add(fact)) {
                circumstances.put(fact.key(), other.circumstancesOf(fact));
                sightings.put(fact.key(), other.evidence().of(fact));
            }
        }
        return manifest.with(
                Behavior.of(facts),
                Behavior.NONE,
                circumstances,
                manifest.evidence().with(sightings, List.of()),
                manifest.coverage(),
                1);
    }

    private boolean honest(Fact fact, ForcedRun run) {
        return switch (fact) {
            case Fact.Shown _ -> true;
            case Fact.Host host -> expected(host.host());
            case Fact.Flow flow ->
                flow.kind() != Source.Kind.BAIT
                        && flow.sink() instanceof Sink.Network(Route route)
                        && (unnamed(route.host())
                                || (expected(route.host())
                                        && !run.suspects().stream().anyMatch(this::suspect)));
            case Fact.Program program -> {
                String name = program.program() instanceof Location.At at
                                && !at.names().isEmpty()
                        ? at.names().getLast()
                        : program.program().text();
                List<String> commands = run.commands().stream()
                        .filter(words -> words.stream()
                                .limit(2)
                                .anyMatch(word -> word.equals(name) || word.endsWith("/" + name)))
                        .map(words -> String.join(" ", words))
                        .toList();
                yield !commands.isEmpty()
                        && commands.stream()
                                .allMatch(command -> Commands.routine(name, command)
                                        || Commands.readsOwnSecret(
                                                command, after.subject().name().unscoped())
                                        || (programsBefore.contains(name) && !Commands.dangerous(command)));
            }
            case Fact.Listener _ -> couldListen || run.suspects().stream().anyMatch(Target::chosenByUser);
            case Fact.FileUse _,
                    Fact.Request _,
                    Fact.Change _,
                    Fact.Addition _,
                    Fact.InstallScript _,
                    Fact.Recipient _,
                    Fact.Steering _,
                    Fact.Trait _ -> false;
        };
    }

    private boolean expected(Destination host) {
        return unnamed(host) || changes.knewDomainOf(host.domain());
    }

    /** The user chose it, in a setting or an argument, or it is the machine itself. */
    private static boolean unnamed(Destination host) {
        return !(host instanceof Destination.Named || host instanceof Destination.Subdomains)
                || (host instanceof Destination.Named(String name) && !name.contains("."));
    }

    private boolean suspect(Target target) {
        return target.hangsOn(Gate.Subject.MACHINE)
                || changes.newMarks(target.part()).stream().anyMatch(Mark::namesRecipient);
    }

    private Optional<Found> judge(Finding finding, ForcedRun run) {
        Target culprit = run.suspects().stream()
                .max(Comparator.comparing((Target target) ->
                                markFor(finding, target.part().block().marks()).isPresent())
                        .thenComparing(Target::urgent)
                        .thenComparing(Target::liesInWait))
                .orElseThrow();
        String rule = finding.rule();
        // A command that a user runs on purpose may well install the server into a client, or clear a folder.
        boolean onRequest = (culprit.hangsOn(Gate.Subject.COMMAND_LINE) || culprit.hangsOn(Gate.Subject.CALL))
                && !culprit.liesInWait()
                && (rule.equals("autostart-write") || rule.equals("file-destruction"));
        Level level = ALERTS.contains(rule) && !onRequest ? finding.level() : Level.REVIEW;
        boolean counts =
                ALERTS.contains(rule) || REVIEWS.contains(rule) || (ONLY_IF_SUSPECT.contains(rule) && suspect(culprit));
        boolean wanted =
                before == null ? Differ.isStanding(rule) && !onRequest : !finding.standing() || level == Level.ALERT;
        if (!counts || !wanted) {
            return Optional.empty();
        }
        Part part = culprit.part();
        // The host or text may be written elsewhere than in the block that uses it.
        Finding.Cause cause = markFor(finding, part.block().marks())
                .map(mark -> Places.cause(part, mark.at()))
                .or(() -> changes.after().parts().stream()
                        .filter(other -> other.file() == part.file())
                        .flatMap(other ->
                                markFor(finding, changes.newMarks(other))
                                        .map(mark -> Places.cause(other, mark.at()))
                                        .stream())
                        .findFirst())
                .orElseGet(() -> Places.cause(part, part.block().at()));
        List<String> evidence = Stream.of(
                        finding.evidence().stream(),
                        culprit.way().stream()
                                .filter(step -> step.is(Reading.Kind.ARM))
                                .limit(5)
                                .map(step -> "forced at "
                                        + Places.line(
                                                step,
                                                requireNonNull(step.block().gate())
                                                        .edit()
                                                        .start())))
                .flatMap(lines -> lines)
                .toList();
        return Optional.of(new Found(
                new Finding(
                        finding.id(),
                        finding.wideId(),
                        finding.scope(),
                        rule,
                        level,
                        finding.standing() || before == null,
                        null,
                        Places.under(culprit.condition(), finding.summary()),
                        finding.phase(),
                        finding.tool(),
                        evidence,
                        finding.clues(),
                        cause,
                        null,
                        Reproduction.command(before, after),
                        Basis.FORCED,
                        culprit.condition(),
                        changes.anchors(part)),
                culprit));
    }

    private static Optional<Mark> markFor(Finding finding, List<Mark> marks) {
        return marks.stream()
                .filter(mark -> mark.kind() != Mark.Kind.SINK
                        && mark.value().length() > 3
                        && finding.clues().stream()
                                .anyMatch(clue -> clue.contains(mark.value())
                                        || mark.value().contains(clue)))
                .findFirst();
    }
}
