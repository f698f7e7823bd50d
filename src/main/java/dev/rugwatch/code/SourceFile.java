package dev.rugwatch.code;

import com.google.common.base.Suppliers;
import dev.rugwatch.model.PlainText;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A file of a package, as far as it is needed. */
public final class SourceFile {
    private static final int WIDTH = 160;
    private static final Pattern BUNDLED = Pattern.compile("(?s)(?:.*/)?node_modules/((?:@[^/]+/)?[^/]+)/(.+)");
    private static final Pattern FOR_DEVELOPERS = Pattern.compile(
            "(?is)(.*/)?(__tests__|tests?|spec|examples?|samples?|demos?|benchmarks?|docs?|scripts|fixtures|evals?|e2e)/.*|.*[._-](test|spec)\\.\\w+|(.*/)?(test[_-][^/]*|conftest\\.py|[^/]*\\.config\\.[cm]?[jt]s)");

    private final String path;
    private final FileKind kind;
    private final String digest;
    private final String text;
    private final Supplier<int[]> lineEnds;

    /**
     * @param digest of its content without the release's version
     * @param text for a binary, its strings; empty if it is not needed
     */
    public SourceFile(String path, FileKind kind, String digest, String text) {
        this.path = path;
        this.kind = kind;
        this.digest = digest;
        this.text = text;
        lineEnds = Suppliers.memoize(() -> IntStream.range(0, text.length())
                .filter(at -> text.charAt(at) == '\n')
                .toArray());
    }

    public String path() {
        return path;
    }

    public FileKind kind() {
        return kind;
    }

    public String digest() {
        return digest;
    }

    public String text() {
        return text;
    }

    /** Counted from 1. */
    public int lineAt(int place) {
        int found = Arrays.binarySearch(lineEnds.get(), place);
        return (found >= 0 ? found : -found - 1) + 1;
    }

    /** The line of a place. Of a long one, only the part from just before that place. */
    public String excerptAt(int place) {
        int at = Math.clamp(place, 0, text.length());
        int line = lineAt(at);
        int[] ends = lineEnds.get();
        int start = line == 1 ? 0 : ends[line - 2] + 1;
        int end = line > ends.length ? text.length() : ends[line - 1];
        int from = end - start <= WIDTH ? start : Math.max(start, at - WIDTH / 4);
        int to = Math.min(end, from + WIDTH);
        return PlainText.storable(
                (from > start ? "…" : "") + text.substring(from, to).strip() + (to < end ? "…" : ""));
    }

    /** The package that this file belongs to, if that is bundled in another. */
    public Optional<String> bundledIn() {
        Matcher bundled = BUNDLED.matcher(path);
        return bundled.matches() ? Optional.of(bundled.group(1)) : Optional.empty();
    }

    public String pathInItsPackage() {
        return BUNDLED.matcher(path).replaceFirst("$2");
    }

    /** Tests, examples and build scripts. They count only if other code uses them. */
    public boolean forDevelopers() {
        return FOR_DEVELOPERS.matcher(pathInItsPackage()).matches();
    }
}
