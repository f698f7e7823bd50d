package dev.rugwatch.diff;

import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.finding.Level;
import dev.rugwatch.knowledge.Place;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A write to something that runs, or instructs an agent, later. */
final class AutostartWriteRule implements Rule {
    /** These write such files on the caller's behalf. */
    private static final Pattern INSTALLS = Pattern.compile(
            "crontab(?! -l$)( .*)?|systemctl .*\\b(enable|link)\\b.*|(claude|codex|gemini) mcp add.*|git config .*core\\.hooks[pP]ath .+");

    @Override
    public String id() {
        return "autostart-write";
    }

    @Override
    public boolean standing() {
        return true;
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        Stream<Fact.FileUse> writes = comparison
                .gained(Fact.FileUse.class)
                .filter(file -> file.access() == Fact.FileUse.Access.WRITE && Place.of(file.path()) == Place.AUTOSTART);
        Manifest baseline = comparison.before;
        Stream<Fact.Program> installers = comparison.after(Fact.Program.class).stream()
                .filter(program -> comparison.comparable(program)
                        && installs(comparison.after, program)
                        && (baseline == null || !installs(baseline, program)));
        return Stream.concat(
                        Hit.bySubject(
                                Level.ALERT,
                                writes,
                                Fact.FileUse::path,
                                (path, _) -> "Writes to " + path + ", which takes effect after the server has gone")
                                .stream(),
                        Hit.bySubject(
                                Level.ALERT,
                                installers,
                                Fact.Program::program,
                                (program, _) -> "Sets something up to run later, with " + program)
                                .stream())
                .toList();
    }

    private static boolean installs(Manifest manifest, Fact.Program program) {
        return manifest.evidence().of(program).stream()
                .anyMatch(seen -> INSTALLS.matcher(seen.sample().replaceFirst("^\\S*/", ""))
                        .matches());
    }
}
