package dev.rugwatch.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.ecosystem.npm.Npm;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.finding.Diff;
import dev.rugwatch.finding.Finding;
import dev.rugwatch.finding.Verdict;
import dev.rugwatch.recording.KernelEvent;
import dev.rugwatch.testing.Recordings;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class LineageTest {
    private final Map<String, Manifest> manifests = new HashMap<>();
    private final Lineage lineage = new Lineage(manifests::get);
    private Manifest previous;

    private Diff release(UnaryOperator<Manifest> change, KernelEvent.Action... actions) {
        Manifest manifest = change.apply(
                Recordings.manifest(Npm.name("name").at("1.0." + manifests.size()), Recordings.NO_ORIGIN, actions));
        manifests.put(manifest.id(), manifest);
        Diff effective = pass(previous, manifest);
        previous = manifest;
        return effective;
    }

    private Diff pass(Manifest baseline, Manifest manifest) {
        String baselineId = baseline == null ? null : baseline.id();
        Diff effective = lineage.carry(Differ.compare(baseline, manifest), baselineId, manifest.id());
        lineage.pass(effective, effective.verdict().quiet(), baselineId, manifest.id());
        return effective;
    }

    private Diff release(KernelEvent.Action... actions) {
        return release(manifest -> manifest, actions);
    }

    @Test
    void aReleaseThatWasNotSeenInFullLaundersNothing() {
        release();
        release(Recordings.connect("203.0.113.7"));
        Diff unseen =
                release(manifest -> manifest.withCoverage(manifest.coverage().withGap("cut off")));
        release(Recordings.connect("203.0.113.7"));

        assertThat(unseen.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(release(Recordings.connect("203.0.113.7")).flagged())
                .extracting(Finding::since)
                .containsExactly("1.0.1");
        assertThat(release().verdict()).isEqualTo(Verdict.CHANGED);
    }

    @Test
    void addingAndDroppingAnotherProgramKeepsTheFirstFlagged() {
        release();
        release(Recordings.run("curl"));
        release(Recordings.run("curl"), Recordings.run("wget"));

        assertThat(release(Recordings.run("curl")).flagged())
                .extracting(Finding::summary)
                .containsExactly("Runs curl");
    }

    private Manifest at(String version, boolean bad) {
        Manifest manifest = Recordings.manifest(
                Npm.name("name").at(version),
                Recordings.NO_ORIGIN,
                bad ? new KernelEvent.Action[] {Recordings.connect("203.0.113.7")} : new KernelEvent.Action[0]);
        manifests.put(manifest.id(), manifest);
        return manifest;
    }

    @Test
    void aCleanBackportClearsNoLaterRelease() {
        pass(null, at("1.0.15", false));
        pass(at("1.0.15", false), at("1.0.16", true));
        pass(at("1.0.16", true), at("1.0.17", false));

        assertThat(pass(at("1.0.16", true), at("1.1.0", true)).flagged())
                .extracting(Finding::since)
                .containsExactly("1.0.16");
    }

    @Test
    void aBaselineThatWasNeverAssessedIsNotTrusted() {
        pass(null, at("1.0.0", false));

        assertThat(pass(at("2.0.0", true), at("2.0.1", true)).flagged())
                .extracting(Finding::since)
                .containsExactly("2.0.0");
    }

    @Test
    void prereleasesCarryFindingsToo() {
        pass(null, at("1.0.0-beta.1", false));
        pass(at("1.0.0-beta.1", false), at("1.0.0-beta.2", true));

        assertThat(pass(at("1.0.0-beta.2", true), at("1.0.0-beta.3", true)).verdict())
                .isEqualTo(Verdict.REVIEW);
    }
}
