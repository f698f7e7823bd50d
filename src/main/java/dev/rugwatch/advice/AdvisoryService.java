package dev.rugwatch.advice;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.rugwatch.ecosystem.PackageManager;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.registry.WebFiles;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A service with OSV's API. It learns the name and version of everything that is asked about. */
record AdvisoryService(String address, WebFiles web) implements Advisories {
    private static final int MOST_QUERIES = 500;
    private static final int MOST_PAGES = 20;

    @Override
    public Map<PackageRef, List<JsonNode>> about(List<PackageRef> releases) {
        Map<PackageRef, List<JsonNode>> found = new HashMap<>();
        Map<String, JsonNode> records = new HashMap<>();
        for (List<PackageRef> batch : Lists.partition(releases, MOST_QUERIES)) {
            Map<PackageRef, String> pages = new LinkedHashMap<>(Maps.toMap(batch, _ -> ""));
            for (int page = 0; !pages.isEmpty(); page++) {
                List<PackageRef> asked = List.copyOf(pages.keySet());
                JsonNode results = read(web.post(address + "/v1/querybatch", queries(pages), null))
                        .path("results");
                if (results.size() != asked.size() || page >= MOST_PAGES) {
                    throw new RugwatchException(address + " does not answer as OSV's API does");
                }
                for (int index = 0; index < asked.size(); index++) {
                    List<JsonNode> own = found.computeIfAbsent(asked.get(index), _ -> new ArrayList<>());
                    results.path(index)
                            .path("vulns")
                            .forEach(brief -> own.add(
                                    records.computeIfAbsent(brief.path("id").asText(), this::record)));
                    pages.put(
                            asked.get(index),
                            results.path(index).path("next_page_token").asText(""));
                }
                pages.values().removeIf(String::isEmpty);
            }
        }
        return found;
    }

    private static String queries(Map<PackageRef, String> pages) {
        ObjectNode body = Json.object();
        pages.forEach((release, token) -> {
            ObjectNode query = body.withArrayProperty("queries").addObject().put("version", release.version());
            query.putObject("package")
                    .put("name", release.name().name())
                    .put("ecosystem", PackageManager.of(release.name()).osvName());
            if (!token.isEmpty()) {
                query.put("page_token", token);
            }
        });
        return body.toString();
    }

    private JsonNode record(String id) {
        return read(web.read(address + "/v1/vulns/" + URLEncoder.encode(id, UTF_8))
                .map(bytes -> new String(bytes, UTF_8))
                .orElse(""));
    }

    private JsonNode read(String text) {
        return Json.tryParse(text)
                .orElseThrow(() -> new RugwatchException(address + " does not answer as OSV's API does"));
    }
}
