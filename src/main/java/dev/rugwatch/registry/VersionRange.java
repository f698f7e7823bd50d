package dev.rugwatch.registry;

import com.github.zafarkhaja.semver.ParseException;
import com.github.zafarkhaja.semver.Version;
import com.google.common.base.Splitter;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An npm range or a PEP 440 specifier. */
public record VersionRange(PackageName name, String text) {
    /** The library's parser recurses once for each bracket. */
    private static final int LONGEST = 500;

    private static final Pattern CLAUSE = Pattern.compile("(===?|~=|!=|[<>]=?)\\s*(\\S+?)(\\.\\*)?");

    /** The release that an installer takes. */
    public String choose(PackageIndex index) {
        List<String> allowed = index.orderedVersions().stream()
                .filter(version -> !index.yanked(version) && allows(version))
                .toList();
        if (allowed.isEmpty()) {
            throw new BadInputException("no release of " + name + " fits " + text);
        }
        return index.resolve(PackageRef.LATEST).filter(allowed::contains).orElse(allowed.getLast());
    }

    public boolean allows(String version) {
        if (text.length() > LONGEST) {
            throw unreadable();
        }
        return !VersionScheme.of(name).isPrerelease(version)
                && switch (name.ecosystem()) {
                    case NPM ->
                        Splitter.on("||").trimResults().splitToStream(text).anyMatch(all -> npm(all, version));
                    case PYPI ->
                        Splitter.on(',').trimResults().splitToStream(text).allMatch(one -> python(one, version));
                };
    }

    private boolean npm(String comparators, String version) {
        return Splitter.on(' ')
                .omitEmptyStrings()
                .splitToStream(
                        comparators.replaceAll("(\\S+) - (\\S+)", ">=$1 <=$2").replaceAll("([<>=^~]) *v?", "$1"))
                .allMatch(comparator -> satisfies(Version.parse(version), comparator));
    }

    private boolean satisfies(Version version, String comparator) {
        String bare = comparator.replaceAll("^[<>=]*v?|(\\.[xX*])+$", "");
        try {
            // To npm a partial version is a whole line of releases, so that 2.1.0 is "<=2" and is not ">2".
            boolean onLine = bare.matches("\\d+(\\.\\d+)?") && version.satisfies(bare);
            if (bare.matches("[xX*]") || onLine) {
                return !comparator.matches("[<>][^=].*");
            }
            return version.satisfies(comparator.replaceAll("^v|(\\.[xX*])+$", ""));
        } catch (ParseException | IllegalArgumentException | ArithmeticException e) {
            throw unreadable();
        }
    }

    private boolean python(String clause, String version) {
        Matcher parts = CLAUSE.matcher(clause);
        if (!parts.matches() || !VersionScheme.PEP_440.valid(parts.group(2))) {
            throw unreadable();
        }
        String bound = parts.group(2);
        int order = VersionScheme.PEP_440.compare(version, bound);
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

    private BadInputException unreadable() {
        return new BadInputException("cannot read '" + text + "' as a range of versions of " + name);
    }
}
