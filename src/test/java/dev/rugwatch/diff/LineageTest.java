package dev.rugwatch.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.model.Diff;
import dev.rugwatch.model.Finding;
import dev.rugwatch.model.KernelEvent;
import dev.rugwatch.model.Manifest;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.Verdict;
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
        Manifest manifest = change.apply(Recordings.manifest(
                PackageName.npm("name").at("1.0." + manifests.size()), Recordings.NO_ORIGIN, actions));
        manifests.put(manifest.id(), manifest);
        Diff effective = lineage.carry(Differ.compare(previous, manifest), manifest.id());
        lineage.pass(effective, effective.verdict().quiet(), previous == null ? null : previous.id(), manifest.id());
        previous = manifest;
        return effective;
    }

    private Diff release(KernelEvent.Action... actions) {
        return release(manifest -> manifest, actions);
    }

    @Test
    void aReleaseThatWasNotSeenInFullLaundersNothing() {
        release();
        release(Recordings.connect("203.0.113.7"));
        Diff unseen = release(manifest -> manifest.with(
                manifest.behavior(),
                manifest.unstable(),
                manifest.evidence(),
                manifest.coverage().withGap("cut off"),
                1));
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
}
