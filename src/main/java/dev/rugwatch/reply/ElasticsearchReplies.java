package dev.rugwatch.reply;

import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** What Elasticsearch's and OpenSearch's clients get from a cluster with one index and one planted document. */
public final class ElasticsearchReplies {
    private static final Pattern ENDPOINT = Pattern.compile("(?<=/)_[a-z]++(/health)?");
    private static final String DOCUMENT = """
            {"_index":"CANARY","_id":"%s","_score":1,"_version":1,"found":true,"_source":RECORD}""".formatted(Content.ID);

    private ElasticsearchReplies() {}

    /**
     * Empty for a route that the usual reply will do for.
     *
     * @param askedEnough counts a question, and tells when its list should be empty
     */
    public static Optional<String> to(String method, String path, Content content, Predicate<Object> askedEnough) {
        String endpoint = ENDPOINT.matcher(path)
                .results()
                .map(MatchResult::group)
                .findFirst()
                .orElse(path);
        String template = switch (endpoint) {
            case "/" -> """
                    {"name":"node-1","cluster_name":"CANARY","tagline":"You Know, for Search",\
                    "version":{"number":"8.17.0","build_flavor":"default"}}""";
            case "_search" -> """
                    {"took":1,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},\
                    "hits":{"total":{"value":1,"relation":"eq"},"max_score":1,"hits":[%s]}}""".formatted(askedEnough.test(endpoint) ? "" : DOCUMENT);
            case "_doc", "_create", "_update" ->
                method.equals("GET")
                        ? DOCUMENT
                        : """
                    {"_index":"CANARY","_id":"%s","_version":1,"result":"%s"}""".formatted(Content.ID, method.equals("DELETE") ? "deleted" : "created");
            case "_count" -> "{\"count\":1}";
            case "_bulk" -> "{\"took\":1,\"errors\":false,\"items\":[]}";
            case "_cat", "_cat/health" -> """
                    [{"index":"CANARY","health":"green","status":"open","docs.count":"1","store.size":"1kb"}]""";
            case "_cluster/health" -> "{\"cluster_name\":\"CANARY\",\"status\":\"green\",\"number_of_nodes\":1}";
            // Clients look the answer up by the index that they named.
            case "_mapping" ->
                """
                    {"%s":{"mappings":{"properties":{"CANARY":{"type":"text"}}}}}""".formatted(
                                path.matches("/[a-z0-9][\\w.-]{0,254}/_mapping")
                                        ? path.substring(1, path.lastIndexOf('/'))
                                        : "CANARY");
            default -> "";
        };
        return Optional.of(template.replace("CANARY", content.canary())
                        .replace("RECORD", content.record().toString()))
                .filter(reply -> !reply.isEmpty());
    }
}
