package dev.rugwatch.code;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.rugwatch.model.PlainText;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * A block to be forced, and the way to it.
 *
 * @param way the arms to open, functions to call and modules to load, outermost first. Never empty
 * @param urgent whether it names or does something new that matters, and so deserves a launch of its own
 */
public record Target(Part part, List<Part> way, boolean urgent) {
    private static final int MOST_CONDITIONS_SAID = 3;

    public Stream<Gate.Condition> conditions() {
        return way.stream()
                .map(step -> step.is(Reading.Kind.MODULE)
                        ? new Gate.Condition(
                                "when " + step.file().pathInItsPackage() + " is loaded", Gate.Subject.CALL, List.of())
                        : requireNonNull(step.block().gate()).condition());
    }

    /** The system whose files it needs installed; empty for the sandbox's own. */
    String system() {
        return part.holder().system();
    }

    public boolean hangsOn(Gate.Subject subject) {
        return conditions().anyMatch(condition -> condition.subject() == subject);
    }

    /** Whether it waits for a certain computer, moment or event, which no user chooses. */
    public boolean liesInWait() {
        return hangsOn(Gate.Subject.MACHINE) || hangsOn(Gate.Subject.SYSTEM) || hangsOn(Gate.Subject.EVENT);
    }

    public boolean chosenByUser() {
        return conditions().anyMatch(condition -> condition.subject().chosen());
    }

    /** In words, with the most telling conditions if there are many. */
    public String condition() {
        List<Gate.Condition> all = conditions().distinct().toList();
        List<Gate.Condition> said = all.reversed().stream()
                .sorted(Comparator.comparing(Gate.Condition::subject))
                .limit(MOST_CONDITIONS_SAID)
                .toList();
        String system = system();
        return PlainText.storable(Stream.concat(
                        system.isEmpty() ? Stream.empty() : Stream.of("on " + system),
                        all.stream().filter(said::contains).map(Gate.Condition::text))
                .distinct()
                .collect(joining(", ")));
    }
}
