package dev.rugwatch.cli;

import dev.rugwatch.compare.Scanner;
import dev.rugwatch.compare.Side;
import dev.rugwatch.extract.Extractor;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.recording.RecordingFile;
import dev.rugwatch.registry.Release;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** What a command-line argument names. Reading one touches neither the network nor the engine. */
sealed interface Target {
    record Published(PackageRef ref) implements Target {}

    record Local(Path path) implements Target {}

    record Stored(Manifest manifest) implements Target {}

    /** A recording, which is judged as it is and never run again. */
    record Recorded(Manifest manifest) implements Target {}

    static Target parse(String text) {
        Path path = Path.of(text);
        if (!text.isBlank() && Files.exists(path)) {
            if (Files.isRegularFile(path) && RecordingFile.looksLikeOne(path)) {
                return new Recorded(Extractor.replay(RecordingFile.read(path)));
            }
            return Files.isRegularFile(path) && UserFiles.looksLikeJson(path)
                    ? new Stored(UserFiles.manifest(path))
                    : new Local(path);
        }
        if (text.matches("[./~].*|[^@:]*(/.*|\\.tgz|\\.tar|\\.tar\\.gz|\\.recording\\.gz|\\.whl|\\.json)")) {
            throw new BadInputException(text + ": no such file or folder");
        }
        PackageRef ref = PackageRef.parse(text);

        return new Published(ref);
    }

    /** Whether an argument is a version or tag of the package before it, and not a package of its own. */
    static boolean isJustAVersion(String text, Target before) {
        return PackageRef.validVersion(text)
                && !Files.exists(Path.of(text))
                && !text.matches(".*\\.(tgz|tar|gz|whl|json)")
                && (!(before instanceof Local) || text.matches("v?\\d+\\..*|latest"));
    }

    default Side resolve(Scanner scanner, boolean asReleased) {
        return switch (this) {
            case Published(PackageRef ref) -> {
                scanner.requirePrivileges();
                Release release = scanner.registries().release(ref);
                yield Side.of(asReleased ? release.asReleased() : release);
            }
            case Local(Path path) -> Side.of(scanner.localReleases().local(path));
            case Recorded(Manifest manifest) -> Side.of(manifest, Optional::empty);
            case Stored(Manifest manifest) ->
                Side.of(manifest, () -> scanner.localReleases().recover(manifest));
        };
    }
}
