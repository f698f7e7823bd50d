package dev.rugwatch.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.model.Setting;
import dev.rugwatch.testing.Launcher;
import dev.rugwatch.testing.RunningService;
import dev.rugwatch.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("machine")
class DatabaseOutageTest {
    @Test
    @Tag("long")
    void routesSayThatTheServiceIsUnavailableWhetherTheyUseEntitiesOrSql(@TempDir Path folder) throws IOException {
        RunningService service;
        try (TestDatabase database = new TestDatabase(folder.resolve("database"))) {
            service = new RunningService(
                    new Launcher(
                            Map.of("RUGWATCH_ROLES", "api", Setting.DB_URL.name(), TestDatabase.url(database.owner))),
                    folder.resolve("data"));
        }

        try (service) {
            assertThat(List.of("/v1/lookup?package=name", "/v1/feed.json", "/v1/watches", "/v1/scans"))
                    .extracting(path -> service.asAdmin("GET", path, "").statusCode())
                    .containsOnly(503);
        }
    }
}
