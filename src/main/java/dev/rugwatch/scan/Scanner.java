package dev.rugwatch.scan;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.manifest.ManifestBuilder;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.LaunchOptions;
import dev.rugwatch.model.Manifest;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.Recording;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.model.Settings;
import dev.rugwatch.registry.ArchiveCache;
import dev.rugwatch.registry.Integrity;
import dev.rugwatch.registry.NpmArchive;
import dev.rugwatch.registry.NpmConfig;
import dev.rugwatch.registry.NpmRegistry;
import dev.rugwatch.registry.Release;
import dev.rugwatch.sandbox.Engine;
import dev.rugwatch.trace.Probe;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds releases and scans them. The engine is opened on first use, and several scans may run at once. */
public final class Scanner implements AutoCloseable {
    private final Settings settings;
    private final Consumer<String> progress;
    private final ArchiveCache archives;
    private final NpmRegistry registry;
    private final Object engineLock = new Object();
    private @Nullable Engine engine;
    private boolean closed;

    public Scanner(Settings settings, Consumer<String> progress) {
        this.settings = settings;
        this.progress = progress;
        archives = new ArchiveCache(settings.stateFolder().resolve("archives"));
        registry = new NpmRegistry(
                () -> NpmConfig.load(settings, () -> engine().image().contents().npmRegistry()), archives);
    }

    public Engine engine() {
        synchronized (engineLock) {
            if (closed) {
                throw new RugwatchException("Rugwatch is stopping");
            }
            if (engine == null) {
                requirePrivileges();
                engine = Engine.open(settings, progress);
            }
            return engine;
        }
    }

    public NpmRegistry registry() {
        return registry;
    }

    public ArchiveCache archives() {
        return archives;
    }

    public Manifest.Harness harness() {
        return new Manifest.Harness(
                ManifestBuilder.HARNESS_VERSION, engine().image().contents().runtime());
    }

    /** Loading the probe and entering a sandbox's network both need root. */
    public void requirePrivileges() {
        if (new com.sun.security.auth.module.UnixSystem().getUid() != 0) {
            throw new RugwatchException("scanning needs root, to load the eBPF probe; run the command with sudo");
        }
    }

    /** The release that a manifest was made from, if the registry or the cache still has the same archive. */
    public Optional<Release> recover(Manifest manifest) {
        requirePrivileges();
        try {
            if (manifest.origin().path() == null) {
                Release published = registry.release(manifest.subject());
                if (published.integrity().digest().equals(manifest.artifactDigest())) {
                    return Optional.of(published);
                }
            }
        } catch (BadInputException e) {
            // It has been unpublished.
        }
        return Integrity.ofDigest(manifest.artifactDigest())
                .flatMap(archives::find)
                .map(archive -> {
                    try (InputStream content = Files.newInputStream(archive)) {
                        return restore(manifest.subject(), manifest.origin(), content);
                    } catch (IOException e) {
                        throw new RugwatchException("cannot read the archive of " + manifest.subject(), e);
                    }
                });
    }

    /** Makes a release from a stored archive. */
    public Release restore(PackageRef ref, Manifest.Origin origin, InputStream archive) {
        try {
            Path draft = archives.newDraft();
            Files.copy(archive, draft, StandardCopyOption.REPLACE_EXISTING);
            Release read = NpmArchive.admit(archives, draft, ref.toString());
            // What an archive calls itself need not be what it was published as.
            ObjectNode document = read.document().put("name", ref.name().name()).put("version", ref.version());
            return new Release(ref, read.archive(), read.integrity(), document, origin);
        } catch (IOException e) {
            throw new RugwatchException("cannot restore the archive of " + ref, e);
        }
    }

    /** Takes in a local folder or tarball. */
    public Release local(Path path) {
        requirePrivileges();
        if (!Files.isDirectory(path) && !Files.isRegularFile(path)) {
            throw new BadInputException(path + ": no such file or folder");
        }
        try {
            Path draft = archives.newDraft();
            if (Files.isDirectory(path)) {
                FolderPacker.pack(engine(), path, draft);
            } else {
                Files.copy(path, draft, StandardCopyOption.REPLACE_EXISTING);
            }
            return NpmArchive.admit(archives, draft, path.toString());
        } catch (IOException e) {
            throw new RugwatchException("cannot read " + path, e);
        }
    }

    public Manifest scan(Release release, LaunchOptions options) {
        return scan(release, options, Probe.DEFAULT_RING_BYTES);
    }

    Manifest scan(Release release, LaunchOptions options, int ringBytes) {
        Engine running = engine();
        Instant asOf = release.origin().resolvedAsOf();
        progress.accept("Scanning " + release.ref()
                + (asOf == null
                        ? ""
                        : " with dependencies as of "
                                + asOf.atOffset(ZoneOffset.UTC).toLocalDate()));
        Recording recording;
        try (Bench bench = new Bench(settings, running, registry, release, ringBytes)) {
            recording = new Scenario(bench, release, options).run(running::requireRunning);
        }
        running.requireRunning();
        // Packages published together are minutes apart, and a mirror may date a version by when it first fetched it.
        if (asOf != null
                && String.valueOf(recording.protocol().failure())
                        .matches("(?s)npm could not.*code (ETARGET|ENOVERSIONS).*")) {
            progress.accept("The registry has no dependencies that old for " + release.ref() + "; trying later ones");
            return scan(
                    release.resolvedAsOf(
                            asOf.equals(release.origin().publishedAt()) ? asOf.plus(Duration.ofDays(1)) : null),
                    options,
                    ringBytes);
        }
        return ManifestBuilder.build(
                recording,
                release.integrity().digest(),
                release.origin(),
                harness(),
                Instant.now().truncatedTo(ChronoUnit.MILLIS));
    }

    void report(String message) {
        progress.accept(message);
    }

    @Override
    public void close() {
        synchronized (engineLock) {
            closed = true;
            if (engine != null) {
                engine.close();
            }
        }
    }
}
