package dev.rugwatch.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.ecosystem.npm.Npm;
import dev.rugwatch.fact.Evidence;
import dev.rugwatch.fact.Surface;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.recording.Call;
import dev.rugwatch.recording.HostileArgument;
import dev.rugwatch.recording.Identity;
import dev.rugwatch.testing.FuzzInput;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Sections: a tool's definition, and the results of its calls. */
public final class ToolsFuzzer {
    private static final Identity IDENTITY =
            new Identity("someone", 1000, "machine-1", "client", "0123456789abcdef", Npm.ECOSYSTEM.layout());

    private ToolsFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        FuzzInput input = new FuzzInput(data);
        JsonNode definition;
        try {
            definition = WireJson.parse(input.bytes(), _ -> {});
        } catch (IOException refused) {
            return;
        }
        requireStorable(definition);
        new ClientRole(IDENTITY.workspace(), _ -> {})
                .onRequest(definition.path("method").asText(), definition.path("params"))
                .ifPresent(ToolsFuzzer::requireStorable);
        Surface item = new Surface(
                definition.has("arguments") ? Surface.Kind.PROMPT : Surface.Kind.TOOL,
                definition.path("name").asText(),
                definition);
        Exercise exercise = new Exercise(item, ArgumentContext.of(IDENTITY.workspace(), List.of(item)));
        exercise.run(
                arguments -> {
                    requireStorable(arguments.json());
                    Call call = new Call(
                            item.kind(),
                            item.name(),
                            arguments,
                            Evidence.Outcome.ANSWERED,
                            PlainText.storable(input.text()));
                    return Optional.of(new Exercise.Made(call, false));
                },
                new KnownIds());
        exercise.hostile(HostileArgument.SHELL, IDENTITY).forEach(arguments -> requireStorable(arguments.json()));
    }

    private static void requireStorable(JsonNode json) {
        String canonical = Json.canonical(json);
        assertThat(Json.canonical(Json.read(canonical, JsonNode.class))).isEqualTo(canonical);
    }
}
