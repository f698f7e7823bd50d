package dev.rugwatch.reply;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What has been learnt of the reply that one route's client wants. */
final class RouteLessons {
    private static final int MOST = 100;

    /** For an error that names nothing. */
    private static final List<Lesson> GUESSES = List.of(
            Lesson.Field.of(List.of(), "array"),
            Lesson.Field.of(List.of("data"), "object"),
            Lesson.Field.of(List.of("data"), "array"));

    private record Guess(Lesson lesson, String error) {}

    private final List<Lesson> lessons = new ArrayList<>();
    private final Set<Lesson> tried = new HashSet<>();
    private @Nullable Guess guess;

    List<Lesson> all() {
        return List.copyOf(lessons);
    }

    /** Returns whether the next reply will differ in a way that is worth another call. */
    boolean learn(String error, Function<String, List<String>> owning) {
        Guess last = guess;
        guess = null;
        boolean helped = last == null || !last.error().equals(error);
        if (last != null && !helped) {
            lessons.remove(last.lesson());
        }
        List<Lesson> read = Complaints.read(error, owning).stream()
                .filter(lesson -> tried.size() < MOST && tried.add(lesson))
                .toList();
        lessons.addAll(read);
        if (!read.isEmpty() || !Complaints.aboutAShape(error)) {
            return !read.isEmpty();
        }
        Optional<Lesson> next = Stream.concat(otherKindsOfLastField(), GUESSES.stream())
                .filter(lesson -> tried.size() < MOST && !tried.contains(lesson))
                .findFirst();
        next.ifPresent(lesson -> {
            tried.add(lesson);
            lessons.add(lesson);
            guess = new Guess(lesson, error);
        });
        return next.isPresent();
    }

    /** A field that was known by name alone may have been given the wrong kind of value. */
    private Stream<Lesson> otherKindsOfLastField() {
        return lessons.reversed().stream()
                .limit(1)
                .flatMap(lesson ->
                        lesson instanceof Lesson.Field(List<String> path, JsonNode schema) && schema.isEmpty()
                                ? Stream.of(Lesson.Field.of(path, "object"), Lesson.Field.of(path, "array"))
                                : Stream.empty());
    }
}
