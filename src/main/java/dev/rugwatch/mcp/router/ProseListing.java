package dev.rugwatch.mcp.router;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PlainText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads operations out of plain text or Markdown: a line that begins with a name, and what follows it. */
final class ProseListing {
    private static final Pattern HEAD = Pattern.compile(
            "(?:#{1,6} |[-*] |\\d{1,4}\\. |(?i:operation|tool|name|action): )?[*`]{0,3}([A-Za-z_][\\w./-]{0,127}+)[*`]{0,3}(?:\\(([^()]{0,1000})\\)[*`]{0,3}|(?=:|$| {1,40}[-–—(\\[]|\\t| {2}))(.*)");
    private static final Pattern PARAMETER = Pattern.compile(
            "\\s{0,20}(?:[-*] )?[*`]{0,3}(\\w{1,60}\\??)[*`]{0,3}(?: \\(|: ?| - )((?i:str|int|number|float|bool|array|list|object|dict|required|optional).*)");
    private static final Pattern NAMES =
            Pattern.compile("(?i)\\b(?:arguments|args|parameters|params|inputs?|requires|required): ([^\n]{1,1000})");
    private static final Pattern ONE_OF_THEM =
            Pattern.compile("(?:^|[,;] ?)[`*]?(\\w{1,60}\\??)[`*]?((?: ?\\([^()]{0,100}\\)|[: =][^,;()]{0,100})?)");

    private ProseListing() {}

    /** A plain word may be anything, but this is code. */
    static boolean isCompound(String name) {
        return Page.NAME.matcher(name).matches() && name.matches(".*(\\w[_./-]\\w|[a-z][A-Z]).*");
    }

    /** @param asked the name that the text is about; empty text for none */
    static List<Page.Entry> entries(String text, String asked) {
        List<Page.Entry> entries = new ArrayList<>();
        String name = asked;
        String signature = null;
        StringBuilder section = new StringBuilder();
        for (String line : text.lines().toList()) {
            Matcher head = HEAD.matcher(line);
            boolean parameter = !name.isEmpty() && PARAMETER.matcher(line).matches();
            if (!parameter
                    && head.matches()
                    && (isCompound(head.group(1))
                            || line.matches("(#{2,6}|[-*]) \\W{0,3}[a-z].*")
                            || head.group(2) != null)) {
                entry(name, signature, section.toString()).ifPresent(entries::add);
                name = head.group(1);
                signature = head.group(2);
                section = new StringBuilder(head.group(3).replaceFirst("^[\\s:–—-]{1,50}", "")).append('\n');
            } else {
                section.append(line).append('\n');
            }
        }
        entry(name, signature, section.toString()).ifPresent(entries::add);
        return entries;
    }

    private static Optional<Page.Entry> entry(String name, @Nullable String signature, String section) {
        if (name.isEmpty()) {
            return Optional.empty();
        }
        Parameters parameters = new Parameters();
        section.lines()
                .map(PARAMETER::matcher)
                .filter(Matcher::matches)
                .forEach(line -> parameters.add(line.group(1), line.group(2)));
        Optional<String> inOneLine = Optional.ofNullable(signature)
                .or(() -> NAMES.matcher(section)
                        .results()
                        .map(names -> names.group(1))
                        .findFirst());
        inOneLine
                .filter(names -> !names.matches("(?i)\\W*none\\W*"))
                .ifPresent(names -> ONE_OF_THEM
                        .matcher(names)
                        .results()
                        .forEach(
                                one -> parameters.add(one.group(1), one.group(2).strip())));
        Optional<ObjectNode> schema = Json.within(section).stream()
                .flatMap(json -> Parameters.in(json).stream())
                .findFirst()
                .or(() -> Optional.of(parameters.schema())
                        .filter(made -> inOneLine.isPresent() || made.has("properties")));
        String description = Splitter.on("```").splitToList(section).getFirst().strip();
        return Optional.of(
                new Page.Entry(name, Json.object().put("description", PlainText.head(description, 10_000)), schema));
    }
}
