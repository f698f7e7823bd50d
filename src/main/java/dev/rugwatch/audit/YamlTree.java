package dev.rugwatch.audit;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** Follows a YAML document's aliases and merges. The library's own merging never ends on a map that merges itself. */
final class YamlTree {
    /** No client nests servers deeper, and an alias may lead in a circle. */
    private static final int DEEPEST = 12;

    private record Visit(org.yaml.snakeyaml.nodes.Node value, int codePoint, int depth) {}

    private final String text;

    /** Aliases of aliases would otherwise multiply a few lines into billions of nodes. */
    private final Map<Visit, Node> made = new HashMap<>();

    YamlTree(String text) {
        this.text = text;
    }

    Node of(org.yaml.snakeyaml.nodes.Node root) {
        return visit(root, root, 0);
    }

    private Node visit(org.yaml.snakeyaml.nodes.Node value, org.yaml.snakeyaml.nodes.Node place, int depth) {
        Visit visit = new Visit(value, place.getStartMark().getIndex(), depth);
        Node node = made.get(visit);
        if (node == null) {
            node = make(value, text.offsetByCodePoints(0, visit.codePoint()), depth);
            made.put(visit, node);
        }
        return node;
    }

    private Node make(org.yaml.snakeyaml.nodes.Node value, int offset, int depth) {
        return switch (value) {
            case SequenceNode sequence
            when depth < DEEPEST ->
                new Node.Items(
                        sequence.getValue().stream()
                                .map(item -> visit(item, item, depth + 1))
                                .toList(),
                        offset);
            case MappingNode mapping when depth < DEEPEST -> new Node.Fields(fields(mapping, depth), offset);
            case ScalarNode scalar -> new Node.Text(scalar.getValue(), offset);
            default -> new Node.Text("", offset);
        };
    }

    /** A map's own keys win over merged ones, and an earlier merge over a later. */
    private Map<String, Node> fields(MappingNode mapping, int depth) {
        Map<String, Node> fields = new LinkedHashMap<>();
        for (NodeTuple pair : mapping.getValue()) {
            if (pair.getKeyNode().getTag().equals(Tag.MERGE)) {
                Node merged = visit(pair.getValueNode(), pair.getKeyNode(), depth + 1);
                (merged instanceof Node.Items items ? items.values() : List.of(merged))
                        .forEach(source -> source.fields().forEach(fields::putIfAbsent));
            }
        }
        for (NodeTuple pair : mapping.getValue()) {
            if (pair.getKeyNode() instanceof ScalarNode key && !key.getTag().equals(Tag.MERGE)) {
                if (pair.getValueNode().getTag().equals(Tag.NULL)) {
                    fields.remove(key.getValue());
                } else {
                    fields.put(key.getValue(), visit(pair.getValueNode(), key, depth + 1));
                }
            }
        }
        return fields;
    }
}
