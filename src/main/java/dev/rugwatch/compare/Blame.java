package dev.rugwatch.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import dev.rugwatch.fact.Dependency;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.finding.Diff;
import dev.rugwatch.finding.Finding;
import dev.rugwatch.finding.Level;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.registry.ArchiveCache;
import dev.rugwatch.registry.Archives;
import dev.rugwatch.registry.Integrity;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the line, in the package or a dependency, where what a finding is about first appears. */
public final class Blame {
    private static final Pattern NOT_CODE = Pattern.compile(
            "(?i).*\\.(md|markdown|map|d\\.[cm]?ts|png|jpe?g|gif|svg|woff2?)|(.*/)?(licen[cs]e|changelog|readme|third.party)[^/]*|(.*/)?(METADATA|RECORD|PKG-INFO)");
    private static final int MOST_FILES_KEPT = 300;
    private static final long MOST_CHARACTERS_KEPT = 64L << 20;

    /** One package's archives on both sides. `dependency` is null for the package itself. */
    private record Source(
            @Nullable String dependency,
            Path archive,
            @Nullable Path earlier) {}

    /** A file that holds some clue. */
    private record Suspect(Source source, String file, String text, String earlier) {}

    private final ArchiveCache archives;

    public Blame(ArchiveCache archives) {
        this.archives = archives;
    }

    public Diff explain(Diff diff, @Nullable Manifest before, Manifest after) {
        List<Finding> open = diff.findings().stream()
                .filter(finding -> finding.level().atLeast(Level.REVIEW) && finding.cause() == null)
                .toList();
        if (open.isEmpty()) {
            return diff;
        }
        Set<String> spellings = open.stream()
                .flatMap(finding -> finding.clues().stream())
                .distinct()
                .limit(200)
                .flatMap(Blame::spellings)
                .collect(toSet());
        List<Source> sources = sources(before, after, open.stream().anyMatch(Finding::standing));
        List<Suspect> suspects = suspects(sources, spellings);
        return diff.withFindings(diff.findings().stream()
                .map(finding -> !open.contains(finding)
                        ? finding
                        : finding.withCause(locate(finding, suspects)
                                .orElseGet(() ->
                                        new Finding.Cause(whyNotFound(finding, sources), null, null, null, null))))
                .toList());
    }

    private static String whyNotFound(Finding finding, List<Source> sources) {
        if (sources.stream().noneMatch(source -> source.dependency() == null)) {
            return "not found: the package's archive is not at hand";
        }
        return finding.clues().isEmpty()
                ? "not found: this finding has no text to look for"
                : "not found: no changed code holds " + finding.clues().getFirst()
                        + "; it may be put together at run time";
    }

    private static Stream<String> spellings(String clue) {
        byte[] bytes = clue.getBytes(UTF_8);
        // A short name would match inside other words.
        if (clue.length() < 6) {
            return clue.matches("\\w+")
                    ? Stream.of("\"", "'", "`").flatMap(quote -> Stream.of(quote + clue + quote, quote + clue + " "))
                    : Stream.of(clue);
        }
        String base64 = Base64.getEncoder().encodeToString(Arrays.copyOf(bytes, bytes.length / 3 * 3));
        return Stream.of(
                clue,
                base64,
                HexFormat.of().formatHex(bytes),
                new StringBuilder(clue).reverse().toString());
    }

    /** The package first, then the dependencies that changed, then the others if a finding may be old. */
    private List<Source> sources(@Nullable Manifest before, Manifest after, boolean includeUnchanged) {
        List<Source> sources = new ArrayList<>();
        archiveOf(after)
                .ifPresent(archive -> sources.add(new Source(
                        null,
                        archive,
                        Optional.ofNullable(before).flatMap(this::archiveOf).orElse(null))));
        List<Dependency> earlier = before == null ? List.of() : before.dependencies();
        Set<String> known = earlier.stream().map(Dependency::integrity).collect(toSet());
        after.dependencies().stream()
                .filter(dependency -> includeUnchanged || !known.contains(dependency.integrity()))
                .sorted(Comparator.comparing(dependency -> known.contains(dependency.integrity())))
                .forEach(dependency -> archiveOf(dependency)
                        .ifPresent(archive -> sources.add(new Source(
                                dependency.name() + "@" + dependency.version(),
                                archive,
                                earlier.stream()
                                        .filter(other -> other.name().equals(dependency.name()))
                                        .flatMap(other -> archiveOf(other).stream())
                                        .findFirst()
                                        .orElse(null)))));
        return sources;
    }

    private Optional<Path> archiveOf(Manifest manifest) {
        return Integrity.ofDigest(manifest.artifactDigest()).flatMap(archives::find);
    }

    private Optional<Path> archiveOf(Dependency dependency) {
        return Integrity.parse(dependency.integrity()).flatMap(archives::find);
    }

    private static List<Suspect> suspects(List<Source> sources, Set<String> spellings) {
        List<Suspect> suspects = new ArrayList<>();
        AtomicLong characters = new AtomicLong();
        for (Source source : sources) {
            Map<String, String> texts = new TreeMap<>();
            Map<String, String> earlier = new HashMap<>();
            read(
                    source.archive(),
                    file -> !NOT_CODE.matcher(file).matches()
                            && suspects.size() + texts.size() < MOST_FILES_KEPT
                            && characters.get() < MOST_CHARACTERS_KEPT,
                    (file, text) -> {
                        if (text.indexOf('\0') < 0 && spellings.stream().anyMatch(text::contains)) {
                            characters.addAndGet(text.length());
                            texts.put(file, text);
                        }
                    });
            if (source.earlier() != null && !texts.isEmpty()) {
                read(source.earlier(), texts::containsKey, earlier::put);
            }
            texts.forEach(
                    (file, text) -> suspects.add(new Suspect(source, file, text, earlier.getOrDefault(file, ""))));
        }
        return suspects;
    }

    private static void read(Path archive, Predicate<String> wanted, BiConsumer<String, String> action) {
        try {
            Archives.forEachFile(archive, wanted, (file, bytes) -> action.accept(file, new String(bytes, UTF_8)));
        } catch (IOException e) {
            // The finding stands without its cause, and says that none was found.
        }
    }

    private static Optional<Finding.Cause> locate(Finding finding, List<Suspect> suspects) {
        return finding.clues().stream()
                .flatMap(Blame::spellings)
                .flatMap(clue -> suspects.stream()
                        .filter(suspect -> suspect.text().contains(clue))
                        // A file that had the clue before is the weaker lead.
                        .sorted(Comparator.comparing(suspect ->
                                !finding.standing() && suspect.earlier().contains(clue)))
                        .flatMap(suspect -> lineIn(suspect, clue, finding.standing()).stream()))
                .findFirst();
    }

    private static Optional<Finding.Cause> lineIn(Suspect suspect, String clue, boolean mayBeOld) {
        List<String> lines = suspect.text().lines().toList();
        List<String> earlier = suspect.earlier().lines().toList();
        Set<String> old = mayBeOld ? Set.of() : new HashSet<>(earlier);
        return IntStream.range(0, lines.size())
                .filter(index -> lines.get(index).contains(clue) && !old.contains(lines.get(index)))
                .boxed()
                .findFirst()
                .map(index -> {
                    // A bundled dependency is in the package's own archive.
                    Matcher bundled = Pattern.compile(".*node_modules/((?:@[^/]+/)?[^/]+)/(.+)")
                            .matcher(suspect.file());
                    String dependency = bundled.matches()
                            ? bundled.group(1)
                            : suspect.source().dependency();
                    String file = PlainText.storable(bundled.matches() ? bundled.group(2) : suspect.file());
                    return new Finding.Cause(
                            file + ":" + (index + 1) + (dependency == null ? "" : " in the dependency " + dependency),
                            dependency,
                            file,
                            index + 1,
                            Hunks.around(earlier, lines, index, clue));
                });
    }
}
