package dev.rugwatch.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.model.Words;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes a number within a schema's bounds. */
final class Numbers {
    private Numbers() {}

    static JsonNode make(Slot slot) {
        ObjectNode flat = slot.schema();
        Optional<JsonNode> offered = Stream.of(
                        flat.path("default"), flat.path("examples").path(0))
                .filter(JsonNode::isNumber)
                .findFirst()
                .or(() -> Prose.numbers(slot.description()).findFirst());
        if (offered.isPresent()) {
            return offered.get();
        }
        double lowest = Math.max(
                flat.path("minimum").asDouble(-Double.MAX_VALUE),
                bound(flat, "exclusiveMinimum", -Double.MAX_VALUE, 1));
        double highest = Math.min(
                flat.path("maximum").asDouble(Double.MAX_VALUE), bound(flat, "exclusiveMaximum", Double.MAX_VALUE, -1));
        double step =
                flat.path("multipleOf").asDouble() > 0 ? flat.path("multipleOf").asDouble() : 1;
        double chosen = Math.ceil(Math.max(lowest, Math.min(usual(slot), Math.floor(highest))) / step) * step;
        if (chosen > highest || !Double.isFinite(chosen)) {
            chosen = lowest / 2 + highest / 2;
        }
        return chosen == Math.rint(chosen)
                ? LongNode.valueOf((long) chosen)
                : DecimalNode.valueOf(BigDecimal.valueOf(chosen));
    }

    /** A time-out of one millisecond would end a call at a different point in each run. */
    private static int usual(Slot slot) {
        String name = Words.of(slot.name());
        if (Words.has(name, "timeout|deadline|max age")) {
            return Words.has(name + " " + Words.of(slot.description()), "s|secs?|seconds") ? 30 : 30_000;
        }
        if (Words.has(name, "width|height")) {
            return 800;
        }
        if (Words.has(name, "port")) {
            return 8443;
        }
        return Words.has(name, "year") ? 2024 : Words.has(name, "limit|max|size") ? 10 : 1;
    }

    private static double bound(ObjectNode flat, String keyword, double absent, int inward) {
        return flat.path(keyword).isNumber() ? flat.path(keyword).asDouble() + inward * 1e-6 : absent;
    }
}
