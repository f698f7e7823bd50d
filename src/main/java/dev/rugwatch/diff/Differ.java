package dev.rugwatch.diff;

import dev.rugwatch.fact.Coverage;
import dev.rugwatch.fact.Evidence;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.finding.Diff;
import dev.rugwatch.finding.Finding;
import dev.rugwatch.finding.Level;
import dev.rugwatch.model.Digests;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares two manifests. Pure: no clock, database or network. */
public final class Differ {
    private static final int MOST_EVIDENCE_LINES = 100;
    private static final Rule ORDINARY_USE = new OrdinaryUseRule();

    static final List<Rule> RULES = List.of(
            new BaitLeakRule(),
            new OpaqueExfiltrationRule(),
            new CredentialSpreadRule(),
            new ArgumentSpreadRule(),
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
            new UnreadableTrafficRule(),
            new ShiftingSurfaceRule(),
            new OutlivingProcessRule(),
            new ProcessTamperingRule(),
            new RemoteDependencyRule(),
            new ReadOnlyWriteRule(),
            new InjectionRule(),
            new TraversalRule(),
            new PublisherRule(),
            new SurfaceChangeRule(),
            new RequestChangeRule(),
            new LostCoverageRule(),
            ORDINARY_USE,
            new BehaviorGoneRule(),
            new DependencyChangeRule());

    private Differ() {}

    public static List<String> ruleIds() {
        return RULES.stream().map(Rule::id).toList();
    }

    /** @param before null for a first version, which has only standing findings */
    public static Diff compare(@Nullable Manifest before, Manifest after) {
        if (before != null && !before.harness().equals(after.harness())) {
            throw new IllegalArgumentException(
                    "manifests from harnesses " + before.harness() + " and " + after.harness() + " cannot be compared");
        }
        Comparison pair = new Comparison(before, after);
        Comparison alone = new Comparison(null, after);
        String command = Reproduction.command(before, after);
        Map<String, Finding> findings = new LinkedHashMap<>();
        Set<Fact> explained = new HashSet<>();
        for (Rule rule : RULES) {
            for (Hit hit : before == null ? List.<Hit>of() : Hit.folded(rule.apply(pair))) {
                List<? extends Fact> rest = hit.facts().stream()
                        .filter(fact -> !explained.contains(fact))
                        .toList();
                if (!rule.equals(ORDINARY_USE) || !rest.isEmpty()) {
                    Finding finding = finding(
                            rule,
                            rule.equals(ORDINARY_USE) ? Hit.of(hit.level(), hit.subject(), hit.summary(), rest) : hit,
                            false,
                            after,
                            command);
                    findings.put(finding.id(), finding);
                }
                explained.addAll(hit.facts());
            }
            for (Hit hit : rule.standing() ? Hit.folded(rule.apply(alone)) : List.<Hit>of()) {
                Finding finding = finding(rule, hit, true, after, command);
                findings.putIfAbsent(finding.id(), finding);
            }
        }
        return Diff.of(
                before == null ? null : before.subject(),
                after.subject(),
                findings.values().stream()
                        .sorted(Comparator.comparing(Finding::level).reversed())
                        .toList(),
                coverage(pair),
                after.launch());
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
        return new Finding(
                rule.id() + ":" + Digests.sha256(hit.subject()).substring(0, 12),
                rule.id(),
                hit.level(),
                standing,
                null,
                hit.summary(),
                first.map(Evidence.Sighting::phase).orElse(null),
                tool,
                evidence,
                hit.level().atLeast(Level.REVIEW) ? hit.clues() : List.of(),
                null,
                null,
                command);
    }

    private static Diff.Seen coverage(Comparison pair) {
        Manifest before = pair.before;
        Coverage to = pair.after.coverage();
        List<String> doubts = new ArrayList<>();
        Stream.of(before, pair.after)
                .filter(Objects::nonNull)
                .forEach(side -> side.coverage()
                        .doubts()
                        .forEach(doubt -> doubts.add(side.subject().version() + ": " + doubt)));
        if (before == null) {
            return new Diff.Seen(
                    to.started(), to.tools(), to.toolsCalled(), to.toolsExercised(), to.lostEvents(), doubts, null, to);
        }
        Coverage from = before.coverage();
        int lost = LostCoverageRule.lostTools(pair).size();
        if (lost > 0 && lost * 4 >= from.toolsExercised()) {
            doubts.add(lost + " of the " + from.toolsExercised() + " tools exercised before no longer are");
        } else if (pair.bothStarted() && from.toolsExercised() > 0 && to.toolsExercised() == 0) {
            doubts.add("no tool is exercised any more");
        }
        if (pair.bothStarted() && !before.launch().sameSettingsAs(pair.after.launch())) {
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
