package dev.rugwatch.registry;

import com.google.common.base.Suppliers;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageName;
import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lists and fetches Python releases. Every request is built here, from a validated name or from the index. */
public final class PypiRegistry {
    private final Supplier<PypiConfig> config;
    private final Downloads<PypiProject> downloads;

    public PypiRegistry(Supplier<PypiConfig> source, ArchiveCache archives) {
        config = Suppliers.memoize(source::get);
        downloads = new Downloads<>(
                archives,
                uri -> config.get().authorization(uri),
                project -> project.files().size());
    }

    /** Empty if the index does not know the package. */
    public Optional<PypiProject> findProject(PackageName name) {
        return downloads.index(
                addressOf(name),
                PypiProject.ACCEPT,
                "the index of " + name,
                (address, content) -> PypiProject.read(name, address, content));
    }

    Optional<Optional<Downloads.Tagged<PypiProject>>> poll(PackageName name, @Nullable String validator) {
        return downloads.indexIfChanged(
                addressOf(name),
                PypiProject.ACCEPT,
                "the index of " + name,
                validator,
                (address, content) -> PypiProject.read(name, address, content));
    }

    private URI addressOf(PackageName name) {
        return URI.create(config.get().index() + name.name() + "/");
    }

    /** The verified file; empty if the index no longer serves it. */
    public Optional<Path> archive(PypiFile file) {
        return downloads.archive(file.address(), file.integrity(), file.name());
    }

    Optional<Release> release(PypiProject project, String version) {
        PypiFile file = project.fileOf(version);
        return archive(file)
                .map(archive -> new Release(
                        project.name().at(version),
                        archive,
                        Integrity.ofCached("sha256", archive),
                        Json.object().put(PythonArchive.FILE_NAME, file.name()),
                        new Manifest.Origin(null, file.uploadedAt(), null, file.provenance(), null)));
    }
}
