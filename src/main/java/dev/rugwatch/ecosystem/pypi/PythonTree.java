package dev.rugwatch.ecosystem.pypi;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.ecosystem.gate.Tree;
import dev.rugwatch.fact.Dependency;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.registry.Integrity;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Gatherers;
import java.util.stream.Stream;

/** Fetches what a scan installed or built with, and the wheels that macOS and Windows install in its place. */
final class PythonTree {
    static final String REQUIRES_PYTHON = "requires-python";
    static final String METADATA = "metadata";

    private static final int AT_ONCE = 8;

    private PythonTree() {}

    static List<Tree.Fetched> fetch(Manifest manifest, PypiRegistry registry) {
        Dependency subject = new Dependency(
                "",
                manifest.subject().name().name(),
                manifest.subject().version(),
                Integrity.ofDigest(manifest.artifactDigest()).orElseThrow().toString());
        return Stream.of(List.of(subject), manifest.dependencies(), manifest.buildTools(), manifest.otherSystems())
                .flatMap(List::stream)
                .gather(Gatherers.mapConcurrent(AT_ONCE, wanted -> fetch(wanted, manifest, registry)))
                .flatMap(List::stream)
                .toList();
    }

    private static List<Tree.Fetched> fetch(Dependency wanted, Manifest manifest, PypiRegistry registry) {
        // A release can gain files later, and no one has read those.
        PypiProject project = registry.index(Pypi.name(wanted.name()))
                .orElseGet(() -> PypiProject.of(Pypi.name(wanted.name()), List.of()))
                .asOf(manifest.scannedAt());
        Optional<String> version = project.resolve(wanted.version());
        Optional<Integrity> scanned = Integrity.parse(wanted.integrity());
        List<PypiFile> files = new ArrayList<>();
        if (scanned.isPresent()) {
            files.add(version.flatMap(found -> project.files().stream()
                            .filter(file -> file.version().equals(found)
                                    && scanned.get().equals(file.integrity()))
                            .findFirst()
                            .or(() -> Optional.of(project.fileOf(found))))
                    .filter(file -> registry.archive(file)
                            .filter(scanned.get()::matches)
                            .isPresent())
                    .orElseThrow(() -> Tree.gone(wanted.name() + " " + wanted.version())));
        }
        version.ifPresent(found -> files.addAll(
                manifest.otherSystems().contains(wanted)
                        ? project.onlyElsewhere(found)
                        : project.forOtherSystems(found).values()));
        return files.stream()
                .distinct()
                .map(file -> {
                    Path archive = registry.archive(file).orElseThrow(() -> Tree.gone(file.name()));
                    ObjectNode description = Json.object().put(REQUIRES_PYTHON, file.requiresPython());
                    // An index must give it exactly as the wheel has it.
                    PythonArchive.readIfSound(archive)
                            .filter(_ -> file.wheel())
                            .map(PythonArchive::metadata)
                            .filter(text -> !text.contains("\uFFFD")
                                    && PlainText.storable(text).equals(text))
                            .ifPresent(text -> description.put(METADATA, text));
                    return Tree.Fetched.of(
                            project.name().at(file.version()),
                            file.name(),
                            Integrity.ofCached("sha256", archive),
                            archive,
                            file.uploadedAt(),
                            description,
                            registry.needsLogin(project.name(), file));
                })
                .toList();
    }
}
