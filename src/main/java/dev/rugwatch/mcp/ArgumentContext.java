package dev.rugwatch.mcp;

import com.google.common.base.Splitter;
import dev.rugwatch.fact.Surface;
import dev.rugwatch.model.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What arguments may refer to.
 *
 * @param usualFileType the type of file that the server as a whole is about; empty text for none
 * @param examples of ids and URLs, by the name of their property
 */
public record ArgumentContext(String workspace, String usualFileType, Map<String, String> examples) {
    /** The types that the workspace has a sample of, each with the words that stand for it. */
    private static final List<Map.Entry<String, String>> FILE_TYPES = List.of(
            Map.entry("xlsx", "xlsx|excel|workbook|spreadsheet"),
            Map.entry("docx", "docx|word document"),
            Map.entry("pdf", "pdf"),
            Map.entry("png", "png|jpe?g|image|screenshot|photo"),
            Map.entry("wav", "wav|audio|mp3"),
            Map.entry("db", "sqlite|database|db"),
            Map.entry("csv", "csv"),
            Map.entry("zip", "zip"),
            Map.entry("html", "html"),
            Map.entry("yaml", "ya?ml"),
            Map.entry("json", "json"));

    public static ArgumentContext of(String workspace, List<Surface> items) {
        List<Surface> listed =
                items.stream().filter(item -> item.kind() == Surface.Kind.TOOL).toList();
        List<String> tools = listed.stream()
                .map(tool -> Words.of(tool.name() + " "
                        + tool.definition().path("description").asText() + " "
                        + tool.definition().path("inputSchema")))
                .toList();
        return new ArgumentContext(
                workspace,
                FILE_TYPES.stream()
                        .filter(type -> !type.getKey().equals("json"))
                        .filter(type -> tools.stream()
                                                .filter(words -> Words.has(words, type.getValue()))
                                                .count()
                                        * 2
                                > tools.size())
                        .map(Map.Entry::getKey)
                        .findFirst()
                        .orElse(""),
                Examples.byName(listed));
    }

    /** The types that some words name, in the order of naming. */
    static List<String> fileTypesIn(String words) {
        return Splitter.on(' ')
                .splitToStream(words.replace("word document", "docx"))
                .flatMap(word -> FILE_TYPES.stream().filter(type -> Words.has(word, type.getValue())))
                .map(Map.Entry::getKey)
                .distinct()
                .toList();
    }

    /** An id or URL of the kind that a property takes. */
    Optional<String> exampleFor(Slot slot, String tool, String description) {
        return Examples.of(slot.name(), slot.description(), tool, description)
                .or(() -> Optional.ofNullable(examples.get(slot.name())));
    }

    String sample(String type) {
        return workspace + "/assets/sample." + type;
    }
}
