package dev.rugwatch.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.ecosystem.npm.Npm;
import dev.rugwatch.fact.Surface;
import dev.rugwatch.model.Json;
import dev.rugwatch.recording.Call;
import dev.rugwatch.recording.Identity;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** A server in this process that answers each message with the lines that a function gives. */
final class ScriptedServer implements AutoCloseable {
    final List<JsonNode> received = new CopyOnWriteArrayList<>();
    final List<String> gaps = new CopyOnWriteArrayList<>();
    final StdioTransport transport;
    final McpClient client;

    /** @param script gives lines in which ' stands for " and ID for the message's id */
    ScriptedServer(Function<JsonNode, List<String>> script) throws IOException {
        Pipe toServer = Pipe.open();
        Pipe toClient = Pipe.open();
        Duration generous = Duration.ofSeconds(60);
        transport = new StdioTransport(
                Channels.newInputStream(toClient.source()), Channels.newOutputStream(toServer.sink()));
        client = new McpClient(
                transport,
                new Identity("user", 1000, "host", "client", "id", Npm.ECOSYSTEM.layout()),
                new Timeouts(
                        generous,
                        Duration.ofMillis(200),
                        generous,
                        (reply, limit) -> reply.handle((_, _) -> "")
                                .completeOnTimeout("", limit.toMillis(), TimeUnit.MILLISECONDS)
                                .join()),
                gaps::add);
        Thread.ofPlatform().daemon().start(() -> {
            try (BufferedReader in = new BufferedReader(Channels.newReader(toServer.source(), UTF_8));
                    PrintWriter out = new PrintWriter(Channels.newWriter(toClient.sink(), UTF_8), true)) {
                in.lines().map(line -> Json.read(line, JsonNode.class)).forEach(message -> {
                    received.add(message);
                    script.apply(message)
                            .forEach(line -> out.println(line.replace('\'', '"')
                                    .replace("ID", message.path("id").toString())));
                });
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    /** A legacy server whose handshake is taken care of. */
    static ScriptedServer legacy(String revision, Function<JsonNode, List<String>> script) throws IOException {
        ScriptedServer server =
                new ScriptedServer(message -> switch (message.path("method").asText()) {
                    case "server/discover", "prompts/list" ->
                        List.of("{'jsonrpc':'2.0','id':ID,'error':{'code':-32601,'message':'no'}}");
                    case "initialize" ->
                        result("{'protocolVersion':'" + revision + "','capabilities':{'tools':{},'prompts':{}}}");
                    case "notifications/initialized", "notifications/cancelled" -> List.of();
                    default -> script.apply(message);
                });
        assertThat(server.client.handshake(true)).isInstanceOf(Answer.Result.class);
        return server;
    }

    static List<String> result(String json) {
        return List.of("{'jsonrpc':'2.0','id':ID,'result':" + json + "}");
    }

    Call call(String definition, Duration limit) {
        return client.use(
                        new Surface(
                                Surface.Kind.TOOL, "tool", Json.read(definition.replace('\'', '"'), JsonNode.class)),
                        Call.Arguments.none(),
                        limit)
                .call();
    }

    Call call() {
        return call("{}", Duration.ofSeconds(60));
    }

    @Override
    public void close() {
        client.close();
    }
}
