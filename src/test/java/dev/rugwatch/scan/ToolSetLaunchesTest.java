package dev.rugwatch.scan;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.rugwatch.launch.Documentation;
import dev.rugwatch.launch.ToolSets;
import dev.rugwatch.model.LaunchPlan;
import dev.rugwatch.model.PackageRef;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToolSetLaunchesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            It has tools.                                     |                                     | false
            `DESK_ENABLED_TOOLS=find,show` picks some         | NOT_STARTED                         | false
            `--enable-admin` adds tools                       | MORE                                 | false
            `--enable-admin` adds tools                       | NOT_STARTED                         | true
            `--enable-admin` and `--allow-delete` add tools   | NOT_STARTED MORE NOT_STARTED        | false
            `--enable-admin` and `--allow-delete` add tools   | NOT_STARTED NOT_STARTED NOT_STARTED | true
            """)
    void toolsThatNoTryStartsAreReported(String readme, String outcomes, boolean unseen) {
        ToolSets toolSets = new ToolSets(
                new Documentation(PackageRef.parse("npm:desk-mcp@1.0.0"), readme, List.of(), List.of(), () -> ""));
        Iterator<String> next = Splitter.on(' ')
                .omitEmptyStrings()
                .split(outcomes == null ? "" : outcomes)
                .iterator();

        assertThat(ToolSetLaunches.neverStarts(
                        toolSets, LaunchPlan.BARE, _ -> ToolSetLaunches.Outcome.valueOf(next.next())))
                .isEqualTo(unseen);
        assertThat(next).isExhausted();
    }
}
