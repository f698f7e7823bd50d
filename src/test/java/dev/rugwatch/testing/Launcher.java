package dev.rugwatch.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.model.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** Runs `./rugwatch` as a user does. */
public record Launcher(Map<String, String> environment) {
    public record Outcome(int code, String out, String err) {
        public JsonNode json() {
            return Json.read(out, JsonNode.class);
        }
    }

    public ProcessBuilder command(String... arguments) {
        ProcessBuilder builder = new ProcessBuilder(
                Stream.concat(Stream.of("./rugwatch"), Stream.of(arguments)).toList());
        builder.environment().remove("RUGWATCH_DEBUG");
        builder.environment().putAll(environment);
        return builder;
    }

    public Outcome run(String... arguments) throws IOException {
        Path err = Files.createTempFile("rugwatch", ".err");
        try {
            Process process = command(arguments).redirectError(err.toFile()).start();
            String out = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Outcome(process.onExit().join().exitValue(), out, Files.readString(err));
        } finally {
            Files.delete(err);
        }
    }
}
