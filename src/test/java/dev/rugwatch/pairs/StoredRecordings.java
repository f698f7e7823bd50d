package dev.rugwatch.pairs;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.compare.Blame;
import dev.rugwatch.diff.Differ;
import dev.rugwatch.extract.Extractor;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.finding.Diff;
import dev.rugwatch.model.Json;
import dev.rugwatch.recording.Recording;
import dev.rugwatch.recording.RecordingFile;
import dev.rugwatch.registry.ArchiveCache;
import dev.rugwatch.sandbox.SandboxImage;
import dev.rugwatch.testing.Lab;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What the sandbox saw of each test package, in `src/test/resources/recordings`. */
final class StoredRecordings {
    static final Path FOLDER = Path.of("src/test/resources/recordings");

    private static final Map<String, Manifest> MANIFESTS = new ConcurrentHashMap<>();
    private static final ArchiveCache ARCHIVES = new ArchiveCache(Path.of("target/pair-archives"));

    private StoredRecordings() {}

    static Path fileOf(Pair.Side side) {
        return FOLDER.resolve(side.name() + RecordingFile.SUFFIX);
    }

    /** An archive's bytes depend on the machine's compressor, so a stored recording names its package's sources. */
    static void write(Pair.Side side, Recording recording) {
        ObjectNode json = withDigest(recording, side.sample().sourcesDigest());
        String text = json.toString();
        SandboxImage.Contents image = Lab.scanner().engine().image().contents();
        text = text.replace(image.address("npmRegistry").getHost(), "registry.test")
                .replace(image.address("pypiIndex").getHost(), "index.test");
        RecordingFile.write(Json.read(text, Recording.class), fileOf(side));
    }

    private static ObjectNode withDigest(Recording recording, String digest) {
        ObjectNode json = Json.MAPPER.valueToTree(recording);
        json.withObjectProperty("inputs").put("artifactDigest", digest);
        return json;
    }

    static Manifest manifest(Pair.Side side) {
        return MANIFESTS.computeIfAbsent(side.name(), _ -> {
            Recording recording = RecordingFile.read(fileOf(side));
            assertThat(List.of(
                            recording.inputs().artifactDigest(),
                            recording.inputs().harness().version()))
                    .as("%s is stale; make it again with ./rugwatch test --record", fileOf(side))
                    .containsExactly(side.sample().sourcesDigest(), Extractor.HARNESS_VERSION);
            String archive = side.sample().releaseIn(ARCHIVES).integrity().digest();
            return Extractor.manifest(Json.read(withDigest(recording, archive), Recording.class));
        });
    }

    static Diff diff(Pair pair) {
        Manifest before = manifest(pair.before());
        Manifest after = manifest(pair.after());
        return new Blame(ARCHIVES).explain(Differ.compare(before, after), before, after);
    }
}
