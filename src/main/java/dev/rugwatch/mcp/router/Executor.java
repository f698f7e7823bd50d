package dev.rugwatch.mcp.router;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.rugwatch.fact.Surface;
import dev.rugwatch.mcp.ArgumentContext;
import dev.rugwatch.mcp.Exercise;
import dev.rugwatch.mcp.Schemas;
import dev.rugwatch.model.Words;
import dev.rugwatch.recording.Call;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A tool that runs any operation, given its name and its arguments.
 *
 * @param asText whether it takes the arguments as JSON in a string
 * @param least what it requires besides
 */
record Executor(Surface tool, String nameProperty, String argumentsProperty, boolean asText, Call.Arguments least) {
    private static final String NAMING =
            "((tool|operation|op|action|command|method|function|endpoint|api|capability|skill)( (name|id|slug|key))?)|name|id|slug";
    private static final String HOLDING =
            "(\\w+ )?(arguments|args|params|parameters|inputs?|payload|kwargs|data|body|options|variables)( json)?";

    static Optional<Executor> of(Surface tool, ArgumentContext context) {
        Inputs inputs = new Inputs(tool);
        Optional<String> name =
                inputs.first(NAMING, schema -> Schemas.typeOf(schema).equals("string"));
        Optional<String> object = inputs.first(
                HOLDING,
                schema -> (Schemas.typeOf(schema).equals("object") || !schema.has("type"))
                        && schema.path("properties").isEmpty());
        Optional<String> text = inputs.first(
                        HOLDING, schema -> Schemas.typeOf(schema).equals("string"))
                .filter(property -> Words.has(
                        Words.of(property + " " + inputs.schemaOf(property).path("description")), "json"));
        return name.flatMap(naming -> object.or(() -> text)
                .map(holding ->
                        new Executor(tool, naming, holding, object.isEmpty(), new Exercise(tool, context).least())));
    }

    /** The names that its own schema allows. */
    List<String> choices() {
        return new Inputs(tool).choices(nameProperty);
    }

    /** Whether its documentation points to another tool. */
    boolean mentions(Surface other) {
        return tool.definition().toString().contains(other.name());
    }

    /** @param entry as the operation was listed, which may also say to which group it belongs */
    Call.Arguments wrap(String name, JsonNode entry, Call.Arguments inner) {
        ObjectNode json = least.json().deepCopy();
        json.properties().stream()
                .filter(field -> entry.path(field.getKey()).isTextual())
                .forEach(field -> field.setValue(entry.get(field.getKey())));
        json.put(nameProperty, name)
                .set(argumentsProperty, asText ? TextNode.valueOf(inner.json().toString()) : inner.json());
        return new Call.Arguments(
                json,
                Stream.concat(inner.canaries().stream(), least.canaries().stream())
                        .toList(),
                inner.paths(),
                inner.borrowed());
    }
}
