package dev.rugwatch.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.store.Job;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LanesTest {
    /** Each running job is its priority, its attempt and its age in seconds. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                            | FOR_ANY
            BACKFILL 1 0                                  | FOR_URGENT
            RELEASE 1 9                                   | NONE
            RELEASE 1 10                                  | FOR_URGENT
            RELEASE 2 0                                   | FOR_URGENT
            DRIFT 1 500, REQUESTED 1 3                    | NONE
            RELEASE 1 500, RELEASE 1 60                   | NONE
            RELEASE 1 500, RELEASE 1 120                  | FOR_URGENT
            BACKFILL 1 900, RELEASE 1 500, RELEASE 1 500  | NONE
            """)
    void onlyAnUrgentJobGoesBesideOthersAndOnlyOnceTheyAreSlow(String jobs, Lanes.Room room) {
        assertThat(Lanes.beside(Splitter.on(", ")
                        .omitEmptyStrings()
                        .splitToStream(jobs)
                        .map(Splitter.on(' ')::splitToList)
                        .map(words -> new Lanes.Running(
                                new Job(
                                        1,
                                        PackageRef.parse("name@1.0.0"),
                                        false,
                                        "",
                                        null,
                                        false,
                                        Job.Priority.valueOf(words.get(0)),
                                        Job.State.RUNNING,
                                        Integer.parseInt(words.get(1)),
                                        null),
                                Duration.ofSeconds(Long.parseLong(words.get(2)))))
                        .toList()))
                .isEqualTo(room);
    }
}
