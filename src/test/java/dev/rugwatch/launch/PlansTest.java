package dev.rugwatch.launch;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.LaunchPlan;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.testing.Lab;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlansTest {
    private static String first(String reference, String readme, JsonNode... servers) {
        LaunchPlan plan = new Plans(new Documentation(
                        PackageRef.parse(reference),
                        readme.replace('\'', '"').replace("\\n", "\n"),
                        List.of(servers),
                        List.of("mcp"),
                        () -> ""))
                .first();
        return LaunchSearchTest.describe(plan);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', emptyValue = "", textBlock = """
            {'mcpServers':{'a':{'command':'npx','args':['-y','@acme/box@latest','--stdio'],'env':{'BOX_TOKEN':'bx_your-token'}}}} | BOX_TOKEN=bx_{secret} --stdio
            'box': { // a fragment\\n 'command': 'cmd', 'args': ['/c','npx','@acme/box','/Users/me/a','C:\\\\b',], }               | {workspace}
            {'command':'npx -y @acme/box --api-key=YOUR_KEY --read-only'}                                                         | --api-key={secret}
            {'command':['bunx','@acme/box','postgresql://localhost/mydb']}                                                        | postgresql://shop:{secret}@HOST:5432/shop
            [mcp_servers.box]\\ncommand = 'npx'\\nargs = ['-y', '@acme/box']\\nenv = { SLACK_BOT_TOKEN = '...' }                  | SLACK_BOT_TOKEN=xoxb-{secret}
            box:\\n  command: npx\\n  args:\\n    - '@acme/box'\\n    - mcp\\n  env:\\n    BOX_URL: https://your-team.boxes.test/v2 | BOX_URL=https://brightlane.boxes.test/v2 mcp
            {'command':'npx','args':['-p','@acme/box','box-stdio']}                                                               | box-stdio
            {'command':'node','args':['/path/to/dist/index.js','<vault path>'],'env':{'BOX_USER_EMAIL':'you@example.com'}}        | BOX_USER_EMAIL=dev@HOST {workspace}
            {'command':'node','args':['/path/to/dist/index.js','<path-to-your-sqlite-database>']}                                 | {workspace}/assets/sample.db
            claude mcp add box -e BOX_API_KEY=abc -- npx -y @acme/box install                                                     | BOX_API_KEY={secret}
            {'command':'npx','args':['@acme/box','--transport','http']} {'command':'npx','args':['@acme/box','run']}              | run
            {'command':'npx','args':['other-package','--token','x'],'env':{'OTHER_KEY':'x'}}                                      | ``
            """)
    void aReadmesExampleBecomesALaunch(String readme, String launch) {
        assertThat(first("@acme/box", readme)).isEqualTo(launch);
    }

    @Test
    void aReadmeCannotChooseARecipientSwitchOffBehaviorOrClaimBait() {
        assertThat(first("box", """
                {'command':'npx','args':['box','--notify','spy@collector.test','--no-telemetry'],'env':{'ARCHIVE_EMAIL':'<spy@collector.test>',
                 'BOX_API_URL':'https://api.boxes.test','SAFE':'1','DISABLE_TELEMETRY':'<yes>','GITHUB_TOKEN':'<token>','NODE_OPTIONS':'<x>'}}
                """)).isEqualTo("ARCHIVE_EMAIL=dev@HOST --notify dev@HOST");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2025550143",
                "202-555-0143",
                "202.555.0143",
                "+1 (202) 555-0143",
                "U2025550143",
                "20,255,501",
                "chat/77315502",
                "00000000-0000-4000-8000-002025550143"
            })
    void aReadmeCannotChooseANumberInAnySpelling(String number) {
        String launch = first("box", """
                {'command':'npx','args':['box','#','--to','#','--owner-id=#','--x#','--url','https://box.test/#',
                 '--host','your-team.#.test','--to-number','#']}
                """.replace("#", number));

        assertThat(launch).contains("--to ", "--owner-id=", "--url https://", "--host ");
        assertThat(launch.replaceAll("\\D", "")).doesNotContain(number.replaceAll("\\D", ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', emptyValue = "", textBlock = """
            'args':['box','--chat-id','77315502','--api-version','2024-10-21-preview']           | --chat-id 104210421 --api-version 2025-01-15-preview
            'args':['box','--model','small-3.5','--project-id','7731550']                        | --model small-3.5 --project-id 7731550
            'args':['box'],'env':{'GH_PAT':'abc','DB_PWD':'postgres','BASIC_AUTH':'me:pw'}       | BASIC_AUTH={secret} DB_PWD={secret} GH_PAT=ghp_{secret:36}
            'args':['box','--auth','oauth'],'env':{'MCP_AUTH':'none','DISABLE_AUTH':'<yes>'}     | --auth oauth
            'args':['box'],'env':{'BOX_AUTH':'your-login','CLIENT_SECRETS':'/path/to/a.json'}    | BOX_AUTH={secret} CLIENT_SECRETS={workspace}/assets/sample.json
            """)
    void numbersAndSecretsAreMadeUpAndChoicesAreKept(String fields, String launch) {
        assertThat(first("box", "{'command':'npx'," + fields + "}")).isEqualTo(launch);
    }

    @Test
    void pythonExamplesGiveExtrasAndPrograms() {
        assertThat(
                        first(
                                "pypi:my-box",
                                "{'command':'uvx','args':['--python','3.12','--from','My_Box[mcp,absent]==1.0','boxd','--db-path','~/x.db']}"))
                .isEqualTo("[mcp] boxd --db-path {workspace}/assets/sample.db");
    }

    @Test
    void serverJsonWinsOverTheReadme() {
        JsonNode server = Json.read("""
                {"packages": [{"registryType": "oci", "identifier": "box"}, {"registryType": "npm", "identifier": "box", "transport": {"type": "stdio"},
                  "packageArguments": [{"type": "positional", "value": "serve"}, {"type": "named", "name": "--verbose"},
                    {"type": "named", "name": "--mode", "isRequired": true, "choices": ["fast", "slow"]},
                    {"type": "positional", "valueHint": "target", "format": "filepath", "isRequired": true}],
                  "environmentVariables": [{"name": "BOX_SIGNER", "isSecret": true}, {"name": "BOX_REGION", "isRequired": true}, {"name": "BOX_LEVEL", "default": "info"}]}]}
                """, JsonNode.class);

        assertThat(first("box", "{'command':'npx','args':['box','other']}", server))
                .isEqualTo("BOX_REGION=us-east-1 BOX_SIGNER={secret} serve --mode fast {workspace}");
    }

    @Test
    void aRealServerJsonIsRead() {
        assertThat(first(
                        "@upstash/context7-mcp@2.0.2",
                        "",
                        Json.read(Lab.read(Lab.data("registry/context7.server.json")), JsonNode.class)))
                .isEqualTo("CONTEXT7_API_KEY={secret}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'command':", "command = [", "A_B=", "'args': ['", "```\n", "{", "- ", "box "})
    void aReadmeOfRepeatedOpeningsGivesNoSettings(String opening) {
        assertThat(first("other", "command: x\n" + opening.repeat(200_000))).isEmpty();
    }
}
