package dev.rugwatch.pipeline;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Streams;
import dev.rugwatch.ecosystem.npm.Npm;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.finding.Acknowledgement;
import dev.rugwatch.finding.Diff;
import dev.rugwatch.finding.Finding;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.store.Assessment;
import dev.rugwatch.store.ScanResult;
import dev.rugwatch.testing.PaperScans;
import dev.rugwatch.testing.Seeded;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What may be shown of a package's releases, over random histories. */
class JudgeTest {
    private static final PackageName NAME = Npm.name("name");
    private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");

    private static List<Assessment> judge(
            List<ScanResult> scans, Predicate<Finding> held, List<Acknowledgement> acknowledgements) {
        Map<String, Manifest> manifests =
                scans.stream().collect(toMap(scan -> scan.after().id(), ScanResult::after));
        Judge judge = new Judge(
                manifests::get,
                Duration.ofDays(90),
                acknowledgements,
                NOW,
                alert -> held.test(alert) ? Instant.MAX : Instant.EPOCH);
        return scans.stream()
                .map(scan -> judge.assess(
                        new Assessment(
                                new Assessment.Scans(
                                        scan.diff(),
                                        scan.before() == null
                                                ? null
                                                : scan.before().id(),
                                        scan.after().id(),
                                        scan.after().id(),
                                        null,
                                        NOW,
                                        true,
                                        List.of()),
                                scan.diff(),
                                false,
                                null,
                                false,
                                Assessment.Told.NOTHING),
                        false))
                .toList();
    }

    private static List<ScanResult> history(List<String> versions) {
        return IntStream.range(0, versions.size())
                .mapToObj(index -> PaperScans.compare(
                        index == 0 ? null : NAME.at(versions.get(index - 1)), NAME.at(versions.get(index))))
                .toList();
    }

    @Test
    void nothingThatOnlyHeldReleasesHaveIsShownAndNoFindingIsLostToThat() {
        Set<String> secrets = new HashSet<>();
        Seeded.forAll(150, any -> {
            List<String> versions = new ArrayList<>(List.of(PaperScans.next(any, "", 0)));
            IntStream.range(1, 8).forEach(patch -> versions.add(PaperScans.next(any, versions.getLast(), patch)));
            List<ScanResult> scans = history(versions);
            List<Finding> flagged = scans.stream()
                    .flatMap(scan -> scan.diff().flagged().stream())
                    .toList();
            Set<String> published = flagged.stream()
                    .filter(_ -> any.number(0, 3) == 0)
                    .map(Finding::id)
                    .collect(toSet());
            List<Acknowledgement> given = flagged.stream()
                    .filter(_ -> any.number(0, 5) == 0)
                    .map(finding -> new Acknowledgement(NAME, finding.id(), "expected", null, null))
                    .toList();

            List<Assessment> all = judge(scans, alert -> !published.contains(alert.id()), given);
            List<Assessment> open = judge(scans, _ -> false, given);

            List<Assessment> shown =
                    all.stream().filter(release -> !release.held()).toList();
            Set<String> secret = new HashSet<>(marks(all));
            secret.removeAll(marks(shown));
            secrets.addAll(secret);
            assertThat(Json.write(shown.stream().map(Assessment::effective).toList()))
                    .as("%s", versions)
                    .doesNotContain(
                            Stream.concat(Stream.of("\0"), secret.stream()).toArray(String[]::new));
            Streams.forEachPair(
                    all.stream(),
                    open.stream(),
                    (release, inTheOpen) -> assertThat(
                                    release.effective().verdict().quiet()
                                            && !inTheOpen.effective().verdict().quiet())
                            .as("%s is quiet only while others are held, in %s", release.release(), versions)
                            .isFalse());
        });
        assertThat(secrets).hasSizeGreaterThan(20);
    }

    private static List<String> marks(List<Assessment> releases) {
        return releases.stream()
                .flatMap(release -> PaperScans.lines(release.release().version()).stream())
                .map(line -> PaperScans.mark(NAME, line))
                .toList();
    }

    @Test
    void aFindingBesideTheLineThatWasRemovedKeepsItsPlaceAndLosesItsHunk() {
        Diff mended = judge(history(List.of("1.0.0", "1.0.1+steals", "1.0.2+calls")), _ -> true, List.of())
                .getLast()
                .effective();

        assertThat(mended.from()).isEqualTo(NAME.at("1.0.0"));
        assertThat(mended.flagged())
                .map(Finding::cause)
                .containsExactly(new Finding.Cause("index.js:1", null, "index.js", 1, null));
    }
}
