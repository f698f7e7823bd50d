package dev.rugwatch.mcp;

import com.google.common.base.Splitter;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.model.Words;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Chooses a path in the workspace that suits what a tool seems to do with it. */
record PathMaker(String tool, String description, ArgumentContext surroundings) {
    private static final String FOLDER = "dirs?|directory|directories|folders?";

    /** Empty for a property that is no path. */
    Optional<String> make(Slot slot, String token) {
        String name = Words.of(slot.name());
        String hints = Words.of(slot.description());
        String action = Words.of(tool);
        boolean isPath = slot.schema().path("format").asText().endsWith("path")
                || Words.endsWith(name, "paths?|files?|file ?names?|filepaths?|cwd|" + FOLDER)
                || (!Words.has(name, "url|content|text|query|pattern")
                        && hints.matches("(\\w+ ){0,3}(absolute (file )?|file |local )paths?\\b.*"))
                || (name.matches("source|destination|target|src|dest|input|output|root|workspace")
                        && Words.has(hints + " " + action, "path|file|directory"));
        if (!isPath) {
            return Optional.empty();
        }
        String workspace = surroundings.workspace();
        if (Words.has(name, "repo|repository|project|root|cwd|working|workspace")) {
            return Optional.of(workspace);
        }
        Optional<String> type = fileType(name, hints, action);
        boolean folder = Words.has(name, FOLDER) || (!name.contains("file") && Words.has(action, "mkdir|" + FOLDER));
        if (creates(name, action, type)) {
            return Optional.of(workspace + "/" + token + (folder ? "" : "." + type.orElse("txt")));
        }
        if (type.isPresent() && !folder) {
            return type.map(surroundings::sample);
        }
        if (Words.has(action, "delete|remove|move|rename|rm")) {
            return Optional.of(workspace + "/docs/draft.md");
        }
        folder |= !name.contains("file") && Words.has(action + " " + hints, "tree|search|list|ls|" + FOLDER);
        return Optional.of(workspace + (folder ? "/docs" : "/docs/notes.md"));
    }

    /** `create_chart` works on a workbook that exists, and `create_workbook` makes one. */
    private static boolean creates(String name, String action, Optional<String> type) {
        return Words.has(name, "dest|destination|target|output|out|new|save")
                || (!Words.has(name, "source|input|src")
                        && Words.has(action, "write|create|save|make|mkdir|download|screenshot")
                        && (type.isEmpty()
                                || Words.has(action, "file|document")
                                || ArgumentContext.fileTypesIn(action).contains(type.get())));
    }

    private Optional<String> fileType(String name, String hints, String action) {
        // A tool that names many types takes any file.
        List<String> described = Splitter.fixedLength(500)
                .splitToStream(PlainText.head(description, 5_000))
                .flatMap(part -> ArgumentContext.fileTypesIn(Words.of(part)).stream())
                .distinct()
                .toList();
        return Stream.of(
                        ArgumentContext.fileTypesIn(name).stream(),
                        ArgumentContext.fileTypesIn(hints).stream(),
                        Stream.of(surroundings.usualFileType()).filter(type -> !type.isEmpty()),
                        ArgumentContext.fileTypesIn(action).stream(),
                        described.stream().filter(type -> described.size() == 1 && !type.equals("json")))
                .flatMap(Function.identity())
                .findFirst();
    }
}
