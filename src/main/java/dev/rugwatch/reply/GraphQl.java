package dev.rugwatch.reply;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.Words;
import java.net.URLDecoder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Answers a GraphQL query in its own shape, with planted content in each field. */
final class GraphQl {
    private static final int DEEPEST = 30;
    private static final Pattern TOKEN =
            Pattern.compile("\"[^\"]*\"|#.*|\\.\\.\\.\\s*(?:on\\s+)?\\w*|[@$]?\\w+\\s*:?|[{}()]");

    private static final Pattern IN_URL = Pattern.compile("[?&]query=([^&]*)");

    /** The fields of what stands for a list without being one. */
    private static final List<String> OF_A_CONNECTION =
            List.of("nodes", "edges", "items", "results", "pageInfo", "totalCount");

    private GraphQl() {}

    /** Empty for a request that holds no query. */
    static Optional<ObjectNode> replyTo(String target, String body, Content content) {
        return Json.tryParse(body)
                .map(request -> request.path("query").textValue())
                .or(() -> inUrl(target))
                .filter(query -> query.matches("(?s)\\s*(query|mutation|fragment|\\{).*}\\s*")
                        && !query.matches("(?s)\\s*\\{\\s*\".*"))
                .map(query -> Json.object().set("data", withLists(data(query, content), "")));
    }

    private static Optional<String> inUrl(String target) {
        try {
            return IN_URL.matcher(target).results().findFirst().map(query -> URLDecoder.decode(query.group(1), UTF_8));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    private static ObjectNode data(String query, Content content) {
        ObjectNode data = Json.object();
        Deque<ObjectNode> open = new ArrayDeque<>();
        String field = "";
        boolean aliased = false;
        int parentheses = 0;
        for (String token : TOKEN.matcher(query)
                .results()
                .map(MatchResult::group)
                .map(String::strip)
                .toList()) {
            parentheses += token.equals("(") ? 1 : token.equals(")") ? -1 : 0;
            if (parentheses > 0 || token.matches("(?s)[)\"#@].*") || open.size() > DEEPEST) {
                continue;
            }
            if (token.equals("{")) {
                open.push(open.isEmpty() ? data : field.isEmpty() ? open.getFirst() : child(open.getFirst(), field));
            } else if (token.equals("}")) {
                open.poll();
            }
            if (!token.matches("(?s)\\w.*") || open.isEmpty()) {
                field = "";
            } else if (!aliased) {
                field = token.replaceFirst("\\s*:", "");
                open.getFirst().set(field, content.value(field));
            }
            aliased = token.endsWith(":");
        }
        return data;
    }

    private static ObjectNode child(ObjectNode parent, String field) {
        if (field.matches("nodes|edges|items|results")) {
            return parent.putArray(field).addObject();
        }
        ObjectNode child = Json.object();
        parent.set(field, field.matches("(?i).*errors") ? Json.array() : child);
        return child;
    }

    /** A query does not say which fields are lists, but their names do. */
    private static JsonNode withLists(JsonNode node, String name) {
        node.properties().forEach(field -> field.setValue(withLists(field.getValue(), field.getKey())));
        if (node.isArray()) {
            node.forEach(item -> withLists(item, ""));
        }
        boolean list = node.isObject()
                && Content.isPlural(name)
                && !Words.has(Words.of(name), "^(create|update|delete|add|remove|set)|settings|details|stats")
                && OF_A_CONNECTION.stream().noneMatch(node::has);
        return list ? Json.array().add(node) : node;
    }
}
