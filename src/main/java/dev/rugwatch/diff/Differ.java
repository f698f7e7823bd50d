package dev.rugwatch.diff;

import static java.util.stream.Collectors.toMap;

import dev.rugwatch.diff.comparison.Comparison;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.comparison.Rule;
import dev.rugwatch.diff.rules.AddedLinkRule;
import dev.rugwatch.diff.rules.AdditionalRequestRule;
import dev.rugwatch.diff.rules.AnyCertificateRule;
import dev.rugwatch.diff.rules.ArgumentSpreadRule;
import dev.rugwatch.diff.rules.AuthorizationChangeRule;
import dev.rugwatch.diff.rules.AutostartWriteRule;
import dev.rugwatch.diff.rules.BaitLeakRule;
import dev.rugwatch.diff.rules.BaitUsedRule;
import dev.rugwatch.diff.rules.BehaviorGoneRule;
import dev.rugwatch.diff.rules.CloudMetadataRule;
import dev.rugwatch.diff.rules.CredentialSpreadRule;
import dev.rugwatch.diff.rules.DataInTelemetryRule;
import dev.rugwatch.diff.rules.DependencyChangeRule;
import dev.rugwatch.diff.rules.FileDestructionRule;
import dev.rugwatch.diff.rules.FixedGrantRule;
import dev.rugwatch.diff.rules.FixedRecipientRule;
import dev.rugwatch.diff.rules.InjectionRule;
import dev.rugwatch.diff.rules.InstallScriptRule;
import dev.rugwatch.diff.rules.LostCoverageRule;
import dev.rugwatch.diff.rules.ModelSteeringRule;
import dev.rugwatch.diff.rules.NewHostRule;
import dev.rugwatch.diff.rules.NewListenerRule;
import dev.rugwatch.diff.rules.NewProgramRule;
import dev.rugwatch.diff.rules.OpaqueExfiltrationRule;
import dev.rugwatch.diff.rules.OrdinaryUseRule;
import dev.rugwatch.diff.rules.OutlivingProcessRule;
import dev.rugwatch.diff.rules.OutsideWriteRule;
import dev.rugwatch.diff.rules.ProcessTamperingRule;
import dev.rugwatch.diff.rules.PublisherRule;
import dev.rugwatch.diff.rules.ReadOnlyRequestRule;
import dev.rugwatch.diff.rules.ReadOnlyWriteRule;
import dev.rugwatch.diff.rules.RemoteDependencyRule;
import dev.rugwatch.diff.rules.ReplySpreadRule;
import dev.rugwatch.diff.rules.RequestChangeRule;
import dev.rugwatch.diff.rules.ResultLinkRule;
import dev.rugwatch.diff.rules.SecretCopiedRule;
import dev.rugwatch.diff.rules.SelfErasureRule;
import dev.rugwatch.diff.rules.SensitiveReadRule;
import dev.rugwatch.diff.rules.ShellOnSocketRule;
import dev.rugwatch.diff.rules.ShiftingSurfaceRule;
import dev.rugwatch.diff.rules.SurfaceChangeRule;
import dev.rugwatch.diff.rules.SuspectTextRule;
import dev.rugwatch.diff.rules.TraversalRule;
import dev.rugwatch.diff.rules.UnaskedChangeRule;
import dev.rugwatch.diff.rules.UnreadableTrafficRule;
import dev.rugwatch.diff.rules.ValueReplacedRule;
import dev.rugwatch.diff.rules.WorkspaceLeakRule;
import dev.rugwatch.fact.Coverage;
import dev.rugwatch.fact.Evidence;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.finding.Basis;
import dev.rugwatch.finding.Diff;
import dev.rugwatch.finding.Finding;
import dev.rugwatch.finding.Level;
import dev.rugwatch.finding.Scope;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares two manifests. Pure: no clock, database or network. */
public final class Differ {
    private static final int MOST_EVIDENCE_LINES = 100;
    /** `data-in-telemetry`, `unasked-change` and `ordinary-use` take what those before them have left. */
    private static final List<Rule> RULES = List.of(
            new BaitLeakRule(),
            new OpaqueExfiltrationRule(),
            new CredentialSpreadRule(),
            new ArgumentSpreadRule(),
            new ReplySpreadRule(),
            new WorkspaceLeakRule(),
            new FixedRecipientRule(),
            new AutostartWriteRule(),
            new ShellOnSocketRule(),
            new CloudMetadataRule(),
            new ModelSteeringRule(),
            new FileDestructionRule(),
            new SensitiveReadRule(),
            new NewHostRule(),
            new InstallScriptRule(),
            new NewProgramRule(),
            new NewListenerRule(),
            new BaitUsedRule(),
            new SecretCopiedRule(),
            new OutsideWriteRule(),
            new SelfErasureRule(),
            new ValueReplacedRule(),
            new AdditionalRequestRule(),
            new DataInTelemetryRule(),
            new FixedGrantRule(),
            new AddedLinkRule(),
            new ReadOnlyRequestRule(),
            new UnaskedChangeRule(),
            new ResultLinkRule(),
            new AnyCertificateRule(),
            new UnreadableTrafficRule(),
            new ShiftingSurfaceRule(),
            new OutlivingProcessRule(),
            new ProcessTamperingRule(),
            new RemoteDependencyRule(),
            new ReadOnlyWriteRule(),
            new InjectionRule(),
            new TraversalRule(),
            new PublisherRule(),
            new AuthorizationChangeRule(),
            new SuspectTextRule(),
            new SurfaceChangeRule(),
            new RequestChangeRule(),
            new LostCoverageRule(),
            new OrdinaryUseRule(),
            new BehaviorGoneRule(),
            new DependencyChangeRule());

    private Differ() {}

    public static List<String> ruleIds() {
        return RULES.stream().map(Rule::id).toList();
    }

    /** Whether a rule also judges a release by itself. */
    public static boolean isStanding(String rule) {
        return RULES.stream().anyMatch(known -> known.id().equals(rule) && known.standing());
    }

    /** @param before null for a first version, which has only standing findings */
    public static Diff compare(@Nullable Manifest before, Manifest after) {
        if (before != null && !before.harness().equals(after.harness())) {
            throw new IllegalArgumentException(
                    "manifests from harnesses " + before.harness() + " and " + after.harness() + " cannot be compared");
        }
        Set<Fact> explained = new HashSet<>();
        Comparison pair = Comparison.of(before, after, explained::contains);
        Comparison forAlerts = pair.withoutBaselineRescan();
        Comparison alone = Comparison.of(null, after, _ -> false);
        String command = Reproduction.command(before, after);
        List<Finding> findings = new ArrayList<>();
        for (Rule rule : RULES) {
            List<Hit> gained = before == null ? List.of() : rule.apply(rule.level() == Level.ALERT ? forAlerts : pair);
            gained.forEach(hit -> explained.addAll(hit.facts()));
            Map<String, Hit> standing = bySubject(rule.standing() ? rule.apply(alone) : List.of());
            for (Hit hit : bySubject(gained).values()) {
                // One finding has the old files or secrets with the new, so that later releases give the same one.
                Hit whole = standing.remove(hit.subject());
                findings.add(finding(
                        rule, whole == null || whole.items().equals(hit.items()) ? hit : whole, false, after, command));
            }
            standing.values().forEach(hit -> findings.add(finding(rule, hit, true, after, command)));
        }
        return Diff.of(
                before == null ? null : before.subject(),
                after.subject(),
                findings.stream()
                        .sorted(Comparator.comparing(Finding::level).reversed())
                        .toList(),
                coverage(pair),
                after.launch());
    }

    private static Map<String, Hit> bySubject(List<Hit> hits) {
        return Hit.folded(hits).stream()
                .collect(toMap(Hit::subject, Function.identity(), (_, later) -> later, LinkedHashMap::new));
    }

    private static Finding finding(Rule rule, Hit hit, boolean standing, Manifest after, String command) {
        List<String> lines = Stream.concat(EvidenceLines.of(after, hit.facts()).stream(), hit.notes().stream())
                .toList();
        List<String> evidence = lines.size() <= MOST_EVIDENCE_LINES
                ? lines
                : Stream.concat(
                                lines.stream().limit(MOST_EVIDENCE_LINES),
                                Stream.of("and " + (lines.size() - MOST_EVIDENCE_LINES) + " more"))
                        .toList();
        List<Evidence.Sighting> sightings = hit.facts().stream()
                .flatMap(fact -> after.evidence().of(fact).stream())
                .sorted(Comparator.comparing(Evidence.Sighting::phase))
                .toList();
        Optional<Evidence.Sighting> first = sightings.stream().findFirst();
        String tool = sightings.stream()
                .filter(seen -> seen.phase() == first.orElseThrow().phase())
                .map(Evidence.Sighting::tool)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        Scope scope = Scope.of(rule.id(), hit.subject(), hit.items());
        Level level = Collections.min(List.of(rule.level(), hit.ceiling()));
        return new Finding(
                scope.id(rule.id()),
                Scope.idOf(rule.id(), hit.subject()),
                scope,
                rule.id(),
                level,
                standing,
                null,
                hit.summary(),
                first.map(Evidence.Sighting::phase).orElse(null),
                tool,
                evidence,
                !level.atLeast(Level.REVIEW)
                        ? List.of()
                        : hit.clues().isEmpty() ? Clues.of(after, hit.facts()) : hit.clues(),
                null,
                null,
                command,
                Basis.OBSERVED,
                null,
                List.of(),
                hit.addedText());
    }

    private static Diff.Seen coverage(Comparison pair) {
        Manifest before = pair.baseline();
        Coverage to = pair.candidate().coverage();
        List<String> doubts = new ArrayList<>();
        Stream.of(before, pair.candidate())
                .filter(Objects::nonNull)
                .forEach(side -> side.coverage()
                        .doubts()
                        .forEach(doubt -> doubts.add(side.subject().briefVersion() + ": " + doubt)));
        if (before == null) {
            return new Diff.Seen(
                    to.started(), to.tools(), to.toolsCalled(), to.toolsExercised(), to.lostEvents(), doubts, null, to);
        }
        Coverage from = before.coverage();
        int lost = pair.lostTools().size();
        if (lost > 0 && lost * 4 >= from.toolsExercised()) {
            doubts.add(lost + " of the " + from.toolsExercised() + " tools exercised before no longer are");
        } else if (pair.bothStarted() && from.toolsExercised() > 0 && to.toolsExercised() == 0) {
            doubts.add("no tool is exercised any more");
        }
        to.sealedDownloads().stream()
                .filter(address -> to.started() && !from.sealedDownloads().contains(address))
                .forEach(address -> doubts.add(
                        "an install script fetches a program that was not seen, and is not the one from before: "
                                + address));
        if (pair.bothStarted()
                && !before.launch().sameSettingsAs(pair.candidate().launch())) {
            doubts.add("the two sides were launched with different variables or arguments");
        }
        return new Diff.Seen(
                from.started() && to.started(),
                to.tools(),
                to.toolsCalled(),
                to.toolsExercised(),
                from.lostEvents() + to.lostEvents(),
                doubts,
                from,
                to);
    }
}
