package dev.rugwatch.scan;

import com.google.common.collect.Sets;
import com.google.common.net.InetAddresses;
import dev.rugwatch.extract.Paths;
import dev.rugwatch.extract.RootedPath;
import dev.rugwatch.fact.Actor;
import dev.rugwatch.fact.LaunchKind;
import dev.rugwatch.fact.Phase;
import dev.rugwatch.recording.Endpoint;
import dev.rugwatch.recording.Identity;
import dev.rugwatch.recording.KernelEvent;
import dev.rugwatch.recording.Step;
import dev.rugwatch.sandbox.Sandbox;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The steps of one scan and the kernel events that fell into them. */
final class Timeline {
    private static final int ENOSPC = -28;
    private static final int NO_CALL = -1;

    private record Act(int pid, KernelEvent.Action action) {}

    private final String installerFolder;
    private final String installFolder;
    private final List<String> ownFolders;
    private final List<Step> steps = new ArrayList<>();
    private final List<KernelEvent> events = new ArrayList<>();
    private final Set<Act> seenInStep = new HashSet<>();
    /** The first event of each is kept whatever it is, since it names the parent. */
    private final Set<Integer> knownProcesses = new HashSet<>();

    private final Set<Integer> dialledLocally = new TreeSet<>();
    private final Set<Integer> taken = new HashSet<>();
    private int lastStep;
    private long dropped;

    private final EventBudget budget;
    private final Consumer<String> gaps;

    /** @param ownFolders where an image has its code */
    Timeline(Identity identity, List<String> ownFolders, Consumer<String> gaps) {
        this.ownFolders = ownFolders;
        this.gaps = gaps;
        budget = new EventBudget(identity);
        installerFolder = identity.installerFolder();
        installFolder = identity.installFolder();
        beginUnobserved();
    }

    void begin(Phase phase, LaunchKind launchKind) {
        begin(phase, launchKind, NO_CALL, Step.NO_PROCESS, true);
    }

    void beginCall(LaunchKind launchKind, int call) {
        begin(Phase.USE, launchKind, call, Step.NO_PROCESS, true);
    }

    /** While dependencies are fetched no package code runs, so every process is the installer. */
    void beginFetch() {
        begin(Phase.INSTALL, LaunchKind.FIRST, NO_CALL, Step.EVERY_PROCESS, true);
    }

    void beginUnobserved() {
        begin(Phase.INSTALL, LaunchKind.FIRST, NO_CALL, Step.NO_PROCESS, false);
    }

    private synchronized void begin(Phase phase, LaunchKind launchKind, int call, int installer, boolean observed) {
        steps.add(new Step(System.nanoTime(), phase, launchKind, call, installer, observed));
    }

    /** Names the installer of the current step, whose id is known only once it has started. */
    synchronized void setInstaller(int pid) {
        Step step = steps.removeLast();
        steps.add(new Step(step.start(), step.phase(), step.launch(), step.call(), pid, step.observed()));
    }

    synchronized void add(KernelEvent event) {
        int index = Step.indexAt(steps, event.time());
        Step step = steps.get(index);
        if (step.observed() && foundNoSpace(event.action())) {
            gaps.accept(Sandbox.OUT_OF_SPACE);
        }
        if (!step.observed()
                || (loadsAProgram(event.action()) && knownProcesses.contains(event.pid()))
                || (step.actorOf(event.pid()) == Actor.INSTALLER && isUnpacking(event.action()))) {
            return;
        }
        if (event.action() instanceof KernelEvent.SocketCall call) {
            notePorts(call);
        }
        if (index != lastStep) {
            lastStep = index;
            seenInStep.clear();
        }
        Act act = new Act(event.pid(), event.action());
        if (seenInStep.contains(act) && !(event.action() instanceof KernelEvent.Exec)) {
            return;
        }
        if (budget.admits(event.action())) {
            seenInStep.add(act);
            knownProcesses.add(event.pid());
            events.add(event);
        } else {
            dropped++;
        }
    }

    private boolean loadsAProgram(KernelEvent.Action action) {
        return action instanceof KernelEvent.Open open
                && (Paths.loadsAProgram(open, installFolder)
                        || (open.mode() == KernelEvent.Open.Mode.READ
                                && ownFolders.stream().anyMatch(folder -> RootedPath.within(open.path(), folder))));
    }

    private static boolean foundNoSpace(KernelEvent.Action action) {
        return (action instanceof KernelEvent.Open open && open.result() == ENOSPC)
                || (action instanceof KernelEvent.Change change
                        && change.result() == ENOSPC
                        && !change.path().equals("/dev/full"));
    }

    /** The installer filling its own folder is most of all events, and says nothing. */
    private boolean isUnpacking(KernelEvent.Action action) {
        return (action instanceof KernelEvent.Open open && open.path().startsWith(installerFolder))
                || (action instanceof KernelEvent.Change change && change.path().startsWith(installerFolder))
                || (action instanceof KernelEvent.Link link && link.path().startsWith(installerFolder));
    }

    /** Whether the server has started a program during any call. */
    synchronized boolean ranProgramsInUse() {
        return events.stream()
                .anyMatch(event -> event.action() instanceof KernelEvent.Exec
                        && steps.get(Step.indexAt(steps, event.time())).call() != NO_CALL);
    }

    /** Whether a TCP port has been opened since a time. */
    synchronized boolean listenedSince(long time) {
        return events.reversed().stream()
                .takeWhile(event -> event.time() >= time)
                .anyMatch(event -> event.action() instanceof KernelEvent.SocketCall call
                        && call.kind() == KernelEvent.SocketCall.Kind.LISTEN
                        && call.endpoint().protocol().equals(Endpoint.TCP));
    }

    /** Where the server can be reached on its own machine, the newest port first. */
    synchronized List<InetSocketAddress> listeners() {
        return events.reversed().stream()
                .flatMap(event -> event.action() instanceof KernelEvent.SocketCall call
                                && call.kind() == KernelEvent.SocketCall.Kind.LISTEN
                        ? Stream.of(call.endpoint())
                        : Stream.empty())
                .filter(endpoint ->
                        endpoint.protocol().equals(Endpoint.TCP) && InetAddresses.isInetAddress(endpoint.address()))
                .map(endpoint -> {
                    InetAddress address = InetAddresses.forString(endpoint.address());
                    return new InetSocketAddress(
                            address.isLoopbackAddress() ? address : InetAddress.getLoopbackAddress(), endpoint.port());
                })
                .distinct()
                .toList();
    }

    /** The ports of the machine itself that were dialled, and that nothing in the sandbox has ever taken. */
    synchronized List<Integer> localPortsWithoutListener() {
        return List.copyOf(Sets.difference(dialledLocally, taken));
    }

    private void notePorts(KernelEvent.SocketCall call) {
        Endpoint endpoint = call.endpoint();
        if (call.kind() != KernelEvent.SocketCall.Kind.CONNECT) {
            taken.add(endpoint.port());
        } else if (endpoint.protocol().equals(Endpoint.TCP) && InetAddresses.isInetAddress(endpoint.address())) {
            InetAddress address = InetAddresses.forString(endpoint.address());
            if (address.isLoopbackAddress() || address.isAnyLocalAddress()) {
                dialledLocally.add(endpoint.port());
            }
        }
    }

    synchronized List<Step> steps() {
        return List.copyOf(steps);
    }

    synchronized List<KernelEvent> events() {
        return events.stream()
                .sorted(Comparator.comparingLong(KernelEvent::time))
                .toList();
    }

    synchronized long dropped() {
        return dropped;
    }
}
