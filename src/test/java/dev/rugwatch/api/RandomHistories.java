package dev.rugwatch.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Sets;
import dev.rugwatch.ecosystem.npm.Npm;
import dev.rugwatch.feed.Envelope;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.testing.PaperScans;
import dev.rugwatch.testing.RunningService;
import dev.rugwatch.testing.Seeded;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Takes some packages through random releases, holds, withdrawals and acknowledgements, and gathers all that is public. */
final class RandomHistories {
    private final Fleet fleet;
    private final Seeded any;
    private final Map<String, List<String>> listed = new TreeMap<>();
    private final Map<String, String> newest = new HashMap<>();
    private final Set<String> marks = new HashSet<>();
    private final Set<String> everPublic = new HashSet<>();
    private final Set<PackageRef> releases = new LinkedHashSet<>();
    private int patch;

    RandomHistories(Fleet fleet, Seeded any, List<String> names) {
        this.fleet = fleet;
        this.any = any;
        names.forEach(name -> {
            fleet.watch(name);
            listed.put(name, new ArrayList<>(List.of("1.0.0")));
            newest.put(name, "1.0.0");
        });
    }

    /** Each package gets a release, and then something else happens to it. */
    void step() {
        patch++;
        listed.forEach((name, versions) -> {
            String version = PaperScans.next(any, newest.get(name), patch);
            newest.put(name, version);
            versions.add(version);
            releases.add(Npm.name(name).at(version));
            fleet.registry.list(name, versions);
        });
        noteWhatIsPublic();
        listed.keySet().forEach(this::intervene);
        noteWhatIsPublic();
    }

    private void intervene(String name) {
        List<JsonNode> reviews = admin("GET", "/v1/reviews", "")
                .get("reviews")
                .valueStream()
                .filter(review -> review.get("package").asText().startsWith("npm:" + name + "@"))
                .toList();
        List<String> findings =
                fleet.service.get("/v1/packages/npm/" + name + ".json").findValuesAsText("id");
        int choice = any.number(0, 5);
        if (choice < 2 && !reviews.isEmpty()) {
            admin(
                    "POST",
                    "/v1/reviews/" + any.of(reviews).get("id").asText() + (choice == 0 ? "/publish" : "/dismiss"),
                    "{'reason': 'expected'}");
        } else if (choice == 2 && !findings.isEmpty()) {
            admin(
                    "POST",
                    "/v1/reviews/acknowledgements",
                    "{'package': '%s', 'finding': '%s', 'reason': 'expected'}".formatted(name, any.of(findings)));
        } else if (choice == 3) {
            // It takes effect with the next listing.
            listed.get(name).remove(any.number(0, listed.get(name).size() - 2));
        } else if (choice == 4) {
            admin("GET", "/v1/reviews/acknowledgements", "")
                    .get("acknowledgements")
                    .valueStream()
                    .filter(given -> given.get("package").asText().equals("npm:" + name))
                    .limit(1)
                    .forEach(given -> admin(
                            "DELETE",
                            "/v1/reviews/acknowledgements?package=" + name + "&finding="
                                    + given.get("finding").asText(),
                            ""));
        }
    }

    private JsonNode admin(String method, String path, String body) {
        HttpResponse<String> response = fleet.service.asAdmin(method, path, body);
        assertThat(response.statusCode()).as(response.body()).isBetween(200, 204);
        return Json.tryParse(response.body()).orElse(Json.object());
    }

    private void noteWhatIsPublic() {
        for (PackageRef release : releases) {
            String status = RunningService.soon()
                    .pollDelay(Duration.ZERO)
                    .until(
                            () -> fleet.service
                                    .get("/v1/lookup?package=" + encoded(release))
                                    .get("status")
                                    .asText(),
                            List.of("done", "held")::contains);
            PaperScans.lines(release.version()).stream()
                    .map(line -> PaperScans.mark(release.name(), line))
                    .forEach(mark -> {
                        marks.add(mark);
                        if (status.equals("done")) {
                            everPublic.add(mark);
                        }
                    });
        }
    }

    private static String encoded(Object text) {
        return URLEncoder.encode(text.toString(), UTF_8);
    }

    /** What no release that was ever public has. */
    Set<String> secrets() {
        return Set.copyOf(Sets.difference(marks, everPublic));
    }

    Set<String> shown() {
        return everPublic;
    }

    /** The answer of every public route about these packages, with signed statements opened. */
    String everythingServed() {
        List<String> paths = new ArrayList<>(List.of("/", "/q/metrics"));
        listed.keySet().forEach(name -> {
            paths.addAll(List.of(
                    "/v1/feed.json?package=" + name,
                    "/v1/feed.atom?package=" + name,
                    "/v1/packages/npm/" + name + ".json",
                    "/v1/statements/packages/npm/" + name + ".json",
                    "/packages/npm/" + name));
            fleet.service
                    .get("/v1/feed.json?package=" + name)
                    .findValuesAsText("cursor")
                    .forEach(cursor -> paths.add("/v1/statements/diffs/" + cursor));
        });
        for (PackageRef release : releases) {
            String other = any.of(releases.stream()
                            .filter(one -> one.name().equals(release.name()))
                            .toList())
                    .version();
            Stream.of("/v1/lookup", "/diff")
                    .forEach(route -> Stream.of("", other)
                            .forEach(from ->
                                    paths.add(route + "?package=" + encoded(release) + "&from=" + encoded(from))));
            Stream.of("/v1/manifests/", "/v1/statements/manifests/", "/manifests/")
                    .forEach(route ->
                            paths.add(route + PaperScans.manifest(release).id()));
        }
        return paths.stream()
                .map(path -> opened(fleet.service.send("GET", path, "", "none").body()))
                .collect(joining("\n"));
    }

    static String opened(String document) {
        return Envelope.parse(document.getBytes(UTF_8))
                .map(envelope -> new String(Base64.getDecoder().decode(envelope.payload()), UTF_8))
                .orElse(document);
    }
}
