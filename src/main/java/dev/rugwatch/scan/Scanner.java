package dev.rugwatch.scan;

import com.sun.security.auth.module.UnixSystem;
import dev.rugwatch.extract.Extractor;
import dev.rugwatch.extract.RunMerger;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.launch.LaunchOptions;
import dev.rugwatch.launch.LaunchSearch;
import dev.rugwatch.launch.Plans;
import dev.rugwatch.model.Ecosystem;
import dev.rugwatch.model.LaunchPlan;
import dev.rugwatch.model.Recipe;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.model.Settings;
import dev.rugwatch.probe.Probe;
import dev.rugwatch.registry.ArchiveCache;
import dev.rugwatch.registry.McpRegistry;
import dev.rugwatch.registry.NpmConfig;
import dev.rugwatch.registry.NpmRegistry;
import dev.rugwatch.registry.PypiConfig;
import dev.rugwatch.registry.PypiRegistry;
import dev.rugwatch.registry.Registries;
import dev.rugwatch.registry.Release;
import dev.rugwatch.sandbox.Engine;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds releases and scans them. The engine is opened on first use, and several scans may run at once. */
public final class Scanner implements AutoCloseable {
    private static final int MOST_SANDBOXES = 4;
    /** After this, the next sandbox is the last. */
    private static final Duration MOST_SPENT_SEARCHING = Duration.ofMinutes(3);

    /** How a server fails when a dependency has moved on without it. */
    private static final Pattern BROKEN_IMPORT = Pattern.compile(
            "(Import|ModuleNotFound|Attribute|Type|Syntax|PydanticUser)Error|ERR_(MODULE_NOT_FOUND|PACKAGE_PATH_NOT_EXPORTED|REQUIRE_ESM)|Cannot find module");

    private final Settings settings;
    private final Consumer<String> progress;
    private final ArchiveCache archives;
    private final Registries registries;
    private final Optional<McpRegistry> mcpRegistry;
    private final Object engineLock = new Object();
    private @Nullable Engine engine;
    private boolean closed;

    public Scanner(Settings settings, Consumer<String> progress) {
        this.settings = settings;
        this.progress = progress;
        archives = new ArchiveCache(settings.stateFolder().resolve("archives"));
        registries = new Registries(
                new NpmRegistry(
                        () -> NpmConfig.load(
                                settings, () -> engine().image().contents().npmRegistry()),
                        archives),
                new PypiRegistry(
                        () -> PypiConfig.load(
                                settings, () -> engine().image().contents().pypiIndex()),
                        archives));
        mcpRegistry = McpRegistry.of(settings, archives);
    }

    public Engine engine() {
        synchronized (engineLock) {
            if (closed) {
                throw new RugwatchException("Rugwatch is stopping");
            }
            if (engine != null && !engine.running()) {
                progress.accept("The Docker engine stopped answering");
                Engine lost = engine;
                engine = null;
                lost.close();
            }
            if (engine == null) {
                requirePrivileges();
                engine = Engine.open(settings, progress);
            }
            return engine;
        }
    }

    public Registries registries() {
        return registries;
    }

    public ArchiveCache archives() {
        return archives;
    }

    /** Releases that come from elsewhere than a registry. */
    public LocalReleases shelf() {
        return new LocalReleases(this);
    }

    public Manifest.Harness harness(Ecosystem ecosystem) {
        return new Manifest.Harness(
                Extractor.HARNESS_VERSION, engine().image().contents().runtime(ecosystem));
    }

    /** Loading the probe and entering a sandbox's network both need root. */
    public void requirePrivileges() {
        if (new UnixSystem().getUid() != 0) {
            throw new RugwatchException("scanning needs root, to load the eBPF probe; run the command with sudo");
        }
    }

    /** Whether a release gets the same dependencies today as in a manifest. Runs no package code, so false if that takes a build. */
    public boolean resolvesAs(Manifest manifest, Release release) {
        try (Bench bench = new Bench(settings, engine(), registries, release, Recipe.NONE, Probe.DEFAULT_RING_BYTES)) {
            Installer installer = Installer.of(bench, release, manifest.launch().found());
            try {
                installer.fetch();
            } catch (Installer.NotInstalledException e) {
                bench.sandbox.requireUndisturbed();
                return manifest.launch().bin() == null;
            }
            return Extractor.dependencies(installer.install()).equals(manifest.dependencies());
        }
    }

    /** How a release's documentation says to start it. */
    LaunchPlan firstPlan(Release release) {
        return new Plans(ReleaseDocs.read(release, mcpRegistry, progress).documentation()).first();
    }

    /** Works out how to start it. */
    public Manifest scan(Release release, LaunchOptions options) {
        return scanFrom(release, options, firstPlan(release));
    }

    /** Begins with this launch, and looks for a better one if it fails. */
    Manifest scanFrom(Release release, LaunchOptions options, LaunchPlan plan) {
        long lastStart = System.nanoTime() + MOST_SPENT_SEARCHING.toNanos();
        Manifest today = search(release, options, plan, lastStart);
        Manifest.Origin origin = release.origin();
        if (System.nanoTime() > lastStart
                || origin.resolvedAsOf() != null
                || origin.publishedAt() == null
                || !BROKEN_IMPORT
                        .matcher(String.valueOf(today.coverage().failure()))
                        .find()) {
            return today;
        }
        Manifest released = search(release.asReleased(), options, today.launch().found(), lastStart);
        return released.coverage().started() ? RunMerger.inPlaceOf(today, released) : today;
    }

    private Manifest search(Release release, LaunchOptions options, LaunchPlan plan, long lastStart) {
        ReleaseDocs paperwork = ReleaseDocs.read(release, mcpRegistry, progress);
        LaunchSearch search = new LaunchSearch(paperwork.documentation(), options);
        List<Manifest> givenUp = new ArrayList<>();
        ScanRequest assignment = new ScanRequest(release, options, options.overriding(plan), paperwork, search);
        while (true) {
            Attempt attempt = attempt(assignment, Probe.DEFAULT_RING_BYTES);
            if (attempt.better() == null) {
                return RunMerger.after(givenUp, attempt.manifest());
            }
            givenUp.add(attempt.manifest());
            assignment = new ScanRequest(
                    attempt.release(),
                    options,
                    attempt.better(),
                    paperwork,
                    givenUp.size() + 1 < MOST_SANDBOXES && System.nanoTime() < lastStart ? search : null);
        }
    }

    /** Keeps to this launch. */
    Manifest scanWith(Release release, LaunchOptions options, LaunchPlan plan) {
        return scanWith(release, options, plan, Probe.DEFAULT_RING_BYTES);
    }

    Manifest scanWith(Release release, LaunchOptions options, LaunchPlan plan, int ringBytes) {
        return attempt(
                        new ScanRequest(
                                release,
                                options,
                                options.overriding(plan),
                                ReleaseDocs.read(release, Optional.empty(), progress),
                                null),
                        ringBytes)
                .manifest();
    }

    private record Attempt(
            Release release, Manifest manifest, @Nullable LaunchPlan better) {}

    private Attempt attempt(ScanRequest assignment, int ringBytes) {
        Engine running = engine();
        Release release = assignment.release();
        Instant asOf = release.origin().resolvedAsOf();
        progress.accept("Scanning " + release.ref()
                + (asOf == null
                        ? ""
                        : " with dependencies as of "
                                + asOf.atOffset(ZoneOffset.UTC).toLocalDate()));
        Scenario.Outcome outcome;
        try (Bench bench = new Bench(
                settings, running, registries, release, assignment.options().recipe(), ringBytes)) {
            outcome = new Scenario(bench, assignment).run();
        }
        // Packages published together are minutes apart, and a mirror may date a version by when it first fetched it.
        if (asOf != null && outcome.unresolved()) {
            progress.accept("The registry has no dependencies that old for " + release.ref() + "; trying later ones");
            Release later = release.resolvedAsOf(
                    asOf.equals(release.origin().publishedAt()) ? asOf.plus(Duration.ofDays(1)) : null);
            return attempt(
                    new ScanRequest(
                            later,
                            assignment.options(),
                            assignment.plan(),
                            assignment.paperwork(),
                            assignment.search()),
                    ringBytes);
        }
        Manifest manifest = Extractor.build(
                outcome.recording(),
                release.integrity().digest(),
                release.origin(),
                harness(release.ref().name().ecosystem()),
                Instant.now().truncatedTo(ChronoUnit.MILLIS));

        return new Attempt(release, manifest, outcome.better());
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
