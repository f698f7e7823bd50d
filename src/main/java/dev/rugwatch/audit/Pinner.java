package dev.rugwatch.audit;

import static java.util.Objects.requireNonNullElse;

import dev.rugwatch.advice.Advice;
import dev.rugwatch.ecosystem.VersionRange;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.model.SavedText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Rewrites floating versions to quiet ones, and changes no other byte. */
public record Pinner(Map<String, String> environment, Releases releases, Consumer<String> progress) {
    private static final int MOST_OCCURRENCES = 50;

    public void pin(Path path) {
        ConfigFile original = ConfigFile.read(path, environment);
        if (original.fault() != null) {
            progress.accept("Left " + path + " alone: it could not be read to its end");
            return;
        }
        ConfigFile file = original;
        List<String> done = new ArrayList<>();
        for (int index = 0; index < file.entries().size(); index++) {
            Entry entry = file.entries().get(index);
            if (entry.start() instanceof Start.Published start && !start.pinned() && !entry.disabled()) {
                try {
                    String version = quietVersion(start);
                    file = rewritten(file, index, start, version);
                    done.add("Pinned " + entry.label() + " to " + start.name().at(version));
                } catch (BadInputException | RugwatchException e) {
                    progress.accept("Left " + entry.label() + " floating: " + e.getMessage());
                }
            }
        }
        if (done.isEmpty()) {
            return;
        }
        try {
            Path backup = replace(original, file.saved());
            done.forEach(progress);
            progress.accept("The earlier " + path + " is kept as " + backup);
        } catch (RugwatchException e) {
            progress.accept("Pinned nothing: " + e.getMessage());
        }
    }

    private String quietVersion(Start.Published start) {
        if (start.obstacle() != null || Placeholders.within(start.written().value())) {
            throw new BadInputException(requireNonNullElse(start.obstacle(), "its version comes from a placeholder"));
        }
        Advice today = releases.today(start, null);
        String running = today.lookup().subject().version();
        if (today.quiet()) {
            return running;
        }
        return Optional.ofNullable(today.lookup().lastQuietVersion())
                .filter(quiet -> !Releases.isBefore(start.name(), running, quiet))
                .filter(quiet -> !start.isRange() || new VersionRange(start.name(), start.wanted()).allows(quiet))
                .filter(quiet -> releases.about(start.name().at(quiet), null).quiet())
                .orElseThrow(() -> new BadInputException(
                        "no quiet release of " + start.name() + " is known that fits " + start.wanted()));
    }

    /** The same text may also stand in a comment or a label, so an edit counts only if reading it back shows the pin. */
    private ConfigFile rewritten(ConfigFile file, int index, Start.Published start, String version) {
        SavedText saved = file.saved();
        String written = start.written().value().strip();
        Pattern spelling = Pattern.compile(Pattern.quote(written) + "|" + Pattern.quote(written.replace("/", "\\/")));
        return spelling.matcher(saved.text())
                .region(start.written().offset(), saved.text().length())
                .results()
                .limit(MOST_OCCURRENCES)
                .map(found -> saved.replace(found.start(), found.end(), start.pinPrefix() + version))
                .map(edited -> ConfigFile.of(file.path(), edited, environment))
                .filter(edited -> edited.fault() == null
                        && edited.entries().size() == file.entries().size()
                        && edited.entries().get(index).start() instanceof Start.Published now
                        && now.name().equals(start.name())
                        && now.wanted().equals(version))
                .findFirst()
                .orElseThrow(() -> new BadInputException("write " + start.pinPrefix() + version + " there by hand"));
    }

    private static Path replace(ConfigFile original, SavedText edited) {
        try {
            // Through a link, so that a file kept with other dotfiles stays linked.
            Path real = original.path().toRealPath();
            Path backup = IntStream.iterate(0, number -> number + 1)
                    .mapToObj(number -> Path.of(real + ".bak" + (number == 0 ? "" : "." + number)))
                    .filter(candidate -> !Files.exists(candidate, LinkOption.NOFOLLOW_LINKS))
                    .findFirst()
                    .orElseThrow();
            Path next = Path.of(real + "." + UUID.randomUUID());
            try {
                Files.copy(real, next, StandardCopyOption.COPY_ATTRIBUTES);
                // Clients write to these files while they run, and a scan takes minutes.
                if (!Arrays.equals(Files.readAllBytes(next), original.saved().bytes())) {
                    throw new RugwatchException(
                            original.path() + " changed meanwhile and was left alone; run this again");
                }
                Files.write(next, edited.bytes(), StandardOpenOption.TRUNCATE_EXISTING, LinkOption.NOFOLLOW_LINKS);
                Files.copy(real, backup, StandardCopyOption.COPY_ATTRIBUTES);
                Files.move(next, real, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(next);
            }
            return backup;
        } catch (IOException e) {
            throw new RugwatchException("cannot rewrite " + original.path(), e);
        }
    }
}
