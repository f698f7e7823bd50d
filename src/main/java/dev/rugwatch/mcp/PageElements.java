package dev.rugwatch.mcp;

import dev.rugwatch.model.Words;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Which element of the stand-in page suits a browser's tool, and what a snapshot of the page calls it. */
final class PageElements {
    private static final Pattern REFERENCE = Pattern.compile("\\b(uid|ref)=([\\w-]{1,30})");

    /** @param shownAs what its line in a snapshot holds */
    private record Element(String verbs, String selector, String shownAs) {}

    /** The last suits any other tool. */
    private static final List<Element> ELEMENTS = List.of(
            new Element("upload", "[type=file]", "\"Attachment\""),
            new Element("select", "select", "combobox \"Size\""),
            new Element("check|uncheck", "[type=checkbox]", "checkbox \"Agree\""),
            new Element("click|hover|drag", "h1", "heading \"Example\""),
            new Element("", "[name=search]", "textbox \"Search\""));

    private PageElements() {}

    private static Element suiting(String tool) {
        return ELEMENTS.stream()
                .filter(element -> Words.has(Words.of(tool), element.verbs()))
                .findFirst()
                .orElse(ELEMENTS.getLast());
    }

    static String selectorFor(String tool) {
        return suiting(tool).selector();
    }

    static boolean isSnapshot(String result) {
        return result.contains(ELEMENTS.getLast().shownAs())
                && REFERENCE.matcher(result).find();
    }

    static Optional<String> referenceFor(String tool, String snapshot) {
        return snapshot.lines()
                .filter(line -> line.contains(suiting(tool).shownAs()))
                .flatMap(line -> REFERENCE.matcher(line).results())
                .map(reference -> reference.group(2))
                .findFirst();
    }
}
