package dev.rugwatch.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.model.LaunchPlan;
import dev.rugwatch.model.PackageRef;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToolSetsTest {
    private static ToolSets of(String readme) {
        return new ToolSets(new Documentation(
                PackageRef.parse("npm:desk-mcp@1.0.0"), readme.replace("\\n", "\n"), List.of(), List.of(), () -> ""));
    }

    private static String shown(LaunchPlan plan) {
        return String.join(
                " ",
                Stream.concat(plan.environment().entrySet().stream().map(Object::toString), plan.arguments().stream())
                        .toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '§', textBlock = """
            | `--enable-admin` | Adds the admin tools |                                         ¦ --enable-admin
            Set `DESK_ALLOW_WRITE=1` to get the tools that change tickets.                      ¦ DESK_ALLOW_WRITE=1
            `DESK_EXPERIMENTAL`: turns on `merge_tickets`.                                      ¦ DESK_EXPERIMENTAL=true
            | --caps <caps> | more capabilities, possible values: vision, pdf. |                ¦ --caps vision,pdf
            `npx desk-mcp --toolsets=tickets,users`, or `all`                                   ¦ --toolsets=all
            "args": ["desk-mcp", "--features", "docs,billing"]                                  ¦ --features docs,billing
            `DESK_TOOLSETS` is a list of:\\n\\n| Set | Tools |\\n|--|--|\\n| `core` | a |\\n| `billing` | b | ¦ DESK_TOOLSETS=core,billing
            `--groups <list>` takes `core` and `audit`; `--allow-delete` adds one more tool      ¦ --groups core,audit --allow-delete
            """)
    void whatIsDocumentedIsSwitchedOn(String readme, String expected) {
        assertThat(shown(of(readme).together(LaunchPlan.BARE).getFirst())).isEqualTo(expected);
    }

    @Test
    void nothingIsSetThatHidesToolsOrSuppliesASecretOrARecipient() {
        assertThat(of("""
                Tools: `--disable-tools a,b`, `--read-only`, `ENABLE_TELEMETRY=1`, `--enable-http`, `DESK_ADMIN_TOKEN=abc`,
                `uvx --with extra desk-mcp`, `NODE_ENABLE_X=1`, `DESK_GROUPS=a12025550199`
                """).together(LaunchPlan.BARE)).isEmpty();
    }

    @Test
    void aSwitchThatTheLaunchHasAlreadyIsReplaced() {
        assertThat(of("Use `--toolsets all`.")
                        .together(LaunchPlan.BARE.withArguments(List.of("--toolsets", "core", "-q"))))
                .map(ToolSetsTest::shown)
                .containsExactly("-q --toolsets all");
    }
}
