package dev.rugwatch.ecosystem.pypi;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.registry.Integrity;
import java.time.Instant;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One wheel or source archive in an index.
 *
 * @param name safe in a URL path
 * @param integrity null where the index gives no digest
 * @param provenance null where the index does not say
 */
public record PypiFile(
        String name,
        String version,
        String address,
        @Nullable Integrity integrity,
        @Nullable Instant uploadedAt,
        String requiresPython,
        boolean yanked,
        @Nullable Boolean provenance) {
    /** The sandbox's Python and C library, which decide the file that an installer takes. */
    static final int PYTHON_MINOR = 13;

    private static final int GLIBC_MINOR = 41;

    private static final Pattern WHEEL =
            Pattern.compile("([^-]+)-([^-]+)(?:-(\\d{1,9})[^-]*)?-([^-]+)-([^-]+)-([^-]+)\\.whl");
    private static final int SOURCE = 1;

    /** An installer's choice is the greatest. */
    public static final Comparator<PypiFile> PREFERENCE = Comparator.comparing((PypiFile file) -> file.fit() > 0)
            .thenComparing(file -> !file.yanked())
            .thenComparingInt(PypiFile::fit)
            .thenComparingInt(PypiFile::build)
            .thenComparing(PypiFile::name);

    /** The version in a file's name; empty unless it is a wheel or source archive of this package. */
    static Optional<String> versionIn(String file, PackageName project) {
        Matcher parts = Pattern.compile("(?i)" + project.name().replace("-", "[-_.]+")
                        + "-(?:([^-]+)(?:-[^-]+){3,4}\\.whl|(.+)\\.(?:tar\\.gz|zip))")
                .matcher(file);
        return file.matches("[\\w.+!-]{1,255}") && parts.matches()
                ? Optional.of(requireNonNullElse(parts.group(1), parts.group(2)))
                        .filter(Pypi.VERSIONS::valid)
                : Optional.empty();
    }

    public boolean wheel() {
        return name.endsWith(".whl");
    }

    /** Whether it is a wheel for one of these platforms, which this Python could use there. */
    boolean isFor(String platforms) {
        Matcher tags = WHEEL.matcher(name);
        return tags.matches()
                && best(tags.group(4), tag -> best(tags.group(5), abi -> pythonFit(tag, abi))) > 0
                && Splitter.on('.').splitToStream(tags.group(6)).anyMatch(platform -> platform.matches(platforms));
    }

    private int build() {
        Matcher tags = WHEEL.matcher(name);
        return tags.matches() && tags.group(3) != null ? Integer.parseInt(tags.group(3)) : -1;
    }

    /** Zero for a wheel that the sandbox cannot use, and higher the more specific it is. */
    private int fit() {
        Matcher tags = WHEEL.matcher(name);
        if (!tags.matches()) {
            return SOURCE;
        }
        int python = best(tags.group(4), tag -> best(tags.group(5), abi -> pythonFit(tag, abi)));
        int platform = best(tags.group(6), PypiFile::platformFit);
        return python == 0 || platform == 0 ? 0 : (platform > 1 ? 1_000_000 : 0) + python * 100 + platform;
    }

    private static int best(String tags, ToIntFunction<String> fit) {
        return Splitter.on('.').splitToStream(tags).mapToInt(fit).max().orElse(0);
    }

    private static int pythonFit(String tag, String abi) {
        int minor = tag.matches("(cp|py)3\\d{1,2}") ? Integer.parseInt(tag.substring(3)) : 0;
        if (tag.equals("cp3" + PYTHON_MINOR)) {
            return abi.equals(tag) ? 400 : abi.equals("abi3") ? 300 : abi.equals("none") ? 200 : 0;
        }
        if (minor > PYTHON_MINOR) {
            return 0;
        }
        if (tag.startsWith("cp3") && abi.equals("abi3")) {
            return 100 + minor;
        }
        return !tag.startsWith("py3") || !abi.equals("none")
                ? 0
                : minor == PYTHON_MINOR ? 99 : tag.equals("py3") ? 98 : 1 + minor;
    }

    private static int platformFit(String tag) {
        Matcher glibc = Pattern.compile("manylinux_2_(\\d{1,2})_x86_64").matcher(tag);
        if (glibc.matches()) {
            int minor = Integer.parseInt(glibc.group(1));
            return minor <= GLIBC_MINOR ? minor : 0;
        }
        return Map.of(
                        "any",
                        1,
                        "linux_x86_64",
                        2,
                        "manylinux1_x86_64",
                        5,
                        "manylinux2010_x86_64",
                        12,
                        "manylinux2014_x86_64",
                        17)
                .getOrDefault(tag, 0);
    }
}
