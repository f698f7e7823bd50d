package dev.rugwatch.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.io.ByteSource;
import dev.rugwatch.decoy.NpmGateway;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.registry.PlainTarball;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/**
 * Unpacks the dependencies that npm is likely to want, which takes it ten times as long. npm still resolves the tree
 * from nothing, and keeps a folder only where it finds the digest that it has chosen.
 */
final class NpmHeadStart {
    private static final long MOST_BYTES = 512L << 20;
    private static final int MOST_FILES = 100_000;

    /** With any of these, npm does more than unpack. */
    private static final List<String> ACTED_ON = List.of(
            "/bin",
            "/directories/bin",
            "/bundleDependencies",
            "/bundledDependencies",
            "/os",
            "/cpu",
            "/libc",
            "/_integrity");

    private record Unpacked(NpmGateway.Fetched source, List<PlainTarball.File> files) {}

    private final TarArchiveOutputStream tar;
    private final ObjectNode laidOut = Json.object();
    private int files;

    private NpmHeadStart(TarArchiveOutputStream tar) {
        this.tar = tar;
    }

    static void addTo(TarArchiveOutputStream tar, List<NpmGateway.Fetched> likely) throws IOException {
        NpmHeadStart start = new NpmHeadStart(tar);
        Iterator<Unpacked> packages = likely.stream()
                .filter(fetched -> onlyNeedsUnpacking(fetched.document()))
                .flatMap(fetched ->
                        PlainTarball.read(fetched.archive()).map(files -> new Unpacked(fetched, files)).stream())
                .iterator();
        while (start.hasRoom() && packages.hasNext()) {
            start.add(packages.next());
        }
        start.finish();
    }

    private static boolean onlyNeedsUnpacking(JsonNode declared) {
        return ACTED_ON.stream().allMatch(field -> declared.at(field).isMissingNode());
    }

    private boolean hasRoom() {
        return files < MOST_FILES && tar.getBytesWritten() < MOST_BYTES;
    }

    private void add(Unpacked unpacked) throws IOException {
        if (!declarationIn(unpacked.files())
                .map(NpmHeadStart::onlyNeedsUnpacking)
                .orElse(false)) {
            return;
        }
        PackageRef ref = unpacked.source().ref();
        String folder = "node_modules/" + ref.name().name();
        for (PlainTarball.File file : unpacked.files()) {
            Chores.addFile(tar, folder + "/" + file.path(), file.mode(), file.content());
        }
        files += unpacked.files().size();
        laidOut.putObject(folder)
                .put("version", ref.version())
                .put("integrity", unpacked.source().integrity().toString());
    }

    private static Optional<JsonNode> declarationIn(List<PlainTarball.File> files) throws IOException {
        for (PlainTarball.File file : files) {
            if (file.path().equals("package.json")) {
                return Json.tryParse(file.content().asCharSource(UTF_8).read());
            }
        }
        return Optional.empty();
    }

    /** npm's record of what is on disk. It goes last, since npm ignores one that is older than a folder. */
    private void finish() throws IOException {
        ObjectNode record = Json.object().put("lockfileVersion", 3);
        record.set("packages", laidOut);
        Chores.addFile(
                tar,
                "node_modules/.package-lock.json",
                Chores.PUBLIC,
                ByteSource.wrap(record.toString().getBytes(UTF_8)));
    }
}
