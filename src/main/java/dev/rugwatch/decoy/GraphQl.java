package dev.rugwatch.decoy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.Words;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Answers a GraphQL query in its own shape, with a placeholder for each field. */
final class GraphQl {
    private static final int DEEPEST = 30;
    private static final Pattern TOKEN =
            Pattern.compile("\"[^\"]*\"|#.*|\\.\\.\\.\\s*(?:on\\s+)?\\w*|[@$]?\\w+\\s*:?|[{}()]");

    private GraphQl() {}

    /** Empty for a request that holds no query. */
    static Optional<ObjectNode> replyTo(String target, String body) {
        return Json.tryParse(body)
                .map(request -> request.path("query").textValue())
                .or(() -> inUrl(target))
                .filter(query -> query.matches("(?s)\\s*(query|mutation|fragment|\\{).*}\\s*")
                        && !query.matches("(?s)\\s*\\{\\s*\".*"))
                .map(query -> Json.object().set("data", data(query)));
    }

    private static Optional<String> inUrl(String target) {
        try {
            return new io.netty.handler.codec.http.QueryStringDecoder(target)
                    .parameters().getOrDefault("query", List.of()).stream().findFirst();
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    private static ObjectNode data(String query) {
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
                open.getFirst().set(field, placeholder(Words.of(field)));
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

    private static JsonNode placeholder(String words) {
        if (words.matches("(has|is) .*|success|ok")) {
            return BooleanNode.valueOf(!words.contains(" "));
        }
        return Words.endsWith(words, "count|total|number") ? LongNode.valueOf(1) : TextNode.valueOf("example");
    }
}
