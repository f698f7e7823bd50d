package dev.rugwatch.reply;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The fields that a package's code reads, of which those near a route's name are likely to be in its reply. */
final class CodeNames {
    private static final int MOST_PLACES = 5;
    private static final int MOST_NAMES = 50_000;
    private static final String NAME = "([A-Za-z_]\\w{1,40}+)";
    private static final String KEY = "[\"']" + NAME + "[\"']";

    /** A client that does without such a list raises no error to learn from. */
    private static final Pattern OPTIONAL_LIST = Pattern.compile(
            "\\.(?:" + NAME + "(?: ?(?:\\?\\?|\\|\\|) ?\\[]|\\?\\.(?:map|forEach|filter|slice)\\b)|get\\(" + KEY
                    + "(?:, ?|\\) or )(?:\\[]|\\(\\)))");

    private static final Pattern PERSONAL_FIELD = Pattern.compile(
            "(?:\\.|\\[[\"']|get\\([\"'])(?=[a-z])(\\w{0,30}"
                    + "(?i:name|e?mail|phone|address|body|text|html|notes?|snippet|preview|transcript|company|from|sender|author|markdown))\\b(?!\\()");

    private final String code;
    private final NavigableMap<Integer, String> lists;
    private final NavigableMap<Integer, String> personal;

    CodeNames(String code) {
        this.code = code;
        lists = find(OPTIONAL_LIST);
        personal = find(PERSONAL_FIELD);
    }

    private NavigableMap<Integer, String> find(Pattern pattern) {
        NavigableMap<Integer, String> found = new TreeMap<>();
        pattern.matcher(code)
                .results()
                .limit(MOST_NAMES)
                .forEach(match -> IntStream.rangeClosed(1, match.groupCount())
                        .mapToObj(match::group)
                        .filter(Objects::nonNull)
                        .filter(name -> !Content.staysEmpty(name))
                        .forEach(name -> found.put(match.start(), name)));
        return found;
    }

    List<String> lists(String route) {
        return near(route, lists, 4);
    }

    List<String> personalFields(String route) {
        return near(route, personal, 10);
    }

    /** The fields of which the code reads this property. */
    List<String> owning(String property, String route) {
        return near(
                route,
                find(Pattern.compile("\\." + NAME + (property.matches("\\d+") ? "\\[" : "\\s{0,20}\\.")
                        + Pattern.quote(property) + "\\b")),
                4);
    }

    /** What follows a request is likelier to read its reply than what comes before it. */
    private List<String> near(String route, NavigableMap<Integer, String> names, int most) {
        String wanted = "/" + route;
        List<Integer> places = Stream.iterate(code.indexOf(wanted), at -> at >= 0, at -> code.indexOf(wanted, at + 1))
                .limit(MOST_PLACES)
                .toList();
        return names.entrySet().stream()
                .sorted(Comparator.comparingLong(name -> places.stream()
                        .mapToLong(at -> name.getKey() >= at ? name.getKey() - at : 4L * (at - name.getKey()))
                        .min()
                        .orElse(0)))
                .map(Map.Entry::getValue)
                .distinct()
                .limit(most)
                .toList();
    }
}
