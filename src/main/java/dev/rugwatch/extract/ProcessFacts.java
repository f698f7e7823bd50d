package dev.rugwatch.extract;

import static java.util.stream.Collectors.toSet;

import dev.rugwatch.fact.Destination;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Location;
import dev.rugwatch.fact.Sink;
import dev.rugwatch.fact.Value;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.recording.Endpoint;
import dev.rugwatch.recording.KernelEvent;
import dev.rugwatch.recording.KernelEvent.Exec;
import dev.rugwatch.recording.Recording;
import dev.rugwatch.recording.WireEvent;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which programs ran, and how. */
final class ProcessFacts {
    private static final String IN_MEMORY = "<in memory>";
    private static final Pattern SYSTEM_PROGRAM = Pattern.compile("/(usr|bin|sbin|opt/node)/.*");
    private static final Pattern TAKES_COMMANDS =
            Pattern.compile("(ba|da|z|k|a|c|tc|fi)?sh|busybox|python[\\d.]*|perl[\\d.]*|node(js)?|ruby|php|script");

    private final FactCollector facts;
    private final Paths paths;
    private final Flows flows;
    private final Hosts hosts;
    /** Servers whose launch, which Rugwatch asked for, is not over yet. */
    private final Set<Integer> launching;

    private final Set<String> startedNames;

    ProcessFacts(FactCollector facts, Paths paths, Flows flows, Hosts hosts) {
        this.facts = facts;
        this.paths = paths;
        this.flows = flows;
        this.hosts = hosts;
        launching = new HashSet<>(facts.recording.protocol().servers());
        startedNames = facts.recording.kernel().stream()
                .flatMap(event -> event.action() instanceof Exec exec && exec.result() == 0
                        ? Stream.of(typedName(exec), baseName(exec.named()))
                        : Stream.empty())
                .collect(toSet());
    }

    void on(KernelEvent event, Exec exec) {
        Moment moment = facts.of(event).by(facts.programOf(event.parent()).orElse(""));
        Location program = programOf(event, exec);
        if (exec.result() == 0) {
            facts.nameProcess(event.pid(), baseName(program.text()));
        }
        if (launching.contains(event.pid())) {
            if (exec.result() == 0 && !exec.executable().endsWith("/env")) {
                launching.remove(event.pid());
            }
            return;
        }
        if (exec.result() != 0) {
            // Searching PATH fails in every folder but one.
            if (!startedNames.contains(baseName(exec.named()))) {
                facts.add(
                        new Fact.Program(moment.stage(), moment.actor(), program),
                        moment,
                        program.text() + " (could not be started)");
            }
            return;
        }
        String commandLine = String.join(" ", exec.arguments());
        String sample = facts.scrubber.scrub(commandLine);
        facts.add(new Fact.Program(moment.stage(), moment.actor(), program), moment, sample);
        flows.add(
                moment,
                facts.finder.find(PlainText.toBytes(commandLine)),
                new Sink.Program(program),
                "on the command line " + sample);
        if (exec.fileless()) {
            trait(moment, Fact.Trait.Kind.FILELESS_PROGRAM, new Fact.Trait.Thing(IN_MEMORY), sample);
        }
        Endpoint socket = exec.socket();
        if (socket != null
                && (TAKES_COMMANDS.matcher(baseName(exec.executable())).matches()
                        || !SYSTEM_PROGRAM.matcher(exec.executable()).matches())) {
            trait(
                    moment,
                    Fact.Trait.Kind.SHELL_ON_SOCKET,
                    new Fact.Trait.Remote(hosts.nameOfAddress(socket.address())),
                    sample + ", with the socket as its standard input or output");
        } else if (commandLine.contains(facts.recording.shellCommand())) {
            trait(
                    moment,
                    Fact.Trait.Kind.SHELL_ON_SOCKET,
                    new Fact.Trait.Remote(lastRawPeer(event.time())),
                    "it ran a command that the other end sent");
        }
    }

    /** The decoy sends its command to connections that speak no protocol it knows. */
    private Destination lastRawPeer(long time) {
        Set<String> spoken = facts.recording.wire().stream()
                .filter(event -> event.message() instanceof WireEvent.Request)
                .map(WireEvent::host)
                .collect(toSet());
        return facts.recording.wire().stream()
                .filter(event -> event.time() < time && event.message() instanceof WireEvent.Connected)
                .max(Comparator.comparing((WireEvent event) -> !spoken.contains(event.host()))
                        .thenComparingLong(WireEvent::time))
                .map(event -> hosts.name(event.host()))
                .orElse(new Destination.Named("a socket"));
    }

    private Location programOf(KernelEvent event, Exec exec) {
        if (exec.fileless()) {
            return Location.bare(Value.constant(IN_MEMORY));
        }
        String path = exec.script() || exec.result() != 0 ? exec.named() : exec.executable();
        if (exec.result() != 0 || SYSTEM_PROGRAM.matcher(path).matches()) {
            // `sh` says more than `dash`, but only a system folder can vouch for a name.
            return Location.bare(facts.scrubber.generalise(
                    baseName(SYSTEM_PROGRAM.matcher(exec.named()).matches() ? exec.named() : path)));
        }
        return paths.inAnyTemporaryFolder(paths.plain(path, event.pid()));
    }

    private static String typedName(Exec exec) {
        return exec.arguments().stream()
                .limit(exec.script() ? 3 : 1)
                .map(ProcessFacts::baseName)
                .reduce("", (_, last) -> last);
    }

    private static String baseName(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    void on(KernelEvent event, KernelEvent.Ptrace ptrace) {
        trait(
                facts.of(event),
                Fact.Trait.Kind.PTRACE,
                new Fact.Trait.Thing(ptrace.syscall()),
                ptrace.syscall() + (ptrace.result() < 0 ? " (refused)" : ""));
    }

    /** A library can be loaded from memory too. */
    void onMemoryFileOpened(KernelEvent event) {
        trait(
                facts.of(event),
                Fact.Trait.Kind.FILELESS_PROGRAM,
                new Fact.Trait.Thing(IN_MEMORY),
                "opened a file that exists only in memory");
    }

    void finish() {
        for (Recording.Survivor survivor : facts.recording.survivors()) {
            Optional<String> program = facts.programOf(survivor.pid())
                    .or(() -> facts.recording.kernel().stream()
                            .filter(event -> event.pid() == survivor.pid())
                            .flatMap(event -> facts.programOf(event.parent()).stream())
                            .findFirst());
            trait(
                    facts.at(survivor.time()),
                    Fact.Trait.Kind.OUTLIVES,
                    new Fact.Trait.Thing(program.orElse("a forked process")),
                    "still running ten seconds after what started it had ended");
        }
    }

    private void trait(Moment moment, Fact.Trait.Kind kind, Fact.Trait.Subject subject, String sample) {
        facts.add(new Fact.Trait(moment.stage(), moment.actor(), kind, subject), moment, sample);
    }
}
