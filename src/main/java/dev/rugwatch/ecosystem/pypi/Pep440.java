package dev.rugwatch.ecosystem.pypi;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.Comparators;
import dev.rugwatch.model.PackageRef;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A Python version, in the order that PEP 440 gives. Two spellings of one version have equal keys. */
record Pep440(List<BigInteger> release, List<BigInteger> suffix, List<String> local, boolean prerelease) {
    private static final Pattern FORM = Pattern.compile("""
            v?(?:(?<epoch>\\d+)!)?(?<release>\\d+(?:\\.\\d+)*)
            (?:[-_.]?(?<pre>alpha|a|beta|b|preview|pre|c|rc)[-_.]?(?<preNumber>\\d+)?)?
            (?<post>-(?<bare>\\d+)|[-_.]?(?:post|rev|r)[-_.]?(?<postNumber>\\d+)?)?
            (?<dev>[-_.]?dev[-_.]?(?<devNumber>\\d+)?)?
            (?:\\+(?<local>[a-z0-9]+(?:[-_.][a-z0-9]+)*))?
            """, Pattern.COMMENTS);
    private static final int FINAL = 3;

    private static final Comparator<Iterable<BigInteger>> NUMBERS =
            Comparators.lexicographical(Comparator.<BigInteger>naturalOrder());
    /** A number outranks a word. */
    private static final Comparator<String> LOCAL_PART = Comparator.comparing(
                    (String part) -> part.matches("\\d+") ? new BigInteger(part) : BigInteger.ONE.negate())
            .thenComparing(part -> part.matches("\\d+") ? "" : part);

    static final Comparator<Pep440> ORDER = Comparator.comparing(Pep440::release, NUMBERS)
            .thenComparing(Pep440::suffix, NUMBERS)
            .thenComparing(Pep440::local, Comparators.lexicographical(LOCAL_PART));

    /** Sorting an index of thousands of files asks for the same few versions again and again. */
    private static final LoadingCache<String, Optional<Pep440>> PARSED =
            CacheBuilder.newBuilder().maximumSize(5_000).build(CacheLoader.from(Pep440::read));

    static Optional<Pep440> parse(String text) {
        return PackageRef.validVersion(text) ? PARSED.getUnchecked(text) : Optional.empty();
    }

    private static Optional<Pep440> read(String text) {
        Matcher parts = FORM.matcher(text.toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            return Optional.empty();
        }
        List<BigInteger> release = new ArrayList<>(List.of(number(parts.group("epoch"))));
        Splitter.on('.').split(parts.group("release")).forEach(part -> release.add(number(part)));
        while (release.size() > 1 && release.getLast().signum() == 0) {
            release.removeLast();
        }
        String pre = parts.group("pre");
        boolean post = parts.group("post") != null;
        boolean dev = parts.group("dev") != null;
        // A development release of the version itself comes before its alphas.
        int stage = pre == null ? (dev && !post ? -1 : FINAL) : pre.startsWith("a") ? 0 : pre.startsWith("b") ? 1 : 2;
        return Optional.of(new Pep440(
                List.copyOf(release),
                List.of(
                        BigInteger.valueOf(stage),
                        number(parts.group("preNumber")),
                        post
                                ? number(parts.group("bare")).add(number(parts.group("postNumber")))
                                : BigInteger.ONE.negate(),
                        dev ? BigInteger.ZERO : BigInteger.ONE,
                        number(parts.group("devNumber"))),
                Splitter.onPattern("[-_.]")
                        .omitEmptyStrings()
                        .splitToList(requireNonNullElse(parts.group("local"), "")),
                pre != null || dev));
    }

    private static BigInteger number(@Nullable String digits) {
        return digits == null ? BigInteger.ZERO : new BigInteger(digits);
    }
}
