package dev.rugwatch.trace;

import static java.util.stream.Collectors.toSet;

import dev.rugwatch.fact.Manifest;
import dev.rugwatch.finding.Acknowledgement;
import dev.rugwatch.model.Settings;
import dev.rugwatch.probe.Privileges;
import dev.rugwatch.probe.TreeProbe;
import dev.rugwatch.recording.KernelEvent;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Watches a server where it really runs. */
public final class Trace {
    /** As long as a sandbox waits before it says that a process has outlived the server. */
    private static final Duration GRACE = Duration.ofSeconds(10);

    private static final Duration GRACE_AFTER_SIGNAL = Duration.ofSeconds(1);
    private static final Duration POLL = Duration.ofMillis(10);

    /**
     * @param kinds those that the log shows; the summary and the verdict go by all
     * @param limit null to trace until the end
     */
    public record Options(
            Set<Line.Kind> kinds,
            boolean ownCode,
            @Nullable Duration limit,
            @Nullable Manifest against,
            List<Acknowledgement> acknowledgements) {}

    private final Settings settings;
    private final Options options;
    private final Consumer<Line> log;
    private final Consumer<Summary> report;
    private final LogWriter outlet = new LogWriter();
    private volatile boolean stopped;
    private volatile boolean signalled;

    public Trace(Settings settings, Options options, Consumer<Line> log, Consumer<Summary> report) {
        this.settings = settings;
        this.options = options;
        this.log = line -> outlet.offer(() -> log.accept(line));
        this.report = report;
    }

    public static void requireSupport() {
        Privileges.requireForTracing();
    }

    public static OutputStream openLog(Settings settings, Path file) throws IOException {
        return Privileges.appendAsInvoker(settings, file);
    }

    /** Ends a trace of processes that were attached to. */
    public void stop() {
        stopped = true;
    }

    /** Traces a server that the launcher holds back, and carries its protocol until it ends. */
    public Summary wrap(int server, Path pipes) throws IOException {
        Relay relay = Relay.meet(pipes, server);
        RunningProcess held = RunningProcess.require(server);
        Calls calls = new Calls();
        Observer observer = new Observer(options, held, calls, log);
        observer.expect(held);
        Summary summary;
        try (TreeProbe probe = new TreeProbe(settings, event -> {
            if (event.pid() == server && event.action() instanceof KernelEvent.Exit(int status)) {
                signalled = (status & 0x7f) != 0;
            }
            observer.on(event);
        })) {
            probe.follow(server);
            relay.release(server, calls);
            boolean ended = await(() -> !probe.follows(server), options.limit());
            if (ended) {
                await(() -> probe.members().isEmpty(), GRACE_AFTER_SIGNAL);
                await(() -> probe.members().isEmpty() || signalled, GRACE.minus(GRACE_AFTER_SIGNAL));
            }
            summary = finish(probe, observer, ended ? probe.members() : Set.of());
        }
        await(() -> RunningProcess.find(server).isEmpty(), null);
        relay.finish();
        return summary;
    }

    /** Traces running processes and their descendants until they end or it is stopped. */
    public Summary attach(List<RunningProcess> roots, Runnable whenAttached) {
        Observer observer = new Observer(options, roots.getFirst(), null, log);
        try (TreeProbe probe = new TreeProbe(settings, observer::on)) {
            Set<Integer> named = roots.stream().map(RunningProcess::pid).collect(toSet());
            Set<Integer> adopted = new HashSet<>();
            List<RunningProcess> next = roots.stream()
                    .filter(root -> !named.contains(root.parent()))
                    .toList();
            // A generation at a time, so that a child is either listed here or followed by the kernel.
            for (boolean first = true; !next.isEmpty(); first = false) {
                for (RunningProcess process : next) {
                    adopted.add(process.pid());
                    observer.adopt(process, first);
                    probe.follow(process.pid());
                    if (RunningProcess.find(process.pid()).isEmpty()) {
                        probe.forget(process.pid());
                    }
                }
                next = RunningProcess.all().stream()
                        .filter(process -> adopted.contains(process.parent())
                                && !adopted.contains(process.pid())
                                && !probe.follows(process.pid()))
                        .toList();
            }
            whenAttached.run();
            await(() -> stopped || probe.members().isEmpty(), options.limit());
            return finish(probe, observer, Set.of());
        }
    }

    private Summary finish(TreeProbe probe, Observer observer, Set<Integer> survivors) {
        // The kernel drops a process from the tree just before it reports the exit.
        LockSupport.parkNanos(POLL.toNanos());
        probe.stop();
        long lost = probe.lostEvents() + outlet.dropped();
        probe.close();
        Summary summary = observer.summary(survivors, !signalled, lost);
        outlet.finishWith(() -> report.accept(summary));
        return summary;
    }

    private static boolean await(BooleanSupplier condition, @Nullable Duration limit) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (limit != null && System.nanoTime() - start > limit.toNanos()) {
                return false;
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
        return true;
    }
}
