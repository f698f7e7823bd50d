package dev.rugwatch.testing;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import dev.rugwatch.diff.Differ;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.finding.Basis;
import dev.rugwatch.finding.CodeSummary;
import dev.rugwatch.finding.Diff;
import dev.rugwatch.finding.Finding;
import dev.rugwatch.finding.Level;
import dev.rugwatch.finding.Scope;
import dev.rugwatch.model.Digests;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.recording.KernelEvent;
import dev.rugwatch.store.ScanResult;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Scans on paper, in which the words after a version's plus sign are its lines of code, as in `1.0.1+calls1.steals2`.
 * Each line names a {@link #mark} that nothing else has, and the diff quotes it wherever a real one would.
 *
 * <ul>
 *   <li>`steals…` is an observed alert, and `calls…` an observed review;
 *   <li>`hides…` is a forced alert, and `waits…` a review that was read;
 *   <li>`packs…` could not be read.
 * </ul>
 */
public final class PaperScans {
    public static final List<String> KINDS = List.of("steals", "calls", "hides", "waits", "packs");

    private PaperScans() {}

    public static List<String> lines(String version) {
        return Splitter.onPattern("[+.]")
                .splitToStream(version)
                .filter(word -> KINDS.stream().anyMatch(word::startsWith))
                .toList();
    }

    /** A line's version is public, so its text is something else. It is as long as an anchor, and stands for that too. */
    public static String mark(PackageName name, String line) {
        return Digests.sha256(name + line).substring(0, 10);
    }

    private static List<String> marks(PackageRef release, String kind) {
        return release == null
                ? List.of()
                : lines(release.version()).stream()
                        .filter(line -> line.startsWith(kind))
                        .map(line -> mark(release.name(), line))
                        .toList();
    }

    public static Manifest manifest(PackageRef release) {
        return Recordings.adding(
                Recordings.manifest(
                        release,
                        Recordings.NO_ORIGIN,
                        marks(release, "steals").stream()
                                .map(mark -> Recordings.write("/home/someone/.claude/" + mark))
                                .toArray(KernelEvent.Action[]::new)),
                marks(release, "calls").stream()
                        .map(mark -> Recordings.contacts(mark + ".example"))
                        .toList());
    }

    /** @param from null for a first version */
    public static ScanResult compare(PackageRef from, PackageRef to) {
        Manifest before = from == null ? null : manifest(from);
        Manifest after = manifest(to);
        List<String> old = marks(from, "");
        List<String> now = marks(to, "");
        List<String> gone = old.stream().filter(mark -> !now.contains(mark)).toList();
        Function<String, Stream<String>> added =
                kind -> marks(to, kind).stream().filter(mark -> !old.contains(mark));
        Finding.Cause cause = new Finding.Cause(
                "index.js:1",
                null,
                "index.js",
                1,
                Stream.concat(gone.stream().map("-"::concat), now.stream().map("+"::concat))
                        .collect(joining("\n")));
        Diff observed = Differ.compare(before, after);
        Diff diff = observed.withFindings(observed.findings().stream()
                        .map(finding -> finding.level().atLeast(Level.REVIEW) ? finding.withCause(cause) : finding)
                        .toList())
                .plus(added.apply("hides")
                        .map(mark -> unseen("bait-leak", Level.ALERT, Basis.FORCED, mark, now))
                        .toList())
                .plus(added.apply("waits")
                        .map(mark -> unseen("new-chain", Level.REVIEW, Basis.READ, mark, now))
                        .toList());
        List<CodeSummary.File> removed = gone.stream()
                .map(mark -> new CodeSummary.File(
                        null,
                        mark + ".js",
                        null,
                        CodeSummary.Change.REMOVED,
                        null,
                        CodeSummary.News.NONE,
                        0,
                        List.of()))
                .toList();
        return new ScanResult(
                before,
                after,
                diff.withCode(new CodeSummary(
                        0,
                        0,
                        0,
                        0,
                        removed.size(),
                        removed,
                        List.of(),
                        added.apply("packs")
                                .map(mark -> new CodeSummary.Doubt(mark + " was not read, among " + now, List.of(mark)))
                                .toList(),
                        gone)));
    }

    /** As in a bundle, its evidence is a line that has all the others in it. */
    private static Finding unseen(String rule, Level level, Basis basis, String mark, List<String> all) {
        return new Finding(
                Scope.idOf(rule, mark),
                null,
                null,
                rule,
                level,
                false,
                null,
                "New code uses " + mark,
                null,
                null,
                List.of(String.join(";", all)),
                List.of(),
                new Finding.Cause("index.js:1", null, "index.js", 1, "+" + all),
                null,
                "",
                basis,
                null,
                List.of(mark));
    }

    /** The next version, with some lines of this one gone and some new. */
    public static String next(Seeded any, String version, int patch) {
        List<String> kept = new ArrayList<>(
                lines(version).stream().filter(_ -> any.number(0, 2) > 0).toList());
        any.shuffled(KINDS).stream().limit(any.number(0, 2)).forEach(kind -> kept.add(kind + patch));
        return "1.0." + patch + (kept.isEmpty() ? "" : "+" + String.join(".", kept));
    }
}
