package dev.rugwatch.trace;

import static java.util.stream.Collectors.toSet;

import com.google.common.base.Splitter;
import dev.rugwatch.recording.KernelEvent;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells the server from what only starts it, such as npx, which a manifest does not count as the package's doing. */
final class ProcessRoles {
    private static final Pattern RUNNER =
            Pattern.compile("(npx|npm|pnpm|pnpx|yarn|bunx|uvx?|pipx)(-cli)?(\\.[cm]?js)?( .*)?");
    private static final Pattern WRAPPER = Pattern.compile("env|(ba|da|z)?sh");
    private static final Pattern INTERPRETER = Pattern.compile("node(js)?|python[\\d.]*|bun|deno");

    /** What the scripts that installers write use to find their own folder, and the loader, which uv asks for its version. */
    private static final Pattern SHIM_HELPER = Pattern.compile("dirname|realpath|readlink|basename|uname|ld-linux.*");

    enum Role {
        /** A shell or `env` on the way to the server. */
        STARTING,
        RUNNER,
        INSTALL_SCRIPT,
        SERVER
    }

    /** @param launch whether this program is the server or part of starting it, and not something that it runs */
    record Member(Role role, String program, boolean launch) {}

    private final Map<Integer, Member> members = new HashMap<>();
    private final Set<Integer> roots = new HashSet<>();
    private final Set<Integer> mayBeRunners = new HashSet<>();
    private final Set<String> installScripts;
    private final MachinePaths layout;

    ProcessRoles(Set<String> installScripts, MachinePaths layout) {
        this.installScripts = installScripts;
        this.layout = layout;
    }

    void addRoot(int pid) {
        roots.add(pid);
        members.put(pid, new Member(Role.STARTING, "", true));
    }

    /** A runner is not judged, so a package must not be able to pass for one. */
    void allowRunnerIfNamed(int root, List<String> command) {
        if (command.stream()
                .flatMap(Splitter.on(' ')::splitToStream)
                .map(RunningProcess::baseName)
                .anyMatch(RUNNER.asMatchPredicate())) {
            mayBeRunners.add(root);
        }
    }

    /** One whose parent has done nothing, or has gone, counts as the server's once there is a server. */
    private Member stranger() {
        Set<Role> present = members.values().stream().map(Member::role).collect(toSet());
        boolean starting = present.contains(Role.STARTING)
                && !present.contains(Role.SERVER)
                && !present.contains(Role.INSTALL_SCRIPT);
        return new Member(starting ? Role.STARTING : Role.SERVER, "", false);
    }

    Member of(KernelEvent event) {
        Member member = Optional.ofNullable(members.getOrDefault(event.pid(), members.get(event.parent())))
                .orElseGet(this::stranger);
        if (event.action() instanceof KernelEvent.Exec exec && exec.result() == 0) {
            member = after(member, exec, event.pid());
        }
        if (event.action() instanceof KernelEvent.Exit) {
            members.remove(event.pid());
            roots.remove(event.pid());
            mayBeRunners.remove(event.pid());
        } else {
            members.put(event.pid(), member);
        }
        return member;
    }

    Optional<String> programOf(int pid) {
        return Optional.ofNullable(members.get(pid)).map(Member::program).filter(program -> !program.isEmpty());
    }

    private Member after(Member before, KernelEvent.Exec exec, int pid) {
        String binary = RunningProcess.baseName(exec.executable());
        String program = RunningProcess.baseName(exec.named());
        if (before.role() == Role.SERVER || before.role() == Role.INSTALL_SCRIPT) {
            return new Member(before.role(), program, false);
        }
        boolean interpreted = INTERPRETER.matcher(binary).matches();
        String script = exec.arguments().stream()
                .skip(
                        interpreted
                                        && !RUNNER.matcher(exec.arguments().stream()
                                                        .findFirst()
                                                        .orElse(""))
                                                .matches()
                                ? 1
                                : 0)
                .filter(word -> !word.startsWith("-"))
                .findFirst()
                .orElse(exec.named());
        String name = script.matches("npm .*") ? "npm" : RunningProcess.baseName(script);
        if (mayBeRunners.contains(pid) && RUNNER.matcher(name).matches()) {
            layout.addRuntime(exec.executable());
            return new Member(Role.RUNNER, name, true);
        }
        if (before.role() == Role.RUNNER
                && !exec.arguments().isEmpty()
                && installScripts.contains(exec.arguments().getLast())) {
            return new Member(Role.INSTALL_SCRIPT, program, false);
        }
        if (WRAPPER.matcher(binary).matches() || SHIM_HELPER.matcher(binary).matches()) {
            if (exec.script()) {
                layout.addCode(exec.named());
            }
            return new Member(Role.STARTING, program, true);
        }
        if (interpreted) {
            layout.addRuntime(exec.executable());
            layout.addCode(exec.named());
        }
        boolean installed = layout.addCode(interpreted ? script : exec.named());
        return new Member(Role.SERVER, program, interpreted || installed || roots.contains(pid));
    }
}
