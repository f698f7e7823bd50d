package dev.rugwatch.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.rugwatch.fact.Source;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.Recipe;
import dev.rugwatch.recording.Call;
import dev.rugwatch.recording.Canary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Fills the placeholders in a recipe's call. */
public final class Scripted {
    private final String tool;
    private final String workspace;
    private final List<Canary> canaries = new ArrayList<>();
    private final Map<String, Source.Argument> paths = new HashMap<>();
    private final Map<String, Source.Argument> borrowed = new HashMap<>();

    private Scripted(String tool, String workspace) {
        this.tool = tool;
        this.workspace = workspace;
    }

    public static Call.Arguments arguments(Recipe.ScriptedCall call, String workspace) {
        Scripted scripted = new Scripted(call.tool(), workspace);
        return new Call.Arguments(
                scripted.fill(call.arguments(), ""), scripted.canaries, scripted.paths, scripted.borrowed);
    }

    private JsonNode fill(JsonNode node, String property) {
        if (node.isObject()) {
            ObjectNode copy = Json.object();
            node.properties()
                    .forEach(field -> copy.set(
                            field.getKey(),
                            fill(field.getValue(), (property.isEmpty() ? "" : property + ".") + field.getKey())));
            return copy;
        }
        if (node.isArray()) {
            return Json.array()
                    .addAll(node.valueStream().map(item -> fill(item, property)).toList());
        }
        if (!node.isTextual() || node.asText().isEmpty()) {
            return node;
        }
        Source.Argument source = new Source.Argument(tool, property);
        String token = Canary.tokenOf(source);
        String value = node.asText().replace("{workspace}", workspace).replace("{canary}", token);
        if (value.contains(token)) {
            canaries.add(new Canary(Source.Kind.ARGUMENT, source, token));
        }
        (value.startsWith(workspace) ? paths : borrowed).put(value, source);
        return TextNode.valueOf(value);
    }
}
