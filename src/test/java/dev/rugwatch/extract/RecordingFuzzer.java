package dev.rugwatch.extract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.diff.Differ;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.finding.Diff;
import dev.rugwatch.finding.Finding;
import dev.rugwatch.model.Json;
import dev.rugwatch.testing.FuzzInput;
import java.util.ArrayList;
import java.util.List;

/** One line of a {@link Script} in each section. */
public final class RecordingFuzzer {
    private static final Manifest IDLE = Script.manifest(Script.SOMEONE, List.of());

    private RecordingFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        FuzzInput input = new FuzzInput(data);
        List<String> lines = new ArrayList<>();
        while (input.hasMore() && lines.size() < 100) {
            lines.add(input.raw());
        }
        Manifest manifest = Script.manifest(Script.SOMEONE, lines);
        assertThat(Json.read(storable(manifest), Manifest.class)).isEqualTo(manifest);
        assertThat(Differ.compare(manifest, manifest).findings()).allMatch(Finding::standing);
        for (Diff diff : List.of(Differ.compare(IDLE, manifest), Differ.compare(manifest, IDLE))) {
            assertThat(Json.read(storable(diff), Diff.class)).isEqualTo(diff);
        }
    }

    /** As it comes back from PostgreSQL, which holds UTF-8 without NUL. */
    private static String storable(Object document) {
        String json = new String(Json.canonical(document).getBytes(UTF_8), UTF_8);
        assertThat(json.replace("\\\\", "")).doesNotContain("\\u0000");
        return json;
    }
}
