package dev.rugwatch.extract;

import static dev.rugwatch.testing.Seeded.forAll;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.diff.Differ;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.finding.Diff;
import dev.rugwatch.finding.Finding;
import dev.rugwatch.finding.Verdict;
import dev.rugwatch.model.Json;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ManifestPropertiesTest {
    @Test
    void aManifestAgainstItselfShowsOnlyStandingFindingsAndDoubts() {
        Set<Verdict> reached = new HashSet<>();
        forAll(60, any -> {
            Manifest whole = Script.manifest(Script.SOMEONE, AnyScript.lines(any));
            boolean doubted = any.number(0, 3) == 0;
            Manifest manifest = doubted ? whole.withCoverage(whole.coverage().withGap("a gap")) : whole;
            List<Finding> standing = Differ.compare(null, manifest).findings();

            Diff diff = Differ.compare(manifest, manifest);

            assertThat(diff.findings())
                    .map(Finding::id)
                    .isEqualTo(standing.stream().map(Finding::id).toList());
            if (standing.isEmpty()) {
                assertThat(diff.verdict()).isEqualTo(doubted ? Verdict.INCONCLUSIVE : Verdict.UNCHANGED);
            }
            reached.add(diff.verdict());
        });
        assertThat(reached).contains(Verdict.UNCHANGED, Verdict.INCONCLUSIVE);
    }

    @Test
    void aManifestSurvivesJson() {
        forAll(40, any -> {
            Manifest manifest = Script.manifest(Script.SOMEONE, AnyScript.lines(any));

            Manifest read = Json.read(Json.canonical(manifest), Manifest.class);

            assertThat(read).isEqualTo(manifest);
            assertThat(Json.digest(read.behavior())).isEqualTo(manifest.behaviorDigest());
        });
    }
}
