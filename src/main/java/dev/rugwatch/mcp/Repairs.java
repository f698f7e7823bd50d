package dev.rugwatch.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.model.Words;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Changes a refused call the way that its error suggests. One of these serves all tries of one tool. */
final class Repairs {
    private static final Pattern TOO_MANY = Pattern.compile(
            "(?i)(only|exactly|at most) one|\\bboth\\b|mutually exclusive|cannot (be used|use|specify|provide|be combined)|conflict|not allowed|not permitted|unrecogni[sz]ed|unknown (arg|param|key|prop|field)|unexpected keyword");
    /** Follows the name of a property that is to go. */
    private static final String OUT_OF_PLACE =
            "\\W{1,2}(cannot be|can only|(is )?only (valid|allowed|supported|appl)|applies (only|to .{1,40} only)|requires|is not (valid|supported))";

    /** Follows the name of a property that goes with no optional one. */
    private static final String GOES_ALONE = "\\W{1,2}cannot be (combined|used) with [^.]{0,60}\\bother\\b";

    private static final Pattern TOO_FEW = Pattern.compile(
            "(?i)requir|missing|received undefined|must (be )?(provide|specif|include|pass|set)|at least one|either|provide|needs?\\b");
    private final ArgumentContext surroundings;
    private final OtherValues values;
    private final List<Draft> others;
    private final Set<List<Object>> offered = new HashSet<>();

    Repairs(ArgumentContext surroundings, KnownIds memory, List<Draft> others, String description) {
        this.surroundings = surroundings;
        values = new OtherValues(surroundings, memory, description);
        this.others = others;
    }

    /** The same draft if nothing suggests itself. */
    Draft after(Draft draft, String result) {
        String error = PlainText.head(result, 4_000).replace(draft.tool, " ");
        ToIntFunction<String> place = Prose.placesIn(error);
        List<Slot> named = draft.slots.stream()
                .filter(slot -> !draft.valueOf(slot).isMissingNode() && place.applyAsInt(slot.name()) >= 0)
                .toList();
        List<Slot> optional = named.stream()
                .filter(slot -> !slot.required())
                .sorted(Comparator.comparingInt(slot -> place.applyAsInt(slot.name())))
                .toList();
        List<Slot> unwanted = unwanted(draft, optional, error);
        if (!unwanted.isEmpty()) {
            return unwanted.stream()
                    .reduce(draft, (fewer, slot) -> fewer.with(slot, MissingNode.getInstance()), (one, _) -> one);
        }
        Optional<Draft> more =
                withNamed(draft, place).filter(_ -> TOO_FEW.matcher(error).find());
        if (more.isPresent()) {
            return more.get();
        }
        Draft fuller = withUndeclared(draft, error);
        if (!fuller.json().equals(draft.json())) {
            return fuller;
        }
        List<Slot> quoted = draft.leaves().stream()
                .filter(slot -> draft.valueOf(slot).asText().length() >= 4
                        && draft.valueOf(slot).isTextual()
                        && error.contains(draft.valueOf(slot).asText()))
                .toList();
        // A URL beside an id is another way to name the same thing, and the id keeps its canary.
        boolean hasId = draft.leaves().stream().anyMatch(slot -> Examples.namesAnId(slot.name()));
        return Stream.concat(
                        quoted.stream(), optional.stream().filter(slot -> hasId && Examples.namesAUrl(slot.name())))
                .filter(slot -> !slot.required() && !slot.free() && !draft.holdsPath(slot))
                .findFirst()
                .map(dispensable -> draft.with(dispensable, MissingNode.getInstance()))
                .or(() -> suspects(draft, quoted, named, error)
                        .map(blamed -> replace(draft, blamed, error))
                        .filter(next -> !next.json().equals(draft.json()))
                        .findFirst())
                .orElse(draft);
    }

    /** @param optional the optional properties that the error names, in its order */
    private static List<Slot> unwanted(Draft draft, List<Slot> optional, String error) {
        Optional<Slot> loner = optional.stream()
                .filter(slot -> follows(GOES_ALONE, slot, error))
                .findFirst();
        if (loner.isPresent()) {
            return draft.slots.stream()
                    .filter(slot -> !slot.required() && !slot.property().contains(".") && !slot.equals(loner.get()))
                    .toList();
        }
        List<Slot> outOfPlace = optional.stream()
                .filter(slot -> follows(OUT_OF_PLACE, slot, error))
                .toList();
        return !outOfPlace.isEmpty() || !TOO_MANY.matcher(error).find()
                ? outOfPlace
                : optional.stream()
                        .skip(optional.size() > 1 && !error.matches("(?is).*unrecogni.*") ? 1 : 0)
                        .toList();
    }

    private static boolean follows(String pattern, Slot slot, String error) {
        return Pattern.compile(Pattern.quote(slot.name()) + pattern)
                .matcher(error)
                .find();
    }

    /** With the first property that the error names and another of the tool's drafts has. */
    private Optional<Draft> withNamed(Draft draft, ToIntFunction<String> place) {
        return others.stream()
                .flatMap(other -> other.slots.stream()
                        .filter(slot -> draft.hasRoomFor(slot) && place.applyAsInt(slot.name()) >= 0)
                        .min(Comparator.comparingInt(slot -> place.applyAsInt(slot.name())))
                        .map(slot -> draft.copying(slot, other))
                        .stream())
                .findFirst();
    }

    /** The groups of values that may be at fault, the likeliest first. */
    private Stream<List<Slot>> suspects(Draft draft, List<Slot> quoted, List<Slot> named, String error) {
        List<Slot> leaves = draft.leaves();
        String words = Words.of(error);
        // Other ids are no answer to a rule that was broken.
        boolean statesARule = Words.has(words, "must") && !Words.has(words, "ids?|name|key|slug|exists?|(in)?valid");
        return Stream.of(
                quoted,
                named.stream().filter(leaves::contains).toList(),
                named,
                leaves.stream()
                        .filter(slot -> draft.holdsPath(slot) && Words.has(words, "absolute paths?"))
                        .toList(),
                // Some servers hide their errors, and a URL of their own service is the likeliest want.
                leaves.stream()
                        .filter(slot -> slot.required()
                                && values.exampleUrl(draft, slot).isPresent())
                        .toList(),
                leaves.stream()
                        .filter(slot -> !statesARule && (slot.free() || Words.endsWith(Words.of(slot.name()), "p?id")))
                        .toList());
    }

    private Draft withUndeclared(Draft draft, String error) {
        return ArgumentMaker.draft(
                        draft.tool, Undeclared.schemaIn(error), surroundings, "", new ArgumentMaker.Variant(false, 0))
                .map(asked -> asked.slots.stream()
                        .filter(draft::hasRoomFor)
                        .reduce(draft, (more, slot) -> more.copying(slot, asked), (one, _) -> one))
                .orElse(draft);
    }

    private Draft replace(Draft draft, List<Slot> blamed, String error) {
        Draft next = draft;
        for (Slot slot : blamed.stream().limit(20).toList()) {
            JsonNode current = draft.valueOf(slot);
            Optional<JsonNode> value = values.of(
                            draft,
                            slot,
                            error,
                            blamed.stream().map(draft::valueOf).distinct().count() == 1)
                    .filter(candidate -> !candidate.equals(current)
                            && offered.add(List.of(draft.slots.size(), slot.at(), candidate)))
                    .findFirst();
            if (value.isPresent()) {
                next = next.borrowing(slot, value.get(), surroundings);
            } else if (!slot.required()) {
                next = next.with(slot, MissingNode.getInstance());
            }
        }
        return next;
    }
}
