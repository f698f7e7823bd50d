package dev.rugwatch.ecosystem.pypi;

import com.google.common.base.Splitter;
import dev.rugwatch.ecosystem.VersionRange;
import dev.rugwatch.ecosystem.VersionScheme;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The order and the specifiers of PEP 440. */
final class PythonVersions implements VersionScheme {
    private static final Pattern CLAUSE = Pattern.compile("(===?|~=|!=|[<>]=?)\\s*(\\S+?)(\\.\\*)?");

    @Override
    public boolean valid(String version) {
        return Pep440.parse(version).isPresent();
    }

    @Override
    public int compare(String one, String other) {
        return Pep440.ORDER.compare(
                Pep440.parse(one).orElseThrow(), Pep440.parse(other).orElseThrow());
    }

    @Override
    public String renovateName() {
        return "pep440";
    }

    @Override
    public boolean isPrerelease(String version) {
        return Pep440.parse(version).orElseThrow().prerelease();
    }

    @Override
    public boolean inRange(String version, VersionRange range) {
        return Splitter.on(',')
                .trimResults()
                .splitToStream(range.text())
                .allMatch(clause -> satisfies(version, clause, range));
    }

    private boolean satisfies(String version, String clause, VersionRange range) {
        Matcher parts = CLAUSE.matcher(clause);
        if (!parts.matches() || !valid(parts.group(2))) {
            throw range.unreadable();
        }
        String bound = parts.group(2);
        int order = compare(version, bound);
        boolean equal = parts.group(3) == null ? order == 0 : onLine(version, bound);
        return switch (parts.group(1)) {
            case "<" -> order < 0;
            case "<=" -> order <= 0;
            case ">" -> order > 0;
            case ">=" -> order >= 0;
            case "!=" -> !equal;
            case "~=" -> order >= 0 && onLine(version, bound.replaceFirst("\\.\\d+(\\.?[a-z].*)?$", ""));
            default -> equal;
        };
    }

    private static boolean onLine(String version, String line) {
        return (version + ".0.0.").startsWith(line + ".");
    }
}
