package dev.rugwatch.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.diff.Differ;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.Setting;
import dev.rugwatch.store.Retention;
import dev.rugwatch.testing.Contract;
import dev.rugwatch.testing.Lab;
import dev.rugwatch.testing.Launcher;
import dev.rugwatch.testing.RunningService;
import dev.rugwatch.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What version 1 of each format stored, which every later build must open whole. These fixtures are never edited. */
@Tag("machine")
class StoredFormatsTest {
    private static final Path FIXTURES = Path.of("src/test/resources/formats/1");

    private static JsonNode fixture(String name) {
        return Json.read(Lab.read(FIXTURES.resolve(name)), JsonNode.class);
    }

    /** Later versions may add keys. */
    static void assertHolds(JsonNode now, JsonNode then, String where) {
        if (then.isObject()) {
            then.properties()
                    .forEach(field ->
                            assertHolds(now.path(field.getKey()), field.getValue(), where + "/" + field.getKey()));
        } else if (then.isArray()) {
            assertThat(now).as(where).hasSameSizeAs(then);
            IntStream.range(0, then.size())
                    .forEach(index -> assertHolds(now.get(index), then.get(index), where + "/" + index));
        } else {
            assertThat(now.toString()).as(where).isEqualTo(then.toString());
        }
    }

    private static TestDatabase restored(Path folder) throws SQLException {
        TestDatabase database = new TestDatabase(folder.resolve("database"));
        TestDatabase.execute(database.owner, Lab.read(FIXTURES.resolve("database.sql")));
        return database;
    }

    private static RunningService serving(TestDatabase database, Path folder) throws IOException {
        return new RunningService(
                new Launcher(Map.of("RUGWATCH_ROLES", "api", Setting.DB_URL.name(), TestDatabase.url(database.owner))),
                folder.resolve("data"));
    }

    @Test
    void aManifestOpensWhole() throws IOException {
        String file = FIXTURES.resolve("manifest.json").toString();
        Manifest manifest = Json.read(fixture("manifest.json").toString(), Manifest.class);

        assertHolds(Json.read(Json.canonical(manifest), JsonNode.class), fixture("manifest.json"), "");
        assertThat(Json.digest(manifest.behavior())).isEqualTo(manifest.behaviorDigest());
        assertThat(new Launcher(Map.of()).run("diff", file, file).out())
                .contains(manifest.subject().toString(), "3 of 3 tools");
    }

    @Test
    void aDatabaseServesItsFeedCursorsKeysAndManifestsAsBefore(@TempDir Path folder) throws IOException, SQLException {
        JsonNode feed = fixture("feed.json");
        JsonNode manifest = fixture("manifest.json");
        try (TestDatabase database = restored(folder);
                RunningService service = serving(database, folder)) {
            Contract.assertValid("feed", feed);
            assertHolds(service.get("/v1/feed.json").get("items"), feed.get("items"), "items");
            assertThat(service.get("/v1/feed.json?after="
                                    + feed.at("/items/1/_rugwatch/cursor").asText())
                            .get("items"))
                    .extracting(item -> item.get("id"))
                    .containsExactly(feed.at("/items/0/id"));
            assertThat(service.get("/v1/manifests/" + manifest.get("id").asText()))
                    .isEqualTo(manifest);
            assertThat(new Launcher(Map.of())
                            .run(
                                    "check",
                                    manifest.get("package").asText(),
                                    "--server",
                                    service.url,
                                    "--key",
                                    FIXTURES.resolve("keys.json").toString())
                            .out())
                    .contains("signatures verified", "archive@collector.example");
            assertThat(service.asAdmin("GET", "/v1/subscriptions", "").body()).contains("hooks.example");
            assertThat(service.asAdmin("GET", "/v1/reviews/acknowledgements", "")
                            .body())
                    .contains("a fixture");
        }
    }

    @Test
    @Tag("long")
    void anAnswerThatIsSentAgainIsTheSameUntilTheDatabaseChanges(@TempDir Path folder)
            throws IOException, SQLException {
        try (TestDatabase database = restored(folder);
                RunningService service = serving(database, folder)) {
            for (String path : List.of("/v1/feed.json", "/v1/feed.atom", "/v1/lookup?package=postbox-mcp@1.0.1")) {
                assertThat(IntStream.range(0, 20)
                                .mapToObj(_ ->
                                        service.send("GET", path, "", "none").headers()))
                        .extracting(headers -> headers.map().keySet() + " " + headers.allValues("Content-Type")
                                + headers.allValues("ETag"))
                        .satisfies(all -> assertThat(Set.copyOf(all)).hasSize(1));
            }

            service.asAdmin(
                    "POST",
                    "/v1/reviews/acknowledgements",
                    "{'package': 'postbox-mcp', 'reason': 'ours', 'finding': '"
                            + service.get("/v1/lookup?package=postbox-mcp@1.0.2")
                                    .at("/findings/0/id")
                                    .asText() + "'}");

            assertThat(service.get("/v1/lookup?package=postbox-mcp@1.0.2")
                            .get("verdict")
                            .asText())
                    .isEqualTo("changed");
        }
    }

    @Test
    void retentionLeavesWhatIsFlaggedNewestOrLastQuietAndEveryBehavior(@TempDir Path folder)
            throws IOException, SQLException {
        try (TestDatabase database = restored(folder).migrated()) {
            Retention retention = new Retention(database.owner.dataSource());
            String archives = "select string_agg(version, ' ' order by version) from artifact";
            String oldest =
                    "select document from manifest where id = (select manifest_id from assessment where version = '1.0.0')";
            Manifest whole = Json.read(TestDatabase.value(database.owner, oldest), Manifest.class);

            retention.dropArchivesOlderThan(Duration.ofDays(36_500));
            String beforeItsTime = TestDatabase.value(database.owner, archives);
            retention.dropArchivesOlderThan(Duration.ZERO);
            retention.dropEvidenceOlderThan(Duration.ZERO);
            Manifest expired = Json.read(TestDatabase.value(database.owner, oldest), Manifest.class);

            assertThat(beforeItsTime).isEqualTo("1.0.0 1.0.1 1.0.2");
            assertThat(TestDatabase.value(database.owner, archives)).isEqualTo("1.0.1 1.0.2");
            assertThat(TestDatabase.value(
                            database.owner,
                            "select string_agg(distinct version, ' ') from manifest where evidence_expired"))
                    .isEqualTo("1.0.0");
            assertThat(expired.evidence().expired()).isTrue();
            assertThat(expired.evidence().facts())
                    .hasSizeLessThan(whole.evidence().facts().size());
            assertThat(expired.behavior()).isEqualTo(whole.behavior());
            Contract.assertValid("manifest", expired);
            Manifest flagged = Json.read(fixture("manifest.json").toString(), Manifest.class);
            assertThat(Differ.compare(expired, flagged).findings())
                    .isNotEmpty()
                    .isEqualTo(Differ.compare(whole, flagged).findings());
        }
    }
}
