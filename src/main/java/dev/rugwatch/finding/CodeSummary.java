package dev.rugwatch.finding;

import dev.rugwatch.model.Labelled;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How the code of two releases differs, and how much of that was seen.
 *
 * @param changedFunctions new or changed ones; the top level of a file counts as one
 * @param ran those of them that ran by themselves, as the package's own processes reported
 * @param forced those of them in which code was forced
 * @param unread the files that differ and could not be read
 * @param changedFiles all that differ, of which `files` has the most telling
 * @param gone anchors of the baseline's code that this release lacks
 */
public record CodeSummary(
        int changedFunctions,
        int ran,
        int forced,
        int unread,
        int changedFiles,
        List<File> files,
        List<String> notes,
        List<Doubt> doubts,
        List<String> gone) {
    public static final CodeSummary NONE = new CodeSummary(0, 0, 0, 0, 0, List.of(), List.of(), List.of(), List.of());

    public enum Change implements Labelled {
        ADDED,
        CHANGED,
        REMOVED
    }

    public enum State implements Labelled {
        NOT_RUN,
        FORCED,
        PARTLY_RAN,
        RAN
    }

    /**
     * @param system that installs it, if the sandbox does not
     * @param unread why it could not be read; null if it was, or is no code
     * @param news for an unread file, what its new strings name
     */
    public record File(
            @Nullable String dependency,
            String path,
            @Nullable String system,
            Change change,
            @Nullable String unread,
            News news,
            int changedFunctions,
            List<Function> functions) {
        public String describe() {
            return path + (dependency == null ? "" : " in " + dependency) + (system == null ? "" : ", for " + system)
                    + ": " + change.label()
                    + (unread != null
                            ? ", not read: " + unread
                            : changedFunctions == 0
                                    ? ""
                                    : ", " + changedFunctions + (changedFunctions == 1 ? " function" : " functions"));
        }
    }

    /** @param news what the parts of it that did not run by themselves name, and the baseline did not */
    public record Function(String name, int line, State state, News news) {
        public String describe() {
            return name + ", line " + line + ": " + state.label().replace('-', ' ');
        }
    }

    public record News(
            List<String> hosts,
            List<String> recipients,
            List<String> programs,
            List<String> paths,
            List<String> variables,
            List<String> tools,
            List<String> texts) {
        public static final News NONE =
                new News(List.of(), List.of(), List.of(), List.of(), List.of(), List.of(), List.of());

        public List<String> describe() {
            return Stream.concat(
                            Stream.of(
                                            Map.entry("hosts", hosts),
                                            Map.entry("recipients", recipients),
                                            Map.entry("programs", programs),
                                            Map.entry("paths", paths),
                                            Map.entry("variables", variables),
                                            Map.entry("tools", tools))
                                    .filter(kind -> !kind.getValue().isEmpty())
                                    .map(kind -> "new " + kind.getKey() + ": " + String.join(", ", kind.getValue())),
                            texts.stream().map(text -> "new text: " + text))
                    .toList();
        }
    }

    /**
     * Why the comparison cannot be quiet. Later releases have the same doubt while they have that code.
     *
     * @param anchors empty if it lasts until a tool is exercised
     */
    public record Doubt(String text, List<String> anchors) {}

    public boolean differs() {
        return changedFiles > 0 || !notes.isEmpty();
    }

    /** Whether nothing is left of what these anchors stand for. */
    public boolean lacks(List<String> anchors) {
        return !anchors.isEmpty() && gone.containsAll(anchors);
    }

    public List<String> remaining(List<String> anchors) {
        return anchors.stream().filter(anchor -> !gone.contains(anchor)).toList();
    }

    public CodeSummary withDoubts(List<Doubt> more) {
        return new CodeSummary(
                changedFunctions,
                ran,
                forced,
                unread,
                changedFiles,
                files,
                notes,
                Stream.concat(doubts.stream(), more.stream()).distinct().toList(),
                gone);
    }

    /** With these doubts, and none of the hashes of earlier code. */
    public CodeSummary withOnly(List<Doubt> shown) {
        return new CodeSummary(changedFunctions, ran, forced, unread, changedFiles, files, notes, shown, List.of());
    }

    public String describe() {
        if (changedFiles == 0) {
            return notes.isEmpty() ? "No code differs beyond the version" : "Code may differ, and was not read";
        }
        return "Code differs in " + changedFiles + (changedFiles == 1 ? " file: " : " files: ") + changedFunctions
                + (changedFunctions == 1 ? " function" : " functions") + " changed, " + ran + " ran, " + forced
                + " forced" + (unread == 0 ? "" : "; " + unread + (unread == 1 ? " file" : " files") + " not read");
    }

    /** What every report shows, indented. */
    public List<String> outline() {
        List<String> lines = new ArrayList<>(notes);
        for (File file : files) {
            lines.add(file.describe());
            file.news().describe().forEach(text -> lines.add("  " + text));
            for (Function function : file.functions()) {
                lines.add("  " + function.describe());
                function.news().describe().forEach(text -> lines.add("    " + text));
            }
        }
        if (changedFiles > files.size()) {
            lines.add("and " + (changedFiles - files.size()) + " more files");
        }
        return lines;
    }
}
