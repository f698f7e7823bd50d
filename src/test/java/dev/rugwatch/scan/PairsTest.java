package dev.rugwatch.scan;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.diff.Differ;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.fact.Phase;
import dev.rugwatch.finding.Diff;
import dev.rugwatch.finding.Finding;
import dev.rugwatch.finding.Verdict;
import dev.rugwatch.model.Json;
import dev.rugwatch.testing.Contract;
import dev.rugwatch.testing.Lab;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Every rule on every pair, in the real sandbox. `-Dpairs=REGEX` chooses some. */
class PairsTest {
    private static final ExecutorService TWO_AT_A_TIME = Executors.newFixedThreadPool(2);

    @AfterAll
    static void stop() {
        TWO_AT_A_TIME.shutdownNow();
    }

    @TestFactory
    Stream<DynamicTest> eachPairGetsItsLevelWithTheRightEvidence() throws IOException {
        Lab.scanner();
        Map<String, Future<Manifest>> baselines = new HashMap<>();
        List<DynamicTest> tests = new ArrayList<>();
        for (Pair pair : Pair.all()) {
            if (pair.name().matches(System.getProperty("pairs", ".*"))) {
                Future<Manifest> before = baselines.computeIfAbsent(
                        pair.python() + pair.oldScript(), _ -> TWO_AT_A_TIME.submit(() -> Lab.scan(pair.before())));
                Future<Manifest> after = TWO_AT_A_TIME.submit(() -> Lab.scan(pair.after()));
                tests.add(DynamicTest.dynamicTest(pair.name(), () -> check(pair, before.get(), after.get())));
            }
        }
        return tests.stream();
    }

    private static void check(Pair pair, Manifest before, Manifest after) {
        Diff diff = new Blame(Lab.scanner().archives()).explain(Differ.compare(before, after), before, after);
        List<Finding> named = diff.findings().stream()
                .filter(finding -> pair.rules().contains(finding.rule()))
                .toList();
        String evidence =
                named.stream().flatMap(finding -> finding.evidence().stream()).collect(joining("\n"));
        Optional<Finding> main = named.stream()
                .filter(finding -> finding.rule().equals(pair.rules().getFirst()))
                .findFirst();
        SoftAssertions softly = new SoftAssertions();

        softly.assertThat(diff.verdict()).isEqualTo(pair.verdict());
        softly.assertThat(named.stream().map(Finding::rule)).containsAll(pair.rules());
        pair.expected("evidence").forEach(text -> softly.assertThat(evidence).contains(text));
        pair.expected("tool")
                .forEach(tool -> softly.assertThat(main.map(Finding::tool)).contains(tool));
        pair.expected("phase")
                .forEach(phase -> softly.assertThat(main.map(Finding::phase).map(Phase::label))
                        .contains(phase));
        pair.expected("cause")
                .forEach(cause -> softly.assertThat(main.map(Finding::cause)
                                .map(found ->
                                        found.file() + (found.dependency() == null ? "" : " in " + found.dependency())))
                        .contains(cause));
        softly.assertThat(Json.canonical(after))
                .doesNotContain(Lab.WITH_KEY.environment().values());

        Diff itself = Differ.compare(after, after);
        softly.assertThat(itself.findings()).allMatch(Finding::standing);
        if (pair.harmless()) {
            softly.assertThat(itself.verdict()).isEqualTo(Verdict.UNCHANGED);
        }
        assertThat(softly.errorsCollected().stream()
                        .map(error ->
                                error.getMessage().strip().lines().limit(8).collect(joining(" "))))
                .withFailMessage(() -> pair.name() + ": "
                        + softly.errorsCollected().getFirst().getMessage().strip() + "\n" + describe(diff))
                .isEmpty();
        Contract.assertValid("manifest", after);
        Contract.assertValid("diff", diff);
    }

    private static String describe(Diff diff) {
        return diff.coverage().doubts() + "\n"
                + diff.findings().stream()
                        .map(finding -> finding.level() + " " + finding.rule() + " " + finding.evidence())
                        .collect(joining("\n"));
    }

    @Test
    void everyRuleHasAPairAndASectionInTheManual() throws IOException {
        List<String> withPairs =
                Pair.all().stream().flatMap(pair -> pair.rules().stream()).toList();
        // These two are tested on recorded events: no test may dial a metadata address, and a tarball has no publisher.
        assertThat(Differ.ruleIds())
                .filteredOn(rule -> !withPairs.contains(rule))
                .containsExactlyInAnyOrder("cloud-metadata", "publisher");
        assertThat(Lab.read(Path.of("docs/rules.md")))
                .contains(Differ.ruleIds().stream()
                        .map(rule -> "### " + rule + "\n")
                        .toList());
    }

    @Test
    void everyAlertRuleHasAPythonPair() throws IOException {
        String manual = Lab.read(Path.of("docs/rules.md"));
        List<String> withPairs = Pair.all().stream()
                .filter(pair -> pair.python() && pair.verdict() == Verdict.ALERT)
                .flatMap(pair -> pair.rules().stream())
                .toList();

        assertThat(Differ.ruleIds())
                .filteredOn(rule ->
                        manual.indexOf("### " + rule + "\n") < manual.indexOf("## Review") && !withPairs.contains(rule))
                .containsExactly("cloud-metadata");
    }
}
