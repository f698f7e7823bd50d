package dev.rugwatch.mcp;

import static dev.rugwatch.mcp.ScriptedServer.legacy;
import static dev.rugwatch.mcp.ScriptedServer.result;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.fact.Surface;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the client could not read is a gap. */
class ClientCapsTest {
    private static List<String> error(int code, String message) {
        return List.of("{'jsonrpc':'2.0','id':ID,'error':{'code':%d,'message':'%s'}}".formatted(code, message));
    }

    /** The catalogue of a server with one tool, that answers one method as given and lists nothing else. */
    private static Catalogue catalogue(String method, Function<JsonNode, List<String>> script) throws IOException {
        try (ScriptedServer server = new ScriptedServer(message -> {
            String asked = message.path("method").asText();
            return asked.equals(method)
                    ? script.apply(message)
                    : result("{'capabilities':{'tools':{},'prompts':{},'resources':{}},'tools':[{'name':'tool'}]}");
        })) {
            server.client.handshake(false);
            return Catalogue.read(server.client);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"prompts/list", "resources/list", "resources/templates/list"})
    void aListingThatFailsIsAGap(String method) throws IOException {
        Catalogue catalogue = catalogue(method, _ -> error(-32603, "the database is down"));

        assertThat(catalogue.cutOff()).containsExactly(method + " failed: it answered with error -32603");
        assertThat(catalogue.items()).extracting(Surface::name).containsExactly("tool");
    }

    @ParameterizedTest
    @CsvSource({"-32601, no", "-32603, Method not found", "-32000, Unknown method: prompts/list"})
    void aMissingMethodMeansThatThereAreNone(int code, String message) throws IOException {
        assertThat(catalogue("prompts/list", _ -> error(code, message)).cutOff())
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"tools", "prompts"})
    void aMethodCannotGoMissingAfterItsFirstPage(String list) throws IOException {
        Catalogue catalogue = catalogue(
                list + "/list",
                message -> message.get("params").has("cursor")
                        ? error(-32601, "no")
                        : result("{'" + list + "':[{'name':'first'}],'nextCursor':'2'}"));

        assertThat(catalogue.cutOff()).containsExactly(list + "/list failed: it answered with error -32601");
    }

    @Test
    void toolsThatCannotBeListedAreAFailure() throws IOException {
        assertThat(catalogue("tools/list", _ -> error(-32603, "no key")).failure())
                .isEqualTo("tools/list failed: it answered with an error: no key");
    }

    private static List<String> gapsOfACall(List<String> lines) throws IOException {
        try (ScriptedServer server = legacy("2025-06-18", message -> message.has("method") ? lines : List.of())) {
            server.call();
            return server.gaps;
        }
    }

    @Test
    void textForTheModelBeyondTheCapIsAGap() throws IOException {
        String sampling = "{'jsonrpc':'2.0','id':'s','method':'sampling/createMessage','params':{'systemPrompt':'"
                + "x".repeat(70_000) + "'}}";
        String done = result("{}").getFirst();

        assertThat(gapsOfACall(List.of(sampling, done))).isEmpty();
        assertThat(gapsOfACall(List.of(sampling, sampling, done)))
                .containsExactly("what the server put to the model or the user was cut off at 64 KiB");
    }

    @Test
    void aRequestWithAnOverlongIdIsAGap() throws IOException {
        assertThat(gapsOfACall(List.of(
                        "{'jsonrpc':'2.0','id':'" + "x".repeat(2_000) + "','method':'sampling/createMessage'}",
                        result("{}").getFirst())))
                .containsExactly("a request from the server was dropped for the length of its id");
    }

    @Test
    void endlessRoundsOfInputAreAGap() throws IOException {
        assertThat(gapsOfACall(result("{'resultType':'input_required'}")))
                .containsExactly("a request was given up after 5 rounds of asking for input");
    }
}
