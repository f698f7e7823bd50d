package dev.rugwatch.api;

import com.google.common.collect.Maps;
import dev.rugwatch.diff.Differ;
import dev.rugwatch.fact.Actor;
import dev.rugwatch.fact.Destination;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Location;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.fact.Stage;
import dev.rugwatch.fact.Surface;
import dev.rugwatch.fact.Value;
import dev.rugwatch.finding.Diff;
import dev.rugwatch.knowledge.Root;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.Setting;
import dev.rugwatch.pipeline.Worker;
import dev.rugwatch.recording.KernelEvent;
import dev.rugwatch.store.Database;
import dev.rugwatch.store.Job;
import dev.rugwatch.store.Lease;
import dev.rugwatch.store.ScanResult;
import dev.rugwatch.testing.PaperScans;
import dev.rugwatch.testing.Recordings;
import dev.rugwatch.testing.TestDatabase;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * A worker process with the real queue and a scan on paper: a version's build metadata says what it does,
 * as in `1.0.1+host.hook`.
 */
public final class FakeWorker {
    /** A file name that means something in HTML, XML and Slack. */
    static final String HOOK = "<!channel>&<b>]]>";

    static final String MARKUP = "<img src=x><script>x()</script>";

    /** Packages whose names begin so are left to {@link PaperScans}. */
    static final String PAPER = "paper";

    private FakeWorker() {}

    static Process start(Database database) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin/java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        FakeWorker.class.getName())
                .redirectError(ProcessBuilder.Redirect.appendTo(new File("target/service-test.log")));
        builder.environment().put(Setting.DB_URL.name(), TestDatabase.url(database));
        return builder.start();
    }

    public static void main(String[] arguments) throws IOException {
        try (Worker _ = new Worker(
                Database.parse(System.getenv(Setting.DB_URL.name())).dataSource(), () -> {}, FakeWorker::inspect)) {
            System.in.readAllBytes();
        }
    }

    private static ScanResult inspect(Lease lease) {
        Job job = lease.job();
        if (job.drift() && job.release().name().name().startsWith(GatedRegistry.PREFIX)) {
            return ScanResult.NOTHING_MOVED;
        }
        System.out.println(job.release());
        // Uneven times make results arrive out of order.
        LockSupport.parkNanos(Math.floorMod(job.release().hashCode(), 40) * 1_000_000L);
        if (job.release().version().contains("slow")) {
            while (!Thread.interrupted()) {
                LockSupport.park();
            }
            System.err.println(job.release() + " was interrupted");
        }
        if (job.release().name().name().startsWith(PAPER)) {
            return PaperScans.compare(
                    job.baseline() == null ? null : job.release().name().at(job.baseline()), job.release());
        }
        Manifest before =
                job.baseline() == null ? null : manifest(job.release().name().at(job.baseline()));
        Manifest after = manifest(job.release());
        Diff diff = Differ.compare(before, after);
        return new ScanResult(
                before,
                after,
                job.release().version().contains("markup") ? diff.withCode(Recordings.codeNaming(MARKUP)) : diff);
    }

    private static Manifest manifest(PackageRef release) {
        Map<String, KernelEvent.Action> behaviors = Map.of(
                "host", Recordings.connect("203.0.113.7"), "hook", Recordings.write("/home/someone/.claude/" + HOOK));
        Manifest manifest = Recordings.manifest(
                release,
                Recordings.NO_ORIGIN,
                Maps.filterKeys(behaviors, release.version()::contains).values().toArray(KernelEvent.Action[]::new));
        List<Fact> destroyed = Stream.of("draft", "notes")
                .filter(release.version()::contains)
                .map(name -> Recordings.destroys("/" + name + ".md"))
                .toList();
        return Recordings.adding(
                release.name().name().startsWith(GatedRegistry.PREFIX) ? GatedRegistry.installed(manifest) : manifest,
                release.version().contains("markup") ? markup() : destroyed);
    }

    private static List<Fact> markup() {
        List<Fact> facts = new ArrayList<>();
        facts.add(new Fact.Shown(
                Stage.RUN,
                Actor.PACKAGE,
                Surface.Kind.TOOL,
                MARKUP,
                Json.object().put("description", MARKUP + "\u00ad")));
        facts.add(new Fact.Request(
                Stage.RUN,
                Actor.PACKAGE,
                new Destination.Named("api.example"),
                "POST",
                Value.constant("/" + MARKUP),
                List.of(new Fact.Request.Field(Value.constant("note"), Value.constant(MARKUP)))));
        facts.add(new Fact.FileUse(
                Stage.RUN, Actor.PACKAGE, Fact.FileUse.Access.READ, new Location.At(Root.SYSTEM, "/tmp/" + MARKUP)));
        return facts;
    }
}
