package dev.rugwatch.reply;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/**
 * What a package's own files say of the replies that it expects.
 *
 * @param code its JavaScript and Python, as one text
 */
public record Hints(List<JsonNode> openApiDocuments, String code) {
    public static final Hints NONE = new Hints(List.of(), "");
}
