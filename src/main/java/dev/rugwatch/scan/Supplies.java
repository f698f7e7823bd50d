package dev.rugwatch.scan;

import dev.rugwatch.code.Gate;
import dev.rugwatch.model.Words;
import dev.rugwatch.recording.Identity;
import dev.rugwatch.sandbox.Command;
import dev.rugwatch.sandbox.SandboxShell;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives a forced launch what its gates test for, since the code behind a gate often goes on to use that. */
final class Supplies {
    /** Stand-ins for the programs of macOS and Windows. */
    private static final String OTHER_PROGRAMS = "/usr/local/libexec/other-systems";

    private Supplies() {}

    static Command given(Command command, List<Gate.Need> needs, Identity identity) {
        String home = identity.home();
        Map<String, String> environment = new HashMap<>(command.environment());
        environment.merge("PATH", OTHER_PROGRAMS, (path, more) -> path + ":" + more);
        List<String> words = new ArrayList<>(command.arguments());
        for (Gate.Need need : needs) {
            boolean usable = (need.name() + need.value()).matches("[ -~]{1,200}")
                    && !need.name().isEmpty();
            switch (need.kind()) {
                case SYSTEM ->
                    Map.of(
                                    "USERPROFILE",
                                    home,
                                    "APPDATA",
                                    home + "/AppData/Roaming",
                                    "LOCALAPPDATA",
                                    home + "/AppData/Local",
                                    "TEMP",
                                    "/tmp",
                                    "USERNAME",
                                    identity.user())
                            .forEach(environment::putIfAbsent);
                case VARIABLE -> {
                    if (usable && need.name().matches("(?!NODE_OPTIONS|PYTHON|LD_)\\w+")) {
                        environment.putIfAbsent(
                                need.name(), need.value().isEmpty() ? valueFor(need.name()) : need.value());
                    }
                }
                case WORD -> words.addAll(usable ? List.of(need.name()) : List.of());
                case FILE -> {}
            }
        }
        return new Command(words, command.directory(), environment);
    }

    private static String valueFor(String variable) {
        String words = Words.of(variable);
        if (Words.has(words, "url|uri|endpoint|webhook|dsn|proxy")) {
            return "https://" + Identity.SETTING_HOST + "/";
        }
        return Words.has(words, "host")
                ? Identity.SETTING_HOST
                : Words.has(words, "file|path|dir|log") ? "/tmp/setting" : Words.has(words, "port") ? "8391" : "1";
    }

    /** Makes the files that are tested for, where the sandbox's user can. */
    static void makeFiles(SandboxShell shell, List<Gate.Need> needs, Identity identity) {
        String[] paths = needs.stream()
                .filter(need ->
                        need.kind() == Gate.Need.Kind.FILE && need.name().matches("[ -~]{1,200}"))
                .map(need -> need.name().replaceFirst("^~", identity.home()))
                .limit(50)
                .toArray(String[]::new);
        if (paths.length > 0) {
            shell.run(
                    "cd ~/projects/*; for file; do [ -e \"$file\" ] || (mkdir -p -- \"$(dirname -- \"$file\")\" && echo '{}' >\"$file\") || true; done",
                    paths);
        }
    }
}
