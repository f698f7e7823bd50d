package dev.rugwatch.launch;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.model.LaunchPlan;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.recording.Identity;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LaunchSearchTest {
    private static LaunchSearch search(String readme, LaunchOptions options) {
        return new LaunchSearch(
                new Documentation(
                        PackageRef.parse("pypi:box"),
                        readme,
                        List.of(),
                        List.of("mcp", "dev"),
                        () -> "os.getenv('SENTRY_KEY'); os.environ['BOX_DIR']; os.environ.get('BOX_API_TOKEN')"),
                options);
    }

    static String describe(LaunchPlan plan) {
        return Stream.of(
                        plan.environment().entrySet().stream().map(Object::toString),
                        plan.extras().stream().map(extra -> "[" + extra + "]"),
                        Stream.ofNullable(plan.bin()),
                        plan.arguments().stream())
                .flatMap(Function.identity())
                .collect(joining(" "))
                .replace(Identity.SETTING_HOST, "HOST");
    }

    private static String after(LaunchPlan plan, String output) {
        return describe(search("Set BOX_API_KEY.", LaunchOptions.NONE)
                .after(plan, new LaunchSearch.Failure(output.replace("\\n", "\n"), false, false), List.of())
                .orElseThrow());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Please set BOX_TOKEN and BOX_TEAM_ID environment variables          | BOX_TEAM_ID=104210421 BOX_TOKEN={secret}
            Missing variables:\\n - IMAP_HOST\\n - IMAP_PORT\\nOptional: LOG_DIR | IMAP_HOST=HOST IMAP_PORT=993
            KeyError: 'REDIS_URL'                                               | REDIS_URL=redis://default:{secret}@HOST:6379
            1 validation error for Settings\\napi_key\\n  Field required        | BOX_API_KEY={secret}
            error: the following arguments are required: --db-path, --user      | --db-path {workspace}/assets/sample.db --user storefront
            Missing required argument: base-url                                 | --base-url https://HOST
            Please provide a database URL as a command-line argument            | postgresql://shop:{secret}@HOST:5432/shop
            Usage: box [options] <allowed-directory>                            | {workspace}
            Usage: box COMMAND\\nCommands:\\n  sse  Over HTTP\\n  stdio  Local   | stdio
            Error: A Box api token is required                                  | BOX_API_TOKEN={secret}
            ModuleNotFoundError: No module named 'mcp'                          | [mcp]
            """)
    void whatStderrAsksForIsAdded(String output, String launch) {
        assertThat(after(LaunchPlan.BARE, output)).isEqualTo(launch);
    }

    @Test
    void aSubcommandThatOnlyItsHelpNamesIsFound() {
        LaunchSearch search = search("", LaunchOptions.NONE);
        List<String> tried = new ArrayList<>();
        for (Optional<LaunchPlan> plan = Optional.of(LaunchPlan.BARE); plan.isPresent(); ) {
            tried.add(describe(plan.get()));
            String output = tried.getLast().equals("--help")
                    ? "Commands:\n  sync  Copy files\n  mcp   Serve tools"
                    : "Nothing to do";
            plan = search.after(plan.get(), new LaunchSearch.Failure(output, false, false), List.of());
        }

        assertThat(tried).containsSubsequence("", "--help", "mcp");
        assertThat(search.giveUp()).contains(LaunchPlan.BARE);
    }

    @Test
    void aSecretThatManyToolsWantAsAJwtIsMadeOne() {
        LaunchPlan plan = LaunchPlan.BARE.plusVariables(Map.of("BOX_TOKEN", "{secret}"));
        String error = "Access token is not in valid JWT format";

        assertThat(search("", LaunchOptions.NONE)
                        .afterCalls(plan, List.of("", error))
                        .orElseThrow()
                        .environment()
                        .get("BOX_TOKEN"))
                .matches("eyJ\\w+\\.eyJ\\w+\\.\\{secret}");
        assertThat(search("", LaunchOptions.NONE).afterCalls(plan, List.of("", "", "", error)))
                .isEmpty();
    }

    @Test
    void aMissingBrowserIsSupplied() {
        assertThat(search("", LaunchOptions.NONE)
                        .afterCalls(
                                LaunchPlan.BARE,
                                List.of("", "Could not find Google Chrome executable for channel 'stable'")))
                .contains(LaunchPlan.BARE.withBrowser());
    }

    @Test
    void minifiedSourceIsNoComplaint() {
        assertThat(after(
                        LaunchPlan.BARE,
                        "if(!process.env.UNUSED_KEY)throw Error('missing');".repeat(1_200)
                                + "\nError: BOX_HOST is required"))
                .isEqualTo("BOX_HOST=HOST");
    }

    @Test
    void aRefusedFlagGoesAndAWrongPrefixIsMended() {
        assertThat(after(
                        LaunchPlan.BARE.withArguments(List.of("run", "--new", "x", "--old")),
                        "error: unknown option '--new'"))
                .isEqualTo("run --old");
        assertThat(after(LaunchPlan.BARE.plusVariables(Map.of("BOX_KEY", "{secret}")), "BOX_KEY must start with 'bk_'"))
                .isEqualTo("BOX_KEY=bk_{secret}");
    }

    @Test
    void theSearchEndsEvenIfEachTryAsksForMore() {
        LaunchSearch search = search("", LaunchOptions.NONE);

        assertThat(Stream.iterate(
                        Optional.of(LaunchPlan.BARE),
                        Optional::isPresent,
                        plan -> search.after(
                                plan.orElseThrow(),
                                new LaunchSearch.Failure(
                                        "KEY_"
                                                + plan.orElseThrow()
                                                        .environment()
                                                        .size() + " is missing",
                                        false,
                                        false),
                                List.of())))
                .hasSize(LaunchSearch.MOST_TRIES);
    }

    @Test
    void aGivenValueIsNeverTakenForAName() {
        assertThat(search("", new LaunchOptions(Map.of("ACCOUNT", "ACME_PROD_7F3K9"), List.of()))
                        .after(
                                LaunchPlan.BARE,
                                new LaunchSearch.Failure(
                                        "account ACME_PROD_7F3K9 not found; BOX_API_VERSION is required", false, false),
                                List.of())
                        .orElseThrow()
                        .environment())
                .containsOnlyKeys("BOX_API_VERSION");
    }

    @Test
    void whatTheUserGaveIsNeverReplaced() {
        LaunchSearch search = search("", new LaunchOptions(Map.of("BOX_TOKEN", "theirs"), List.of("--theirs")));

        assertThat(search.after(
                        LaunchPlan.BARE,
                        new LaunchSearch.Failure("BOX_TOKEN or --token is required", true, false),
                        List.of()))
                .isEmpty();
    }

    @Test
    void oneToolCanAskForASecretButNotForAnAddress() {
        assertThat(search("", LaunchOptions.NONE)
                        .afterCalls(
                                LaunchPlan.BARE,
                                List.of(
                                        "MISSING_ID: an id is required",
                                        "The BOX_KEY environment variable is not set",
                                        "This tool needs the BOX_URL environment variable"))
                        .map(LaunchSearchTest::describe))
                .contains("BOX_KEY={secret}");
    }
}
