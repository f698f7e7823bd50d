package dev.rugwatch.audit;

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
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Edits the entries of one file, keeps a backup, and changes no other byte.
 *
 * @param unchanged what an entry is called that could not be edited, such as `floating`
 * @param verb what it does, such as `Pinned`
 */
record Rewriter(Map<String, String> environment, Consumer<String> progress, String verb, String unchanged) {
    private static final int MOST_OCCURRENCES = 50;

    /** One entry of a file as it stands. */
    record Place(ConfigFile file, int index, Start.Published start, Map<String, String> environment) {
        Entry entry() {
            return file.entries().get(index);
        }

        /** Where the file spells a word from this offset on, with or without JSON's escaped slashes. */
        Stream<MatchResult> occurrences(String before, String word, String after, int offset) {
            return Pattern.compile(before + "(?:" + Pattern.quote(word) + "|" + Pattern.quote(word.replace("/", "\\/"))
                            + ")" + after)
                    .matcher(file.saved().text())
                    .region(offset, file.saved().text().length())
                    .results()
                    .limit(MOST_OCCURRENCES);
        }

        /** The same text may also stand in a comment or a label, so an edit counts only if reading it back shows it. */
        Optional<Place> firstThat(Stream<SavedText> edits, Predicate<Start.Published> isRight) {
            return edits.map(edited -> ConfigFile.of(file.path(), edited, environment))
                    .filter(edited -> edited.fault() == null
                            && edited.entries().size() == file.entries().size())
                    .flatMap(edited -> edited.entries().get(index).start() instanceof Start.Published now
                                    && now.name().equals(start.name())
                                    && isRight.test(now)
                            ? Stream.of(new Place(edited, index, now, environment))
                            : Stream.empty())
                    .findFirst();
        }
    }

    /** @param outcome follows the entry's label in the message */
    record Edited(Place place, String outcome) {}

    /**
     * Returns false if something failed that is no fault of the file's.
     *
     * @param edit gives nothing for an entry that needs none, and throws for one that it cannot edit
     */
    boolean rewrite(Path path, Function<Place, Optional<Edited>> edit) {
        ConfigFile original = ConfigFile.read(path, environment);
        if (original.fault() != null) {
            progress.accept("Left " + path + " alone: it could not be read to its end");
            return true;
        }
        boolean sound = true;
        ConfigFile file = original;
        List<String> done = new ArrayList<>();
        for (int index = 0; index < file.entries().size(); index++) {
            Entry entry = file.entries().get(index);
            try {
                Optional<Edited> edited = entry.start() instanceof Start.Published start
                        ? edit.apply(new Place(file, index, start, environment))
                        : Optional.empty();
                if (edited.isPresent()) {
                    file = edited.get().place().file();
                    done.add(verb + " " + entry.label() + edited.get().outcome());
                }
            } catch (BadInputException | RugwatchException e) {
                sound &= e instanceof BadInputException;
                progress.accept("Left " + entry.label() + " " + unchanged + ": " + e.getMessage());
            }
        }
        if (done.isEmpty()) {
            return sound;
        }
        try {
            Path backup = replace(original, file.saved());
            done.forEach(progress);
            progress.accept("The earlier " + path + " is kept as " + backup);
            return sound;
        } catch (RugwatchException e) {
            progress.accept(verb + " nothing: " + e.getMessage());
            return false;
        }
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
