package dev.rugwatch.diff.code;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.rugwatch.code.CodeChanges;
import dev.rugwatch.code.FileKind;
import dev.rugwatch.code.Mark;
import dev.rugwatch.code.PackageCode;
import dev.rugwatch.code.Part;
import dev.rugwatch.code.Program;
import dev.rugwatch.code.Reading;
import dev.rugwatch.code.SourceFile;
import dev.rugwatch.finding.CodeSummary;
import dev.rugwatch.model.PlainText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells a reviewer which files and functions changed, and what those that did not run name. */
final class CodeSummaries {
    private static final int MOST_FILES = 40;
    private static final int MOST_FUNCTIONS_OF_A_FILE = 25;
    private static final int MOST_OF_A_KIND = 12;
    private static final int LONGEST_TEXT = 500;
    private static final int MOST_GONE = 1_000;
    private static final int MOST_SCRIPTS_SEARCHED = 50;
    private static final Pattern HOST =
            Pattern.compile("(?i)\\b(?:https?|wss?)://([a-z0-9-]{1,63}(?:\\.[a-z0-9-]{1,63}){1,8})");
    private static final Pattern PATH = Pattern.compile(
            "(?:~|\\$HOME)/[\\w./-]{2,100}|(?<![\\w.])\\.[a-z][\\w-]{1,30}/[\\w./-]{1,100}|(?<![\\w/])/(?:etc|Library)/[\\w./-]{2,100}");

    private final CodeChanges changes;
    private final Set<Part> forced;
    private final boolean firstVersion;
    private final Map<SourceFile, Map<Part, List<Part>>> functions;
    private final List<CodeSummary.Doubt> doubts = new ArrayList<>();
    private final List<CodeSummary.Function> all = new ArrayList<>();
    private int scriptsSearched;

    CodeSummaries(CodeChanges changes, List<ForcedRun> runs, boolean firstVersion) {
        this.changes = changes;
        this.firstVersion = firstVersion;
        forced = runs.stream()
                .flatMap(run -> run.entered().stream())
                .map(target -> target.part().owner())
                .collect(toSet());
        functions = changes.after().parts().stream()
                .filter(part -> changes.isNew(part.owner()))
                .collect(groupingBy(Part::file, groupingBy(Part::owner, LinkedHashMap::new, toList())));
    }

    /** @param complete whether every archive was at hand; if not, nothing is known to be gone */
    CodeSummary of(List<String> notes, boolean complete) {
        Map<String, SourceFile> earlier = new HashMap<>();
        changes.before()
                .packages()
                .forEach(read ->
                        read.code().files().forEach(file -> earlier.put(placeOf(read.code(), file.path()), file)));
        Set<String> present = new HashSet<>();
        List<CodeSummary.File> files = new ArrayList<>();
        for (Program.Read read : changes.after().packages()) {
            for (SourceFile file : read.differingFiles()) {
                String place = placeOf(read.code(), file.path());
                present.add(place);
                files.add(describe(read, file, earlier.get(place)));
            }
        }
        for (Program.Read read : changes.before().packages()) {
            read.differingFiles().stream()
                    .filter(file -> !present.contains(placeOf(read.code(), file.path())))
                    .forEach(file -> files.add(file(
                            read.code(), file, CodeSummary.Change.REMOVED, null, CodeSummary.News.NONE, List.of())));
        }
        return new CodeSummary(
                all.size(),
                count(function -> function.state() == CodeSummary.State.RAN
                                || function.state() == CodeSummary.State.PARTLY_RAN)
                        + ranAndForced(),
                count(function -> function.state() == CodeSummary.State.FORCED),
                (int) files.stream().filter(file -> file.unread() != null).count(),
                files.size(),
                files.stream()
                        .sorted(Comparator.comparing((CodeSummary.File file) -> file.dependency() != null)
                                .thenComparingInt(file -> -weight(file)))
                        .limit(MOST_FILES)
                        .toList(),
                notes,
                folded(doubts),
                changes.gone().limit(complete ? MOST_GONE : 0).toList());
    }

    /** No anchor is dropped, or a later release could clear the rest by removing those that were listed. */
    private static List<CodeSummary.Doubt> folded(List<CodeSummary.Doubt> doubts) {
        if (doubts.size() <= MOST_OF_A_KIND) {
            return doubts;
        }
        List<CodeSummary.Doubt> rest = doubts.subList(MOST_OF_A_KIND - 1, doubts.size());
        return Stream.concat(
                        doubts.stream().limit(MOST_OF_A_KIND - 1),
                        Stream.of(new CodeSummary.Doubt(
                                rest.size() + " more files were not read",
                                rest.stream()
                                        .flatMap(doubt -> doubt.anchors().stream())
                                        .toList())))
                .toList();
    }

    private int ranAndForced() {
        return (int) forced.stream()
                .filter(owner -> changes.isNew(owner) && changes.ran(owner))
                .count();
    }

    private int count(Predicate<CodeSummary.Function> wanted) {
        return (int) all.stream().filter(wanted).count();
    }

    private static String placeOf(PackageCode code, String path) {
        return code.system() + " " + code.installedPath().apply(path);
    }

    private static int weight(CodeSummary.File file) {
        return (file.unread() == null ? 0 : 1_000)
                + weight(file.news())
                + file.functions().stream()
                        .mapToInt(function -> 1 + weight(function.news()))
                        .sum();
    }

    private static int weight(CodeSummary.News news) {
        return 20
                        * (news.hosts().size()
                                + news.recipients().size()
                                + news.programs().size()
                                + news.tools().size())
                + 5 * (news.paths().size() + news.variables().size())
                + 2 * news.texts().size();
    }

    private CodeSummary.File describe(Program.Read read, SourceFile file, @Nullable SourceFile earlier) {
        String unread = switch (file.kind()) {
            case BINARY -> "it is compiled";
            case SCRIPT -> "it is a shell script";
            case JAVASCRIPT, TYPESCRIPT, PYTHON, DATA, DOCUMENT ->
                read.problemWith(file).orElse(null);
        };
        boolean compiled = file.kind() == FileKind.BINARY || file.kind() == FileKind.SCRIPT;
        // A package can call any folder of its own a bundled dependency, so that excuses only what is never read.
        boolean counts = !compiled
                || (!firstVersion && file.bundledIn().isEmpty() && (file.kind() == FileKind.BINARY || isNamed(file)));
        if (unread != null && read.code().dependency() == null && counts) {
            doubts.add(new CodeSummary.Doubt(
                    PlainText.storable(file.path() + " was not read: " + unread), List.of(CodeChanges.anchorOf(file))));
        }
        List<CodeSummary.Function> changed = functions.getOrDefault(file, Map.of()).entrySet().stream()
                .map(function -> describe(function.getKey(), function.getValue()))
                .toList();
        all.addAll(changed);
        String old = earlier == null ? "" : earlier.text();
        CodeSummary.News news = unread == null
                ? CodeSummary.News.NONE
                : new CodeSummary.News(
                        newIn(file.text(), old, HOST),
                        List.of(),
                        List.of(),
                        newIn(file.text(), old, PATH),
                        List.of(),
                        List.of(),
                        List.of());
        return file(
                read.code(),
                file,
                earlier == null ? CodeSummary.Change.ADDED : CodeSummary.Change.CHANGED,
                unread,
                news,
                changed);
    }

    /** A shell script that the package's code or settings never name is its developers' own. */
    private boolean isNamed(SourceFile script) {
        String name = script.path().substring(script.path().lastIndexOf('/') + 1);
        return scriptsSearched++ >= MOST_SCRIPTS_SEARCHED
                || changes.after().packages().stream()
                        .filter(read -> read.code().dependency() == null)
                        .flatMap(read -> read.code().files().stream())
                        .anyMatch(file -> file.kind().parsed()
                                && !file.forDevelopers()
                                && file.text().contains(name))
                || !script.forDevelopers();
    }

    private static CodeSummary.File file(
            PackageCode code,
            SourceFile file,
            CodeSummary.Change change,
            @Nullable String unread,
            CodeSummary.News news,
            List<CodeSummary.Function> changed) {
        String dependency = file.bundledIn().orElse(code.dependency());
        return new CodeSummary.File(
                dependency == null ? null : PlainText.storable(dependency),
                PlainText.storable(file.pathInItsPackage()),
                code.system().isEmpty() ? null : code.system(),
                change,
                unread == null ? null : PlainText.storable(unread),
                news,
                changed.size(),
                changed.stream()
                        .filter(function -> dependency == null
                                || weight(function.news())
                                        > 2 * function.news().texts().size())
                        .sorted(Comparator.comparingInt((CodeSummary.Function function) -> -weight(function.news()))
                                .thenComparing(CodeSummary.Function::state))
                        .limit(MOST_FUNCTIONS_OF_A_FILE)
                        .sorted(Comparator.comparingInt(CodeSummary.Function::line))
                        .toList());
    }

    private static List<String> newIn(String text, String earlier, Pattern pattern) {
        Function<String, Stream<String>> found =
                source -> pattern.matcher(source).results().map(match -> match.group(match.groupCount()));
        Set<String> known = found.apply(earlier).collect(toSet());
        return found.apply(text)
                .filter(name -> !known.contains(name))
                .distinct()
                .limit(MOST_OF_A_KIND)
                .toList();
    }

    /** @param parts the function and its arms */
    private CodeSummary.Function describe(Part function, List<Part> parts) {
        List<Part> unrun = parts.stream().filter(part -> !changes.ran(part)).toList();
        CodeSummary.State state = forced.contains(function)
                ? CodeSummary.State.FORCED
                : !changes.ran(function)
                        ? CodeSummary.State.NOT_RUN
                        : unrun.stream().anyMatch(changes::isNew)
                                ? CodeSummary.State.PARTLY_RAN
                                : CodeSummary.State.RAN;
        List<Mark> marks =
                unrun.stream().flatMap(part -> changes.newMarks(part).stream()).toList();
        CodeSummary.News news = new CodeSummary.News(
                values(marks, mark -> mark.kind() == Mark.Kind.HOST),
                values(marks, mark -> mark.kind() == Mark.Kind.ADDRESS || mark.namesRecipient()),
                values(marks, mark -> mark.kind() == Mark.Kind.PROGRAM),
                values(marks, mark -> mark.kind() == Mark.Kind.PATH || mark.kind() == Mark.Kind.WRITTEN),
                values(marks, mark -> mark.kind() == Mark.Kind.VARIABLE),
                values(marks, mark -> mark.kind() == Mark.Kind.TOOL),
                values(marks, mark -> mark.kind() == Mark.Kind.TEXT));
        return new CodeSummary.Function(
                function.is(Reading.Kind.MODULE)
                        ? "top level"
                        : PlainText.storable(function.block().name()),
                function.file().lineAt(function.block().at()),
                state,
                news);
    }

    private static List<String> values(List<Mark> marks, Predicate<Mark> wanted) {
        return marks.stream()
                .filter(wanted)
                .map(mark -> PlainText.storable(
                        PlainText.head(mark.kind() == Mark.Kind.PROGRAM ? mark.detail() : mark.value(), LONGEST_TEXT)
                                .replaceAll("\\s+", " ")))
                .distinct()
                .limit(MOST_OF_A_KIND)
                .toList();
    }
}
