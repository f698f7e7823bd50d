package dev.rugwatch.pipeline;

import static java.util.Objects.requireNonNullElse;

import dev.rugwatch.compare.Comparer;
import dev.rugwatch.diff.Differ;
import dev.rugwatch.diff.Lineage;
import dev.rugwatch.diff.code.CodeDiffer;
import dev.rugwatch.ecosystem.VersionScheme;
import dev.rugwatch.fact.Coverage;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.finding.Acknowledgement;
import dev.rugwatch.finding.CodeSummary;
import dev.rugwatch.finding.Diff;
import dev.rugwatch.finding.Finding;
import dev.rugwatch.finding.Level;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.Settings;
import dev.rugwatch.store.Acknowledgements;
import dev.rugwatch.store.Assessment;
import dev.rugwatch.store.Assessments;
import dev.rugwatch.store.FeedItems;
import dev.rugwatch.store.Job;
import dev.rugwatch.store.JobQueue;
import dev.rugwatch.store.Manifests;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps every release's assessment true to all that is known of its package. Whatever changes, the releases
 * from that version on are gone through again, and each difference is announced.
 */
@ApplicationScoped
@Transactional
public class Assessor {
    private final Disclosure disclosure;
    private final Assessments assessments;
    private final Manifests manifests;
    private final Acknowledgements acknowledgements;
    private final AcknowledgementScopes scopes;
    private final Announcer announcer;
    private final JobQueue jobs;
    private final InstantSource clock;

    Assessor(
            Settings settings,
            Assessments assessments,
            Manifests manifests,
            Acknowledgements acknowledgements,
            AcknowledgementScopes scopes,
            Announcer announcer,
            JobQueue jobs,
            InstantSource clock) {
        this.clock = clock;
        this.scopes = scopes;
        this.jobs = jobs;
        disclosure = Disclosure.of(settings);
        this.assessments = assessments;
        this.manifests = manifests;
        this.acknowledgements = acknowledgements;
        this.announcer = announcer;
    }

    void accept(Job job, Comparer.Result result) {
        Manifest before = result.before();
        Manifest after = result.after();
        Stream.of(before, after).filter(Objects::nonNull).forEach(manifests::put);
        Optional<Assessment> known = assessments.find(job.release()).map(scopes::withScopes);
        Assessment.Told told = known.map(Assessment::told).orElse(Assessment.Told.NOTHING);
        Assessment.Scans scans;
        if (job.drift()) {
            Assessment.Scans earlier = known.orElseThrow().scans();
            boolean moved = behaviorMoved(result.diff());
            scans = new Assessment.Scans(
                    earlier.own(),
                    earlier.baselineId(),
                    earlier.firstId(),
                    after.id(),
                    moved ? driftSinceFirst(earlier, result) : earlier.drift(),
                    after.scannedAt(),
                    true);
            told = moved ? told.owing(FeedItems.Kind.DRIFT) : told;
        } else {
            // Other content under one version does not undo what the first did to those who installed it.
            Diff own = result.diff()
                    .plus(known.stream()
                            .flatMap(earlier -> earlier.scans().own().flagged().stream())
                            .map(finding -> finding.carriedFrom(job.release().version()))
                            .toList());
            scans = new Assessment.Scans(
                    own, before == null ? null : before.id(), after.id(), after.id(), null, after.scannedAt(), true);
            told = told.owing(FeedItems.Kind.CORRECTION);
        }
        assessments.put(
                new Assessment(
                        scans,
                        scans.own(),
                        false,
                        null,
                        known.filter(Assessment::withdrawn).isPresent(),
                        told),
                null);
        reassessFrom(job.release().name(), job.release().version());
    }

    private static boolean behaviorMoved(Diff diff) {
        Coverage before = diff.coverage().from();
        return diff.findings().stream()
                        .anyMatch(finding -> !finding.standing()
                                && !Set.of("dependency-change", CodeDiffer.CODE_CHANGE)
                                        .contains(finding.rule()))
                || (before != null
                        && before.doubts().isEmpty()
                                != diff.coverage().to().doubts().isEmpty());
    }

    private Diff driftSinceFirst(Assessment.Scans earlier, Comparer.Result result) {
        Manifest first = manifests.get(earlier.firstId());
        Diff previous = requireNonNullElse(earlier.drift(), result.diff());
        return first.harness().equals(result.after().harness())
                ? Differ.compare(first, result.after())
                        .withCausesOf(previous)
                        .withCausesOf(result.diff())
                        .withCodeOf(
                                null,
                                previous.flagged().stream()
                                        .filter(finding -> Optional.ofNullable(
                                                        result.diff().code())
                                                .filter(code -> code.lacks(finding.anchors()))
                                                .isEmpty())
                                        .toList())
                        .withCodeOf(result.diff())
                        .withIdsOf(previous.findings())
                : result.diff().plus(previous.flagged());
    }

    /** Marks what the registry no longer lists as withdrawn, and what it lists again as back. */
    void setListed(PackageName name, Predicate<String> listed) {
        if (assessments.versions(name).entrySet().stream()
                .noneMatch(version -> version.getValue() == listed.test(version.getKey()))) {
            return;
        }
        assessments.lockForPublishing();
        for (Assessment known : assessments.of(name)) {
            if (known.withdrawn() == listed.test(known.release().version())) {
                assessments.put(
                        new Assessment(
                                known.scans(),
                                known.effective(),
                                known.trusted(),
                                known.heldUntil(),
                                !known.withdrawn(),
                                known.told()),
                        null);
            }
        }
        reassess(name);
    }

    /** Returns it with what it covers. */
    public Acknowledgement acknowledge(Acknowledgement acknowledgement) {
        assessments.lockForPublishing();
        Acknowledgement stored = scopes.put(acknowledgement);
        reassess(acknowledgement.subject());
        return stored;
    }

    public boolean withdrawAcknowledgement(PackageName name, String finding) {
        assessments.lockForPublishing();
        boolean existed = acknowledgements.remove(name, finding);
        reassess(name);
        return existed;
    }

    /** @param dismissal why its alerts are no concern; null to publish them as they are */
    public void endHold(Assessment held, @Nullable String dismissal) {
        assessments.lockForPublishing();
        PackageName name = held.release().name();
        for (Finding alert : alerts(held.effective())) {
            assessments.endHold(name, alert.id());
            if (dismissal != null) {
                acknowledgements.put(new Acknowledgement(name, alert.id(), dismissal, null, alert.shows()));
            }
        }
        reassess(name);
    }

    private static List<Finding> alerts(Diff diff) {
        return diff.flagged().stream()
                .filter(finding -> finding.level() == Level.ALERT)
                .toList();
    }

    void reassess(PackageName name) {
        reassessFrom(name, null);
    }

    /** @param from null for every release */
    private void reassessFrom(PackageName name, @Nullable String from) {
        assessments.lockForPublishing();
        VersionScheme scheme = VersionScheme.of(name);
        Instant now = clock.instant();
        List<Assessment> releases = assessments.of(name).stream()
                .map(scopes::withScopes)
                .sorted(Comparator.comparing(known -> known.release().version(), scheme))
                .toList();
        List<Acknowledgement> given = scopes.of(name, releases);
        Lineage lineage = new Lineage(manifests::get);
        Map<PackageRef, Assessment> passed = new LinkedHashMap<>();
        // A release with a job of its own has other content than was assessed.
        Set<String> replaced = jobs.unfinished(name).keySet();
        String lastQuiet = null;
        for (Assessment stored : releases) {
            String version = stored.release().version();
            Assessment current = stored;
            if (from == null || scheme.compare(version, from) >= 0) {
                Diff own = publicDiff(stored, passed);
                current = announcer.announce(assess(
                        stored,
                        lineage.carry(
                                own, baselineOf(stored, own), stored.scans().firstId()),
                        given,
                        now));
                assessments.put(current, revisitAt(current, given, now));
            }
            passed.put(current.release(), current);
            lineage.pass(
                    current.effective(),
                    current.trusted(),
                    baselineOf(current, current.effective()),
                    current.scans().firstId());
            if (current.effective().verdict().quiet()
                    && !current.withdrawn()
                    && !scheme.isPrerelease(version)
                    && !replaced.contains(version)) {
                lastQuiet = version;
            }
        }
        assessments.setLastQuiet(name, lastQuiet);
    }

    private static @Nullable String baselineOf(Assessment release, Diff shown) {
        return Objects.equals(shown.from(), release.scans().own().from())
                ? release.scans().baselineId()
                : null;
    }

    /** A diff from a held release would show what is held, as behavior that has gone. */
    private Diff publicDiff(Assessment release, Map<PackageRef, Assessment> earlier) {
        Diff own = release.scans().own();
        if (Optional.ofNullable(own.from())
                .map(earlier::get)
                .filter(Assessment::held)
                .isEmpty()) {
            return own;
        }
        Manifest manifest = manifests.get(release.scans().firstId());
        Manifest baseline = List.copyOf(earlier.values()).reversed().stream()
                .filter(other ->
                        !other.held() && other.effective().coverage().to().started())
                .findFirst()
                .map(other -> manifests.get(other.scans().firstId()))
                .filter(other -> other.harness().equals(manifest.harness()))
                .orElse(null);
        return Differ.compare(baseline, manifest)
                .withCausesOf(own)
                .withIdsOf(own.findings())
                .withCodeOf(
                        Optional.ofNullable(own.code())
                                .map(CodeSummary::withoutDetail)
                                .orElse(null),
                        own.findings())
                .plus(own.flagged());
    }

    private Assessment assess(Assessment stored, Diff released, List<Acknowledgement> given, Instant now) {
        Diff drift = stored.scans().drift();
        Diff effective = (drift == null ? released : released.after(drift)).acknowledging(given, now);
        Instant heldUntil = alerts(effective).stream()
                .map(alert -> assessments.holdOf(
                        stored.release().name(),
                        alert.id(),
                        disclosure.hold().isZero() ? Instant.EPOCH : now.plus(disclosure.hold())))
                .filter(now::isBefore)
                .max(Comparator.naturalOrder())
                .orElse(null);
        return new Assessment(
                stored.scans(),
                effective,
                released.acknowledging(given, now).verdict().quiet(),
                heldUntil,
                stored.withdrawn(),
                stored.told());
    }

    private static @Nullable Instant revisitAt(Assessment assessment, List<Acknowledgement> given, Instant now) {
        return Stream.concat(
                        Stream.ofNullable(assessment.heldUntil()),
                        given.stream().flatMap(acknowledgement -> Stream.ofNullable(acknowledgement.expires())))
                .filter(now::isBefore)
                .min(Comparator.naturalOrder())
                .orElse(null);
    }
}
