package dev.rugwatch.mcp;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.fact.Source;
import dev.rugwatch.recording.Call;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A call's arguments with what is known of each place in them, so that they can be changed. */
public final class Draft {
    final String tool;
    final List<Slot> slots;
    private final Call.Arguments arguments;

    Draft(String tool, Call.Arguments arguments, List<Slot> slots) {
        this.tool = tool;
        this.arguments = arguments;
        this.slots = slots;
    }

    public Call.Arguments arguments() {
        return arguments;
    }

    JsonNode json() {
        return arguments.json();
    }

    JsonNode valueOf(Slot slot) {
        return json().at(slot.at());
    }

    /** Whether it lacks a property of another draft's, and has the object that would hold it. */
    boolean hasRoomFor(Slot slot) {
        return valueOf(slot).isMissingNode() && json().at(slot.at().head()).isObject();
    }

    boolean holdsPath(Slot slot) {
        return arguments.paths().containsKey(valueOf(slot).asText());
    }

    /** The slots that hold a single value. */
    List<Slot> leaves() {
        return slots.stream().filter(slot -> valueOf(slot).isValueNode()).toList();
    }

    /** @param value a missing node to leave the property out */
    Draft with(Slot slot, JsonNode value) {
        JsonNode json = json().deepCopy();
        JsonNode parent = json.at(slot.at().head());
        JsonPointer last = slot.at().last();
        if (parent instanceof ObjectNode object && value.isMissingNode()) {
            object.remove(last.getMatchingProperty());
        } else if (parent instanceof ObjectNode object) {
            object.set(last.getMatchingProperty(), value);
        } else if (parent instanceof ArrayNode array && array.has(last.getMatchingIndex()) && !value.isMissingNode()) {
            array.set(last.getMatchingIndex(), value);
        }
        return new Draft(
                tool, new Call.Arguments(json, arguments.canaries(), arguments.paths(), arguments.borrowed()), slots);
    }

    /** Puts in a value that is no canary, and labels it as this property's. */
    Draft borrowing(Slot slot, JsonNode value, ArgumentContext surroundings) {
        Map<String, Source.Argument> paths = new HashMap<>(arguments.paths());
        Map<String, Source.Argument> borrowed = new HashMap<>(arguments.borrowed());
        (value.asText().startsWith(surroundings.workspace()) ? paths : borrowed)
                .put(value.asText(), new Source.Argument(tool, slot.property()));
        borrowed.remove("");
        return new Draft(
                tool, new Call.Arguments(with(slot, value).json(), arguments.canaries(), paths, borrowed), slots);
    }

    /** Puts in a property as a fuller draft has it. */
    Draft copying(Slot slot, Draft fuller) {
        Map<String, Source.Argument> paths = new HashMap<>(fuller.arguments.paths());
        paths.putAll(arguments.paths());
        return new Draft(
                tool,
                new Call.Arguments(
                        with(slot, fuller.valueOf(slot)).json(),
                        Stream.concat(arguments.canaries().stream(), fuller.arguments.canaries().stream())
                                .distinct()
                                .toList(),
                        paths,
                        arguments.borrowed()),
                Stream.concat(slots.stream(), fuller.slots.stream()).distinct().toList());
    }
}
