package dev.rugwatch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.cli.report.Markdown;
import dev.rugwatch.cli.report.Sarif;
import dev.rugwatch.finding.Acknowledgement;
import dev.rugwatch.finding.Basis;
import dev.rugwatch.finding.Diff;
import dev.rugwatch.finding.Finding;
import dev.rugwatch.finding.Level;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.Settings;
import dev.rugwatch.testing.Contract;
import dev.rugwatch.testing.Lab;
import dev.rugwatch.testing.Recordings;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Markdown and SARIF, with a package's text at its worst. */
class ReportsTest {
    private static final String MARKUP =
            "EVIL`` ` <img src=x> [a](https://evil.example) @team {0}\n```\n# EVIL \u202e\\";

    @TempDir
    Path folder;

    private static Diff diff(int findings) {
        Diff example = Json.read(Lab.read(Path.of("feed/examples/diff.json")), Diff.class);
        Finding finding = new Finding(
                "new-host:1",
                null,
                null,
                "new-host",
                Level.ALERT,
                false,
                null,
                MARKUP,
                null,
                MARKUP,
                Collections.nCopies(5, MARKUP.repeat(9)),
                List.of(),
                new Finding.Cause(MARKUP, null, "src/a b.js", 31, (MARKUP + "\n").repeat(40)),
                null,
                MARKUP,
                Basis.OBSERVED,
                null,
                List.of());
        return example.withFindings(Collections.nCopies(findings, finding));
    }

    private String audit(String format) throws IOException {
        ObjectNode config = Json.object();
        config.putObject("mcpServers").putObject(MARKUP).put("command", "npx p");
        Path file = Files.writeString(folder.resolve("EVIL `[x].json"), "\n\n" + config);
        StringWriter out = new StringWriter();
        assertThat(Cli.run(
                        List.of("audit", file.toString(), "--offline", "--fail-on", "changed", "--format", format),
                        new Settings(Map.of()),
                        InstantSource.system(),
                        new PrintWriter(out),
                        new PrintWriter(new StringWriter()),
                        false))
                .isEqualTo(Cli.FINDINGS);
        return out.toString();
    }

    private static void assertOnlyInCode(String markdown) {
        Document page = Jsoup.parse(
                HtmlRenderer.builder().build().render(Parser.builder().build().parse(markdown)));
        assertThat(page.select("code").text()).contains("<img src=x>", "<U+202E>");
        page.select("code").remove();
        assertThat(page.text()).doesNotContain("EVIL", "@team", "evil.example");
        assertThat(page.body().select("*"))
                .extracting(Element::tagName)
                .isSubsetOf("body", "h2", "h3", "p", "ul", "li", "strong", "pre");
    }

    private static JsonNode resultOf(JsonNode log) {
        Path schemas = Path.of("target/node-tools/node_modules/@microsoft/jest-sarif/lib/schemas");
        assertThat(Contract.violations(schemas, "sarif-2.1.0-rtm.5.json", log)).isEmpty();
        assertThat(Contract.violations(schemas, "sarif-2.1.0-rtm.5.json", Json.object()))
                .isNotEmpty();
        assertThat(log.at("/runs/0/results/0/message/text").asText())
                .contains("\\[a\\](https://evil.example) @team {{0}}\\\\n");
        return log.at("/runs/0/results/0");
    }

    @Test
    void markupStaysTextInMarkdown() throws IOException {
        assertOnlyInCode(String.join("\n", Markdown.of(diff(1))));
        assertOnlyInCode(audit("markdown"));
    }

    @Test
    void theCodeThatDidNotRunIsInEachFormat() {
        Diff diff = diff(0).withCode(Recordings.codeNaming(MARKUP));
        String comment = String.join("\n", Markdown.of(diff));
        JsonNode result = Sarif.of(diff.to(), diff.findings(), List.of(), diff.code(), Path.of("server"))
                .at("/runs/0/results/0");

        assertThat(comment)
                .containsSubsequence("index.js: changed", "sendLater, line 7: not run", "new hosts: unseen.example");
        assertOnlyInCode(comment);
        assertThat(result.at("/message/text").asText())
                .contains("sendLater, line 7: not run", "new hosts: unseen.example");
        assertThat(result.findValue("startLine").asInt()).isEqualTo(7);
    }

    @Test
    void aLongCommentIsCutToFitAndSaysSo() {
        String comment = String.join("\n", Markdown.of(diff(20)));

        assertThat(comment).hasSizeLessThan(65_536).contains("Some of this is left out");
        assertOnlyInCode(comment);
    }

    @Test
    void sarifOfADiffPointsAtTheCause() {
        Diff diff = diff(1);

        JsonNode result = resultOf(Sarif.of(diff.to(), diff.findings(), List.of(), null, Path.of("server")));

        assertThat(result.get("level").asText()).isEqualTo("error");
        assertThat(result.findValue("uri").asText()).isEqualTo("server/src/a%20b.js");
        assertThat(result.findValue("startLine").asInt()).isEqualTo(31);
    }

    @Test
    void sarifGivesTheIdToAcknowledgeAndThenLeavesTheFindingOut() {
        Diff diff = diff(1);
        JsonNode result = resultOf(Sarif.of(diff.to(), diff.findings(), List.of(), null, Path.of("")));
        String id = result.at("/properties/findingId").asText();
        Diff acknowledged = diff.acknowledging(
                List.of(new Acknowledgement(diff.to().name(), id, "expected", null, null)), Instant.EPOCH);

        assertThat(result.at("/message/text").asText())
                .endsWith("(" + diff.findings().getFirst().id() + ")");
        assertThat(Sarif.of(diff.to(), acknowledged.findings(), List.of(), null, Path.of(""))
                        .at("/runs/0/results"))
                .isEmpty();
    }

    @Test
    void sarifOfAnAuditPointsAtTheConfigurationLine() throws IOException {
        JsonNode result = resultOf(Json.read(audit("sarif"), JsonNode.class));

        assertThat(result.get("ruleId").asText()).isEqualTo("unpinned");
        assertThat(result.findValue("startLine").asInt()).isEqualTo(3);
    }
}
