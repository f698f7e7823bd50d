package dev.rugwatch.model;

import static dev.rugwatch.testing.Seeded.forAll;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.rugwatch.testing.Seeded;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;

class CanonicalJsonPropertiesTest {
    private static final String LETTERS = "aB1 \"\\/\n\u0001é€\uFB33😀";

    private static JsonNode tree(Seeded any, int depth) {
        return switch (any.number(depth == 0 ? 4 : 0, depth < 3 ? 5 : 3)) {
            case 0 -> TextNode.valueOf(any.text(0, 6, LETTERS));
            case 1 -> IntNode.valueOf((int) any.bits());
            case 2 -> DoubleNode.valueOf(Math.scalb((double) any.bits(), any.number(-200, 200)));
            case 3 -> any.of(List.<JsonNode>of(BooleanNode.TRUE, BooleanNode.FALSE, NullNode.instance));
            case 4 -> Json.array().addAll(any.list(0, 4, () -> tree(any, depth + 1)));
            default -> {
                ObjectNode object = Json.object();
                any.list(0, 4, () -> any.text(0, 3, LETTERS)).forEach(key -> object.set(key, tree(any, depth + 1)));
                yield object;
            }
        };
    }

    /** The same value with its keys in another order, and its whole numbers written with a fraction. */
    private static JsonNode respelt(Seeded any, JsonNode node) {
        if (node.isObject()) {
            ObjectNode copy = Json.object();
            any.shuffled(List.copyOf(node.properties()))
                    .forEach(field -> copy.set(field.getKey(), respelt(any, field.getValue())));
            return copy;
        }
        if (node.isArray()) {
            return Json.array()
                    .addAll(node.valueStream().map(item -> respelt(any, item)).toList());
        }
        return node.isInt() ? DoubleNode.valueOf(node.asDouble()) : node;
    }

    @Test
    void spellingDoesNotChangeTheCanonicalForm() {
        forAll(300, any -> {
            JsonNode tree = tree(any, 0);

            assertThat(Json.canonical(respelt(any, tree))).isEqualTo(Json.canonical(tree));
        });
    }

    @Test
    void theCanonicalFormLosesNothing() {
        Comparator<JsonNode> byValue = (one, other) -> one.isNumber() && other.isNumber()
                ? Double.compare(one.asDouble(), other.asDouble())
                : one.equals(other) ? 0 : 1;
        forAll(300, any -> {
            JsonNode tree = tree(any, 0);
            String canonical = Json.canonical(tree);

            assertThat(Json.read(canonical, JsonNode.class).equals(byValue, tree))
                    .as(canonical)
                    .isTrue();
        });
    }
}
