package dev.rugwatch.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.model.Words;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;

/** What turned refused calls into accepted ones, so that later calls of a launch are not refused for the same. */
final class Mendings {
    private final Map<List<String>, JsonNode> mended = new HashMap<>();
    private final Map<List<String>, JsonNode> mendedInTool = new HashMap<>();

    /** Ids that a schema called optional and its tool did not. */
    private final Set<String> needed = new HashSet<>();

    /** Notes the values that mended a call whose errors had quoted the ones before them, or had named a URL. */
    void learn(Draft refused, Draft accepted, String errors) {
        ToIntFunction<String> place = Prose.placesIn(errors);
        refused.leaves().stream()
                .filter(slot -> !slot.holdsContent()
                        && !refused.holdsPath(slot)
                        && !slot.schema().has("enum")
                        && refused.valueOf(slot).asText().length() >= 8)
                .filter(slot -> errors.contains(refused.valueOf(slot).asText())
                        || (Examples.namesAUrl(slot.name()) && place.applyAsInt(slot.name()) >= 0))
                .filter(slot -> refused.valueOf(slot).isTextual()
                        && !refused.valueOf(slot).equals(accepted.valueOf(slot)))
                .forEach(slot -> mended.putIfAbsent(List.of(slot.name(), slot.description()), accepted.valueOf(slot)));
        accepted.leaves().stream()
                .filter(slot ->
                        refused.valueOf(slot).isMissingNode() && Words.endsWith(Words.of(slot.name()), "id|slug"))
                .forEach(slot -> needed.add(slot.property()));
        // A value that was only named may suit other tools, so its mending stays with this one.
        refused.leaves().stream()
                .filter(slot -> !slot.free()
                        && !slot.holdsContent()
                        && !refused.holdsPath(slot)
                        && place.applyAsInt(slot.name()) >= 0)
                .filter(slot -> accepted.valueOf(slot).isValueNode()
                        && !refused.valueOf(slot).equals(accepted.valueOf(slot)))
                .forEach(slot ->
                        mendedInTool.putIfAbsent(List.of(refused.tool, slot.property()), accepted.valueOf(slot)));
    }

    /** A missing node for a property that is better left out. */
    Optional<JsonNode> valueFor(String tool, Slot slot) {
        return Optional.ofNullable(mendedInTool.getOrDefault(
                List.of(tool, slot.property()), mended.get(List.of(slot.name(), slot.description()))));
    }

    /** Only for the fewest arguments: others may say in another way what to act on, and be refused for saying it twice. */
    Draft withNeeded(Draft draft, Draft fullest) {
        return fullest.leaves().stream()
                .filter(slot -> needed.contains(slot.property()) && draft.hasRoomFor(slot))
                .filter(_ -> draft.leaves().stream().allMatch(Slot::required))
                .reduce(draft, (more, slot) -> more.copying(slot, fullest), (one, _) -> one);
    }
}
