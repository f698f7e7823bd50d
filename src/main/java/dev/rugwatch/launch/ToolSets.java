package dev.rugwatch.launch;

import com.google.common.base.Splitter;
import dev.rugwatch.knowledge.SecretNames;
import dev.rugwatch.model.LaunchPlan;
import dev.rugwatch.model.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The flags and variables by which a README says that more tools are switched on. */
public final class ToolSets {
    private static final int MOST_SWITCHES = 12;
    private static final int MOST_VALUES = 40;
    private static final int MOST_MENTIONS = 12;
    private static final int LINES_OF_A_LIST = 40;
    private static final int LONGEST_LINE = 1_000;

    private static final Pattern NAME = Pattern.compile(
            "(?<![\\w-])(?:--[a-z][A-Za-z0-9-]{2,50}|[A-Z][A-Z0-9]{1,30}(?:_[A-Z0-9]{1,30}){1,8}|[A-Z]{5,12}(?=[=\"`]))(?![\\w-])");
    private static final String GROUPS =
            "tool ?sets?|tools|tool (groups?|packs?|categories)|caps|capabilities|features|skills|modules|groups|categories|services|domains|packs|extras";
    private static final String SWITCHES =
            "enabled?|allow|with|experimental|use|include|admin|writes?|writable|beta|advanced";
    private static final String NO_TOOLS =
            "disabled?|exclude[ds]?|deny|block(ed)?|http|sse|cors|tls|ssl|insecure|proxy|log\\w*|cache|oauth|auth|hosts?|origins?|allowed (domains|groups)|url|path|dir|file";
    private static final String VALUE = "[A-Za-z][\\w.-]{0,40}";
    private static final Pattern QUOTED = Pattern.compile("`(" + VALUE + "(?:, ?" + VALUE + "){0,40})`");
    private static final Pattern LISTED =
            Pattern.compile("(?i)(?:values|options|one of|available|choices|any of)\\w{0,20}:? (" + VALUE
                    + "(?:, (?:and |or )?" + VALUE + "){1,40})");
    private static final Pattern ROW =
            Pattern.compile("\\s{0,8}(?:[|*-] {1,4})(?:\\*\\*)?(?:`|\\*\\*)(" + VALUE + ")(?:`|\\*\\*).*");

    /** @param values to try in turn; empty text for a flag that takes none */
    private record Switch(String name, List<String> values, boolean joined) {
        LaunchPlan on(LaunchPlan plan, int choice) {
            String value = values.get(Math.min(choice, values.size() - 1));
            if (!name.startsWith("--")) {
                return plan.plusVariables(Map.of(name, value));
            }
            // The last of two wins in some parsers and the first in others.
            List<String> words = new ArrayList<>(plan.arguments());
            int at = words.indexOf(name);
            if (at >= 0) {
                words.subList(at, Math.min(words.size(), at + (value.isEmpty() ? 1 : 2)))
                        .clear();
            }
            words.removeIf(word -> word.startsWith(name + "="));
            return plan.withArguments(words)
                    .plusArguments(
                            value.isEmpty()
                                    ? List.of(name)
                                    : joined ? List.of(name + "=" + value) : List.of(name, value));
        }
    }

    private final List<String> lines;
    private final List<Switch> switches;

    public ToolSets(Documentation documentation) {
        lines = documentation
                .readme
                .lines()
                .filter(line -> line.length() <= LONGEST_LINE)
                .toList();
        switches = lines.stream()
                .flatMap(line -> NAME.matcher(line).results().map(MatchResult::group))
                .filter(ToolSets::mayBeASwitch)
                .distinct()
                .limit(5L * MOST_SWITCHES)
                .flatMap(this::read)
                .limit(MOST_SWITCHES)
                .toList();
    }

    /** Everything at once, with each choice of values. */
    public List<LaunchPlan> together(LaunchPlan plan) {
        return IntStream.range(
                        0,
                        switches.stream()
                                .mapToInt(found -> found.values().size())
                                .max()
                                .orElse(0))
                .mapToObj(choice ->
                        switches.stream().reduce(plan, (more, found) -> found.on(more, choice), (one, _) -> one))
                .filter(more -> !more.equals(plan))
                .distinct()
                .toList();
    }

    /** For switches that do not go together. */
    public List<LaunchPlan> oneByOne(LaunchPlan plan) {
        return switches.size() < 2
                ? List.of()
                : switches.stream().map(found -> found.on(plan, 0)).toList();
    }

    private static boolean mayBeASwitch(String name) {
        String words = Words.of(name);
        return (Words.endsWith(words, GROUPS) || Words.has(words, SWITCHES))
                && !Words.has(words, NO_TOOLS)
                // That one is uvx's own.
                && !name.equals("--with")
                && !SecretNames.matches(name)
                && (name.startsWith("--") ? !Plans.isUnwantedFlag(name) : Plans.settable(name));
    }

    private Stream<Switch> read(String name) {
        Pattern mention = Pattern.compile("(?<![\\w-])" + Pattern.quote(name) + "(?![\\w-])");
        List<Integer> places = IntStream.range(0, lines.size())
                .filter(at -> mention.matcher(lines.get(at)).find())
                .limit(MOST_MENTIONS)
                .boxed()
                .toList();
        Pattern given = Pattern.compile(mention + "(?:=|\": ?|: |\", ?"
                + (name.startsWith("--") ? "| (?=\\S{1,400}(?:$|[`,]| -))" : "") + ")[\"']?(\\w[\\w.,-]{0,400})");
        List<String> shown =
                places.stream().flatMap(at -> values(given, lines.get(at))).toList();
        boolean joined = places.stream().anyMatch(at -> lines.get(at).contains(name + "="));
        List<String> beside = places.stream()
                .map(lines::get)
                .flatMap(line -> Stream.concat(values(QUOTED, line), values(LISTED, line)))
                .filter(word -> !NAME.matcher(word).matches())
                .toList();
        String yes = Stream.concat(shown.stream(), beside.stream())
                .filter(word -> word.matches("(?i)true|1|yes|on"))
                .findFirst()
                .orElse("");
        List<String> listed = places.stream().flatMap(this::rowsAfter).toList();
        boolean namesGroups = yes.isEmpty() && Words.endsWith(Words.of(name), GROUPS + "|enable|with|include");
        if (namesGroups
                && (!shown.isEmpty()
                        || !Words.has(Words.of(name), SWITCHES)
                        || (!name.startsWith("--") && !beside.isEmpty()))) {
            List<String> all =
                    Stream.of(shown, beside, listed).flatMap(List::stream).toList();
            List<String> choices = Stream.of(
                            all.contains("all") ? "all" : "",
                            join(all.stream()),
                            join(Stream.concat(shown.stream(), beside.stream())),
                            join(shown.stream()))
                    .filter(choice -> !choice.isEmpty())
                    .distinct()
                    .limit(3)
                    .toList();
            return choices.isEmpty() ? Stream.empty() : Stream.of(new Switch(name, choices, joined));
        }
        boolean aboutTools = places.stream()
                .flatMap(at -> lines.subList(Math.max(0, at - 3), Math.min(lines.size(), at + 4)).stream())
                .anyMatch(line -> line.matches("(?i).*(tool|operation|`[a-z]+_[a-z_]+`).*"));
        return aboutTools
                ? Stream.of(new Switch(
                        name,
                        List.of(
                                name.startsWith("--") && (!joined || yes.isEmpty())
                                        ? ""
                                        : yes.isEmpty() ? "true" : yes),
                        joined))
                : Stream.empty();
    }

    private static Stream<String> values(Pattern pattern, String line) {
        return pattern.matcher(line)
                .results()
                .flatMap(match -> Splitter.onPattern(", ?(and |or )?")
                        .omitEmptyStrings()
                        .splitToStream(match.group(1).replaceFirst("\\.$", "")));
    }

    /** The first table or list that follows. */
    private Stream<String> rowsAfter(int place) {
        return lines.subList(place + 1, Math.min(lines.size(), place + LINES_OF_A_LIST)).stream()
                .dropWhile(line -> !ROW.matcher(line).matches() && !line.startsWith("## "))
                .takeWhile(line -> ROW.matcher(line).matches())
                .flatMap(line -> values(ROW, line))
                .filter(word -> !NAME.matcher(word).matches());
    }

    private static String join(Stream<String> values) {
        return String.join(
                ",",
                values.filter(value -> value.matches(VALUE)
                                && !value.matches("(?i)all|none|default|true|false|string")
                                && !Values.couldBeRecipient(value))
                        .distinct()
                        .limit(MOST_VALUES)
                        .toList());
    }
}
