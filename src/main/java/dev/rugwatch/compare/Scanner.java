package dev.rugwatch.compare;

import static java.util.Objects.requireNonNullElse;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.rugwatch.code.Forcing;
import dev.rugwatch.code.Part;
import dev.rugwatch.code.Ran;
import dev.rugwatch.diff.code.ForcedRun;
import dev.rugwatch.ecosystem.LocalReleases;
import dev.rugwatch.ecosystem.Networks;
import dev.rugwatch.ecosystem.Registries;
import dev.rugwatch.ecosystem.address.Contents;
import dev.rugwatch.extract.Extractor;
import dev.rugwatch.extract.RunMerger;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.launch.LaunchOptions;
import dev.rugwatch.launch.LaunchSearch;
import dev.rugwatch.launch.Plans;
import dev.rugwatch.model.LaunchPlan;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.Setting;
import dev.rugwatch.model.Settings;
import dev.rugwatch.probe.Probe;
import dev.rugwatch.recording.Recording;
import dev.rugwatch.registry.ArchiveCache;
import dev.rugwatch.registry.McpRegistry;
import dev.rugwatch.registry.Release;
import dev.rugwatch.sandbox.Engine;
import dev.rugwatch.sandbox.SharedEngine;
import dev.rugwatch.scan.ListingRecorder;
import dev.rugwatch.scan.Recorder;
import dev.rugwatch.scan.ReleaseDocs;
import dev.rugwatch.scan.ScanRequest;
import dev.rugwatch.scan.WarmUp;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes a manifest of a release, in as many sandboxes as it takes to find a launch that works.
 * The engine is opened on first use, and several scans may run at once. */
public final class Scanner implements AutoCloseable {
    private static final int MOST_SANDBOXES = 4;
    /** After this, the next sandbox is the last. */
    private static final Duration MOST_SPENT_SEARCHING = Duration.ofMinutes(3);

    /** How a server fails when a dependency has moved on without it. */
    private static final Pattern BROKEN_IMPORT = Pattern.compile(
            "(Import|ModuleNotFound|Attribute|Type|Syntax|PydanticUser)Error|ERR_(MODULE_NOT_FOUND|PACKAGE_PATH_NOT_EXPORTED|REQUIRE_ESM)|Cannot find module");

    private final Settings settings;
    private final Consumer<String> progress;
    private final Consumer<Recording> recordings;
    private final ArchiveCache archives;
    private final Registries registries;
    private final Optional<McpRegistry> mcpRegistry;
    private final SharedEngine engine;
    private final Readings readings;
    private final Optional<ScanReuse> reuse;
    /** By a manifest's id. It is no part of a manifest, since the package can forge it. */
    private final Cache<String, Ran> ran =
            CacheBuilder.newBuilder().maximumSize(8).build();

    public Scanner(Settings settings, Consumer<String> progress) {
        this(settings, progress, _ -> {}, false);
    }

    /**
     * @param recordings is given each sandbox's, on the thread that scans
     * @param reuses whether scans are kept on disk, and used again while nothing that they rest on has changed
     */
    public Scanner(Settings settings, Consumer<String> progress, Consumer<Recording> recordings, boolean reuses) {
        this.recordings = recordings;
        this.settings = settings;
        this.progress = progress;
        archives = new ArchiveCache(settings.get(Setting.STATE_FOLDER).resolve("archives"));
        engine = new SharedEngine(settings, progress);
        readings = new Readings(settings.get(Setting.STATE_FOLDER).resolve("readings"), engine::get);
        registries = new Registries(settings, archives, () -> engine().image().contents());
        reuse = reuses ? Optional.of(new ScanReuse(new KeptScans(settings), registries)) : Optional.empty();
        mcpRegistry = McpRegistry.of(settings, archives, Networks.of(settings));
    }

    public Engine engine() {
        return engine.get();
    }

    public Registries registries() {
        return registries;
    }

    public ArchiveCache archives() {
        return archives;
    }

    /** Releases that come from elsewhere than a registry. */
    public LocalReleases localReleases() {
        return new LocalReleases(registries, archives, engine);
    }

    /** @param name the one that is installed */
    public Manifest.Harness harness(PackageName name) {
        return name.ecosystem().runsHere() ? recorder().harness(name) : ListingRecorder.harness(name);
    }

    public void requirePrivilegesFor(PackageName name) {
        SharedEngine.requirePrivilegesFor(name);
    }

    public void requirePrivileges() {
        SharedEngine.requirePrivileges();
    }

    private Recorder recorder() {
        return new Recorder(settings, engine(), registries);
    }

    /** Whether a release gets the same dependencies today as in a manifest. Runs no package code, so false if that takes a build. */
    public boolean resolvesAs(Manifest manifest, Release release) {
        // Without a package inside, it has brought all that it uses.
        return !release.installed().name().ecosystem().hasRegistry()
                || recorder()
                        .resolve(release, manifest.launch().found())
                        .map(install -> Extractor.dependencies(install).equals(manifest.dependencies()))
                        .orElse(manifest.launch().bin() == null);
    }

    /** How a release's documentation says to start it. */
    public LaunchPlan firstPlan(Release release) {
        return firstPlan(release, LaunchPlan.BARE);
    }

    /** @param wanted the program, extras and arguments that a client's settings give it */
    LaunchPlan firstPlan(Release release, LaunchPlan wanted) {
        return new Plans(docsOf(release, mcpRegistry).documentation()).firstWith(wanted);
    }

    private ReleaseDocs docsOf(Release release, Optional<McpRegistry> registry) {
        return ReleaseDocs.read(release, registries.contents(release), registry, progress);
    }

    /** Works out how to start it. */
    public Manifest scan(Release release, LaunchOptions options) {
        return scanFrom(release, options, firstPlan(release));
    }

    /** Begins with this launch, and looks for a better one if it fails. */
    Manifest scanFrom(Release release, LaunchOptions options, LaunchPlan plan) {
        return keptOr(
                release, ScanReuse.question(release, options, plan, true), () -> searchFrom(release, options, plan));
    }

    /** Whether {@link #scanFrom} is likely to need no sandbox. */
    boolean hasKept(Release release, LaunchOptions options, LaunchPlan plan) {
        return reuse.flatMap(found ->
                        ScanReuse.question(release, options, plan, true).flatMap(found.kept()::answerTo))
                .isPresent();
    }

    private Manifest keptOr(Release release, Optional<Object> question, Supplier<Manifest> scan) {
        if (reuse.isEmpty() || question.isEmpty()) {
            return scan.get();
        }
        Optional<KeptScans.Scan> kept = reuse.get().find(question.get(), earlier -> resolvesAs(earlier, release));
        if (kept.isPresent()) {
            ran.put(kept.get().manifest().id(), new Ran(kept.get().ran()));
            return kept.get().manifest();
        }
        Manifest manifest = scan.get();
        reuse.get().keep(question.get(), manifest, ran(manifest));
        return manifest;
    }

    /** Has a manifest that a second scan has confirmed take the place of the first. */
    Manifest keepConfirmed(Manifest merged) {
        kept().ifPresent(kept -> kept.byId(merged.id())
                .ifPresent(first -> kept.keep(new KeptScans.Scan(merged, first.ran(), first.listings()))));
        return merged;
    }

    Optional<KeptScans> kept() {
        return reuse.map(ScanReuse::kept);
    }

    private Manifest searchFrom(Release release, LaunchOptions options, LaunchPlan plan) {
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
        ReleaseDocs docs = docsOf(release, mcpRegistry);
        LaunchSearch search = new LaunchSearch(docs.documentation(), options);
        List<Manifest> givenUp = new ArrayList<>();
        ScanRequest request = new ScanRequest(release, options, options.overriding(plan), docs, search);
        while (true) {
            Attempt attempt = attempt(request, Probe.DEFAULT_RING_BYTES);
            if (attempt.better() == null) {
                return RunMerger.after(givenUp, attempt.manifest());
            }
            givenUp.add(attempt.manifest());
            request = new ScanRequest(
                    attempt.release(),
                    options,
                    attempt.better(),
                    docs,
                    givenUp.size() + 1 < MOST_SANDBOXES && System.nanoTime() < lastStart ? search : null);
        }
    }

    /** Keeps to this launch. */
    Manifest scanWith(Release release, LaunchOptions options, LaunchPlan plan) {
        return keptOr(
                release, ScanReuse.question(release, options, plan, false), () -> scanAgain(release, options, plan));
    }

    /** The same, but never a kept scan. */
    Manifest scanAgain(Release release, LaunchOptions options, LaunchPlan plan) {
        return scanWith(release, options, plan, Probe.DEFAULT_RING_BYTES);
    }

    public Manifest scanWith(Release release, LaunchOptions options, LaunchPlan plan, int ringBytes) {
        return attempt(
                        new ScanRequest(
                                release, options, options.overriding(plan), docsOf(release, Optional.empty()), null),
                        ringBytes)
                .manifest();
    }

    private record Attempt(
            Release release, Manifest manifest, @Nullable LaunchPlan better) {}

    private Attempt attempt(ScanRequest request, int ringBytes) {
        Release release = request.release();
        if (registries.contents(release).orElse(null) instanceof Contents.Listing listing) {
            Recording recording = ListingRecorder.record(release, listing);
            recordings.accept(recording);
            return new Attempt(release, Extractor.manifest(recording), null);
        }
        Recorder recorder = recorder();
        Instant asOf = release.origin().resolvedAsOf();
        progress.accept("Scanning " + release.ref().brief()
                + (asOf == null
                        ? ""
                        : " with dependencies as of "
                                + asOf.atOffset(ZoneOffset.UTC).toLocalDate()));
        Recorder.Outcome outcome = recorder.record(request, ringBytes);
        // Packages published together are minutes apart, and a mirror may date a version by when it first fetched it.
        if (asOf != null && outcome.unresolved()) {
            progress.accept("The registry has no dependencies that old for " + release.ref() + "; trying later ones");
            Release later = release.resolvedAsOf(
                    asOf.equals(release.origin().publishedAt()) ? asOf.plus(Duration.ofDays(1)) : null);
            return attempt(
                    new ScanRequest(later, request.options(), request.plan(), request.docs(), request.search()),
                    ringBytes);
        }
        recordings.accept(outcome.recording());
        Manifest manifest = Extractor.manifest(outcome.recording());
        ran.put(manifest.id(), outcome.ran());
        return new Attempt(release, manifest, outcome.better());
    }

    /** For a command, which has only one scan's time in which to load everything. */
    public static void warmUp() {
        WarmUp.start();
    }

    boolean readsCode() {
        return settings.get(Setting.READ_CODE);
    }

    Readings readings() {
        return readings;
    }

    Ran ran(Manifest manifest) {
        return requireNonNullElse(ran.getIfPresent(manifest.id()), Ran.NOTHING);
    }

    /** Installs a release again as it was scanned, and gives what each forced launch of it did. */
    List<ForcedRun> force(
            Release release,
            LaunchOptions options,
            Manifest scanned,
            Forcing forcing,
            Predicate<Part> mayRunAtInstall) {
        if (forcing.untried().isEmpty()) {
            return List.of();
        }
        progress.accept("Forcing code of " + release.ref().brief() + " that did not run");
        ScanRequest request = new ScanRequest(
                release,
                options,
                options.overriding(scanned.launch().found()),
                docsOf(release, Optional.empty()),
                null);
        return recorder().force(request, forcing, mayRunAtInstall).stream()
                .map(launch -> new ForcedRun(
                        Extractor.manifest(launch.recording()), launch.targets(), launch.entered(), launch.commands()))
                .toList();
    }

    void report(String message) {
        progress.accept(message);
    }

    @Override
    public void close() {
        engine.close();
    }
}
