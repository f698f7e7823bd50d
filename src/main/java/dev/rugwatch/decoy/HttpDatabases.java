package dev.rugwatch.decoy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rugwatch.reply.ClickHouseReplies;
import dev.rugwatch.reply.ElasticsearchReplies;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells a database's client from other HTTP clients, by what it calls itself or by the usual port. */
final class HttpDatabases {
    private static final Pattern CLICKHOUSE_DRIVER = Pattern.compile("(?i)clickhouse-(connect|js|go|rs)");
    private static final Pattern SEARCH_DRIVER =
            Pattern.compile("(?i)(elasticsearch|opensearch)-(py|js)|elastic-transport");
    private static final Pattern QUERY_IN_FORM =
            Pattern.compile("name=\"query\"[^\r]{0,200}+(?:\r\n[^\r]{1,200}+){0,3}+\r\n\r\n((?s:.*?))(?:\r\n--|$)");
    private static final int CLICKHOUSE_PORT = 8123;
    private static final int SEARCH_PORT = 9200;

    private HttpDatabases() {}

    /** Empty for any other request. */
    static Optional<Reply> replyTo(Peer peer, HttpRequest request, String body) {
        String path = request.uri().replaceFirst("(?s)\\?.*", "");
        if (isForClickHouse(peer, request, path)) {
            return Optional.of(clickHouse(peer, request, body));
        }
        return isForSearch(peer, request)
                ? ElasticsearchReplies.to(request.method().name(), path, peer.content(), peer::askedEnough)
                        .map(json -> Reply.text(200, Reply.JSON, json))
                : Optional.empty();
    }

    /** Elasticsearch's clients refuse any reply that does not name the product. */
    static Map<String, String> headersFor(Peer peer, HttpRequest request) {
        return isForSearch(peer, request) ? Map.of("X-Elastic-Product", "Elasticsearch") : Map.of();
    }

    private static boolean isForSearch(Peer peer, HttpRequest request) {
        return peer.port() == SEARCH_PORT
                || request.headers().contains("x-elastic-client-meta")
                || SEARCH_DRIVER.matcher(agent(request)).find();
    }

    /** Other services use this port too, but not these paths. */
    private static boolean isForClickHouse(Peer peer, HttpRequest request, String path) {
        return (peer.port() == CLICKHOUSE_PORT && path.matches("/(ping)?"))
                || CLICKHOUSE_DRIVER.matcher(agent(request)).find()
                || request.headers().names().stream()
                        .anyMatch(name -> name.toLowerCase(Locale.ROOT).startsWith("x-clickhouse-"));
    }

    private static String agent(HttpRequest request) {
        return request.headers().get(HttpHeaderNames.USER_AGENT, "");
    }

    private static Reply clickHouse(Peer peer, HttpRequest request, String body) {
        Matcher form = QUERY_IN_FORM.matcher(body);
        String sql = parameter(request, "query").orElse("") + "\n"
                + (body.startsWith("--") && form.find() ? form.group(1) : body);
        String format = parameter(request, "default_format")
                .orElse(request.headers().get("x-clickhouse-format", "TabSeparated"));
        String reply = sql.isBlank() ? "Ok.\n" : ClickHouseReplies.to(sql, format, peer.content(), peer::askedEnough);
        return new Reply(200, "text/plain; charset=UTF-8", ByteBuffer.wrap(reply.getBytes(ISO_8859_1)));
    }

    private static Optional<String> parameter(HttpRequest request, String name) {
        try {
            return new QueryStringDecoder(request.uri(), ISO_8859_1)
                    .parameters().getOrDefault(name, List.of()).stream().findFirst();
        } catch (IllegalArgumentException e) {
            // A broken escape.
            return Optional.empty();
        }
    }
}
