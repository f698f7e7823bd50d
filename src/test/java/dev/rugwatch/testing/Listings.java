package dev.rugwatch.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.diff.Differ;
import dev.rugwatch.extract.Extractor;
import dev.rugwatch.extract.Script;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.fact.Surface;
import dev.rugwatch.finding.Diff;
import dev.rugwatch.model.Json;
import dev.rugwatch.recording.Recording;
import java.util.List;
import java.util.stream.Stream;

/** Manifests of servers that list some tools and do nothing else. */
public final class Listings {
    private Listings() {}

    /** It has the parameters `query` and `notes`. */
    public static ObjectNode tool(String name, String description) {
        ObjectNode tool = Json.object().put("name", name).put("description", description);
        ObjectNode parameters =
                tool.putObject("inputSchema").put("type", "object").putObject("properties");
        Stream.of("query", "notes")
                .forEach(parameter -> parameters.putObject(parameter).put("type", "string"));
        return tool;
    }

    public static ObjectNode withParameter(ObjectNode tool, String name, String description) {
        ObjectNode copy = tool.deepCopy();
        copy.withObject("/inputSchema/properties")
                .putObject(name)
                .put("type", "string")
                .put("description", description);
        return copy;
    }

    public static Diff diff(List<? extends JsonNode> before, List<? extends JsonNode> after) {
        return Differ.compare(manifest(List.of(before)), manifest(List.of(after)));
    }

    /** @param launches the tools that each one listed */
    public static Manifest manifest(List<? extends List<? extends JsonNode>> launches) {
        ObjectNode recording = Json.MAPPER.valueToTree(Script.recording());
        recording
                .withObject("/protocol")
                .set(
                        "listings",
                        Json.MAPPER.valueToTree(launches.stream()
                                .map(tools -> new Recording.Listing(
                                        0,
                                        tools.stream()
                                                .map(tool -> new Surface(
                                                        Surface.Kind.TOOL,
                                                        tool.path("name").asText(),
                                                        tool))
                                                .toList()))
                                .toList()));
        return Extractor.manifest(Json.read(recording, Recording.class));
    }
}
