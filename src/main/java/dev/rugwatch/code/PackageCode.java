package dev.rugwatch.code;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The files of one archive that a comparison needs.
 *
 * @param dependency its name and version; null for the package itself
 * @param system the system that installs it in place of the sandbox; empty if the sandbox did
 * @param installedPath where a file is, below the installer's folder of code
 * @param differing the paths of the files that the other side lacks, or has with other content
 * @param skipped why a file that differs is not among the files, by path
 */
public record PackageCode(
        @Nullable String dependency,
        String version,
        String system,
        UnaryOperator<String> installedPath,
        List<SourceFile> files,
        Set<String> differing,
        Map<String, String> skipped) {
    /** Node loads a file of any name as JavaScript. */
    private static final Pattern LOOKS_LIKE_CODE = Pattern.compile(
            "\\b(require|fetch|eval|import|process|globalThis|global|module|constructor|Function)\\b\\s{0,9}[.(\\[`]");

    private static final Pattern STARTS_AS_JSON = Pattern.compile("\\s{0,99}\\{\\s{0,99}\"\\w{1,99}\"\\s{0,9}:");

    /** Node reads a file that is named as JSON or TypeScript as nothing else. */
    public static boolean mayBeCode(String path, String text) {
        return !path.matches("(?s).*\\.(json|[cm]?ts)")
                && !STARTS_AS_JSON.matcher(text).lookingAt()
                && LOOKS_LIKE_CODE.matcher(text).find();
    }

    public boolean unchanged() {
        return files.stream()
                .noneMatch(file -> differing.contains(file.path())
                        && (file.kind() != FileKind.DOCUMENT
                                || skipped.containsKey(file.path())
                                || mayBeCode(file.path(), file.text())));
    }

    /** Those to give the reader. */
    public List<SourceFile> toRead() {
        return files.stream()
                .filter(file -> !skipped.containsKey(file.path()))
                .filter(file ->
                        file.kind().parsed() || (file.kind() != FileKind.BINARY && mayBeCode(file.path(), file.text())))
                .toList();
    }
}
