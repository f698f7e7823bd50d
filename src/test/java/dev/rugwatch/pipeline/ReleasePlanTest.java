package dev.rugwatch.pipeline;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.ecosystem.npm.Npm;
import dev.rugwatch.ecosystem.npm.Packument;
import dev.rugwatch.model.Json;
import dev.rugwatch.store.JobQueue;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReleasePlanTest {
    private static Packument index(String latest, String... versions) {
        return new Packument(
                Npm.name("name"),
                Map.of("latest", latest),
                Stream.of(versions).collect(toMap(Function.identity(), _ -> Json.object())),
                Map.of(),
                0);
    }

    @Test
    void aNewWatchScansTheLastTwoReleasesInVersionOrder() {
        assertThat(ReleasePlan.of(
                        index("1.10.0", "1.2.0", "1.9.0", "1.10.0-rc.1", "1.10.0", "2.0.0-beta.1"), Optional.empty()))
                .containsExactly(
                        new JobQueue.Wanted("1.9.0", "", null, true),
                        new JobQueue.Wanted("1.10.0", "", "1.9.0", false));
    }

    @Test
    void aKnownVersionIsScannedOnceItIsTaggedLatest() {
        assertThat(ReleasePlan.of(index("2.0.0", "1.4.0", "2.0.0"), Optional.of(Set.of("1.4.0", "2.0.0"))))
                .containsExactly(new JobQueue.Wanted("2.0.0", "", "1.4.0", false));
    }

    @Test
    void everyVersionNotSeenBeforeIsScannedAgainstTheOneBelowIt() {
        assertThat(ReleasePlan.of(
                        index("2.1.0", "1.0.0", "1.0.1", "2.0.0", "2.1.0-rc.1", "2.1.0"),
                        Optional.of(Set.of("1.0.0", "2.0.0"))))
                .containsExactly(
                        new JobQueue.Wanted("1.0.1", "", "1.0.0", false),
                        new JobQueue.Wanted("2.1.0-rc.1", "", "2.0.0", false),
                        new JobQueue.Wanted("2.1.0", "", "2.0.0", false));
    }
}
