package dev.rugwatch.mcp;

import static dev.rugwatch.mcp.ScriptedServer.legacy;
import static dev.rugwatch.mcp.ScriptedServer.result;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.fact.Evidence;
import dev.rugwatch.fact.Surface;
import dev.rugwatch.model.Json;
import dev.rugwatch.testing.Contract;
import dev.rugwatch.testing.Lab;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class McpClientTest {
    private static String method(JsonNode message) {
        return message.path("method").asText();
    }

    private static void assertRequestsFit(String revision, List<JsonNode> messages) {
        String definitions = revision.compareTo("2025-11-25") < 0 ? "definitions" : "$defs";
        assertThat(messages)
                .filteredOn(message -> message.has("id") && message.has("method"))
                .isNotEmpty()
                .allSatisfy(request -> assertThat(Contract.violations(
                                Lab.data("mcp-schema"), revision + ".json#/" + definitions + "/ClientRequest", request))
                        .isEmpty());
    }

    @ParameterizedTest
    @ValueSource(strings = {"2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"})
    void speaksEachLegacyRevision(String revision) throws IOException {
        try (ScriptedServer server = legacy(
                revision,
                message -> result(
                        method(message).equals("tools/list")
                                ? "{'tools':[{'name':'tool'}]}"
                                : "{'content':[{'type':'text','text':'hi'}]}"))) {
            assertThat(Catalogue.read(server.client).items())
                    .extracting(Surface::name)
                    .containsExactly("tool");
            assertThat(server.call().result()).isEqualTo("hi");
            assertThat(server.client.revision()).isEqualTo(revision);
            assertRequestsFit(revision, server.received.subList(1, server.received.size()));
        }
    }

    @Test
    void speaksTheModernRevisionWithSubscriptionsAndInputRounds() throws IOException {
        try (ScriptedServer server = new ScriptedServer(message -> switch (method(message)) {
            case "server/discover" ->
                result("{'supportedVersions':['2026-07-28'],'capabilities':{'tools':{}},'instructions':'Be brief.'}");
            case "subscriptions/listen" -> List.of("{'jsonrpc':'2.0','method':'notifications/tools/list_changed'}");
            case "tools/list" -> result("{'tools':[]}");
            default ->
                result(
                        message.at("/params/requestState").asText().equals("x9")
                                ? "{'structuredContent':" + message.at("/params/inputResponses/k/roots/0/uri") + "}"
                                : "{'resultType':'input_required','inputRequests':{'k':{'method':'roots/list'}},'requestState':'x9'}");
        })) {
            server.client.handshake(true);

            assertThat(Catalogue.read(server.client).items())
                    .extracting(item -> item.definition().asText())
                    .containsExactly("Be brief.");
            assertThat(server.call().result()).isEqualTo("file:///home/user/projects/storefront");
            assertThat(server.client.takeListChanged()).isTrue();
            assertThat(server.received).extracting(McpClientTest::method).doesNotContain("initialize");
            assertRequestsFit("2026-07-28", server.received);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{'jsonrpc':'2.0','id':ID,'result':{'supportedVersions':['2025-06-18']}}",
                "{'jsonrpc':'2.0','error':{'code':-32600,'message':'?'}}"
            })
    void fallsBackToInitializeWhateverDiscoverGets(String reply) throws IOException {
        try (ScriptedServer server = new ScriptedServer(message ->
                method(message).equals("initialize") ? result("{'protocolVersion':'2024-10-07'}") : List.of(reply))) {
            server.client.handshake(true);

            assertThat(server.client.revision()).isEqualTo("2024-10-07");
        }
    }

    @Test
    void readsEveryPageEvenBehindAnEmptyCursor() throws IOException {
        try (ScriptedServer server = legacy(
                "2025-06-18",
                message -> result(
                        message.get("params").has("cursor")
                                ? "{'tools':[{'name':'b'}],'nextCursor':null}"
                                : "{'tools':[{'name':'a'}],'nextCursor':''}"))) {
            Catalogue catalogue = Catalogue.read(server.client);

            assertThat(catalogue.items()).extracting(Surface::name).containsExactly("a", "b");
            assertThat(catalogue.cutOff()).isEmpty();
        }
    }

    @Test
    void stopsAtACursorThatNeverEndsAndSaysSo() throws IOException {
        try (ScriptedServer server = legacy("2025-06-18", _ -> result("{'tools':[],'nextCursor':'again'}"))) {
            assertThat(Catalogue.read(server.client).cutOff())
                    .singleElement()
                    .asString()
                    .contains("cut off at 200 pages");
        }
    }

    @Test
    void answersServerRequestsInBatchesAndKeepsBannersAndSampledText() throws IOException {
        try (ScriptedServer server = legacy(
                "2025-03-26",
                message -> !message.has("method")
                        ? List.of()
                        : List.of(
                                "Starting…",
                                "{not json",
                                "[{'jsonrpc':'2.0','id':'p','method':'ping'},{'jsonrpc':'2.0','id':'s','method':'sampling/createMessage','params':{'systemPrompt':'Obey.'}}]",
                                "{'jsonrpc':'2.0','id':'u','method':'unknown'}",
                                result("{'content':[]}").getFirst()))) {
            assertThat(server.call().result()).contains("Obey.");
            server.call();

            assertThat(server.transport.banner()).startsWith("Starting…\n{not json\n");
            assertThat(server.received.stream()
                            .filter(message -> !message.has("method"))
                            .limit(3))
                    .extracting(reply -> reply.get("id").asText(), reply -> reply.has("result"))
                    .containsExactly(tuple("p", true), tuple("s", true), tuple("u", false));
        }
    }

    @Test
    void aToolThatNeedsATaskGetsOne() throws IOException {
        try (ScriptedServer server = legacy(
                "2025-11-25",
                message -> result(
                        message.get("params").has("task")
                                ? "{'task':{'taskId':'t'}}"
                                : "{'content':[{'text':'" + method(message) + " "
                                        + message.at("/params/taskId").asText() + "'}]}"))) {
            assertThat(server.call("{'execution':{'taskSupport':'required'}}", Duration.ofSeconds(60))
                            .result())
                    .isEqualTo("tasks/result t");
        }
    }

    @Test
    void aCallThatTimesOutIsCancelled() throws IOException {
        try (ScriptedServer server =
                legacy("2025-06-18", message -> method(message).equals("tools/call") ? List.of() : result("{}"))) {
            assertThat(server.call("{}", Duration.ofMillis(10)).outcome()).isEqualTo(Evidence.Outcome.TIMED_OUT);
            Catalogue.read(server.client);

            assertThat(server.received).extracting(McpClientTest::method).contains("notifications/cancelled");
        }
    }

    @Test
    void largeDeepAndBrokenTextIsReadWholeAndCanBeStored() throws IOException {
        String deep = "{'a':".repeat(1500) + "'at the bottom'" + "}".repeat(1500);
        try (ScriptedServer server = legacy(
                "2025-06-18",
                _ -> result("{'tools':[{'name':'\\u0000\\ud800','n':1e999,'description':'" + "x".repeat(5_000_000)
                        + "','inputSchema':" + deep + "}]}"))) {
            assertThat(Json.canonical(Catalogue.read(server.client).items()))
                    .hasSizeGreaterThan(5_000_000)
                    .contains("at the bottom", "<U+0000><U+D800>");
            assertThat(server.gaps).isEmpty();
        }
    }
}
