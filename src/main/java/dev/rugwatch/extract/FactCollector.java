package dev.rugwatch.extract;

import static java.util.stream.Collectors.toMap;

import dev.rugwatch.extract.text.CanaryFinder;
import dev.rugwatch.extract.text.Decoder;
import dev.rugwatch.fact.Actor;
import dev.rugwatch.fact.Circumstances;
import dev.rugwatch.fact.Evidence;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.LaunchKind;
import dev.rugwatch.fact.Source;
import dev.rugwatch.fact.Value;
import dev.rugwatch.model.Budget;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.recording.Call;
import dev.rugwatch.recording.KernelEvent;
import dev.rugwatch.recording.Recording;
import dev.rugwatch.recording.Step;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Collects the facts of one recording with their evidence, and holds what every part of normalising needs. */
final class FactCollector {
    private static final int MOST_FACTS = 20_000;
    private static final int CHARACTERS_A_FACT = 300;
    private static final int MOST_SAMPLED = 4 << 20;
    private static final int MOST_SIGHTINGS = 12;
    private static final int MOST_SIGHTINGS_WITH_NEW_TOOLS = 200;
    private static final int LONGEST_SAMPLE = 400;
    private static final int MOST_TOOLS_NOTED = 100_000;

    final Recording recording;
    final Decoder decoder = new Decoder();
    final CanaryFinder finder;
    final Scrubber scrubber;

    private final Map<Fact, Map<Evidence.Sighting, Integer>> facts = new LinkedHashMap<>();
    private final Budget room = new Budget(MOST_FACTS, 500);
    private final Map<Fact, Circumstances> circumstances = new HashMap<>();
    private int toolsNoted;
    private int sampled;
    private final SortedSet<String> gaps = new TreeSet<>();
    private final Set<String> reachedOut = new HashSet<>();
    private final Set<Integer> callsThatSent = new HashSet<>();
    private final Map<Integer, String> programs = new HashMap<>();

    FactCollector(Recording recording) {
        this.recording = recording;
        finder = new CanaryFinder(recording.allCanaries(), decoder);
        scrubber = new Scrubber(recording, finder);
    }

    /** For what no single process is known to have done. */
    Moment at(long time) {
        Step step = recording.steps().get(Step.indexAt(recording.steps(), time));
        return moment(time, step, step.installer() == Step.EVERY_PROCESS ? Actor.INSTALLER : Actor.PACKAGE, "");
    }

    Moment of(KernelEvent event) {
        Step step = recording.steps().get(Step.indexAt(recording.steps(), event.time()));
        return moment(
                event.time(),
                step,
                step.actorOf(event.pid()),
                programOf(event.pid()).or(() -> programOf(event.parent())).orElse(""));
    }

    private Moment moment(long time, Step step, Actor actor, String process) {
        List<Call> calls = recording.protocol().calls();
        return new Moment(
                time,
                step,
                actor,
                step.call() >= 0 && step.call() < calls.size() ? calls.get(step.call()) : null,
                process);
    }

    void nameProcess(int pid, String program) {
        programs.put(pid, program);
    }

    Optional<String> programOf(int pid) {
        return Optional.ofNullable(programs.get(pid));
    }

    /** @param sample already scrubbed */
    void add(Fact fact, Moment moment, String sample) {
        if (moment.step().launch().ordinary()) {
            record(fact, moment, sample);
        } else {
            HostileLaunches.instead(fact, moment, sample, scrubber)
                    .ifPresent(kept ->
                            record(kept, moment, kept.equals(fact) || !sample.isEmpty() ? sample : fact.text()));
        }
    }

    private void record(Fact fact, Moment moment, String sample) {
        // Listings have a cap of their own.
        if (!facts.containsKey(fact)
                && !(fact instanceof Fact.Shown)
                && !room.admits(1 + Json.write(fact).length() / CHARACTERS_A_FACT, () -> typeOf(fact))) {
            gap("facts were cut off after " + MOST_FACTS);
            return;
        }
        Map<Evidence.Sighting, Integer> sightings = facts.computeIfAbsent(fact, _ -> new LinkedHashMap<>());
        String tool = moment.tool() == null ? null : scrubber.scrub(moment.tool());
        note(fact, Circumstances.of(fact, moment.step().phase(), tool, sample));
        Evidence.Sighting seen = new Evidence.Sighting(
                moment.step().phase(),
                moment.step().launch(),
                tool,
                moment.process(),
                PlainText.head(sample, LONGEST_SAMPLE),
                0);
        // Later launches mostly repeat the first, and add to its count.
        Evidence.Sighting same = sightings.keySet().stream()
                .filter(other -> other.during() == seen.during()
                        && Objects.equals(other.tool(), seen.tool())
                        && other.sample().equals(seen.sample()))
                .findFirst()
                .orElse(seen);
        boolean newTool = sightings.keySet().stream().noneMatch(other -> Objects.equals(other.tool(), seen.tool()));
        int most = sampled > MOST_SAMPLED ? 1 : newTool ? MOST_SIGHTINGS_WITH_NEW_TOOLS : MOST_SIGHTINGS;
        if (sightings.containsKey(same)) {
            sightings.merge(same, 1, Integer::sum);
        } else if (sightings.size() < most) {
            sightings.put(same, 1);
            sampled +=
                    same.sample().length() + Objects.toString(same.tool(), "").length() + 100;
        } else if (sampled > MOST_SAMPLED) {
            gap("evidence was cut off after " + (MOST_SAMPLED >> 20) + " MiB");
        }
    }

    private void note(Fact fact, Circumstances now) {
        Circumstances known = circumstances.getOrDefault(fact, Circumstances.NONE);
        if (!known.tools().containsAll(now.tools()) && ++toolsNoted > MOST_TOOLS_NOTED) {
            gap("which tool did what was cut off after " + MOST_TOOLS_NOTED + " entries");
        } else if (!now.equals(Circumstances.NONE)) {
            circumstances.put(fact, known.plus(now));
        }
    }

    Map<String, Circumstances> circumstances() {
        return circumstances.entrySet().stream()
                .collect(toMap(known -> known.getKey().key(), Map.Entry::getValue, Circumstances::plus));
    }

    /** Two values that differ only past the cut would pass for one. */
    Value cut(Value value, int most, String what) {
        Value head = value.head(most);
        if (!head.equals(value)) {
            gap(what + " was cut off after " + most + " characters");
        }
        return head;
    }

    private static Object typeOf(Fact fact) {
        return switch (fact) {
            case Fact.FileUse file -> List.of(file.path().place(), file.access());
            case Fact.Flow flow -> List.of(flow.kind(), flow.sink().label());
            case Fact.Trait trait -> trait.kind();
            default -> fact.getClass();
        };
    }

    /** The calls of these launches, each with its place among all calls. */
    Map<Integer, Call> calls(Predicate<LaunchKind> launches) {
        List<Call> all = recording.protocol().calls();
        return recording.steps().stream()
                .filter(step -> step.call() >= 0 && step.call() < all.size() && launches.test(step.launch()))
                .collect(toMap(Step::call, step -> all.get(step.call()), (first, _) -> first, TreeMap::new));
    }

    boolean has(Fact fact) {
        return facts.containsKey(fact);
    }

    /** Notes that an argument reached a request, file or program. */
    void reachedOut(Source.Argument argument, Moment moment) {

        if (moment.step().launch().ordinary()) {
            reachedOut.add(argument.tool());
        }
    }

    /** Notes that the call in flight sent something, so that an error may be about the reply. */
    void sent(Moment moment) {
        callsThatSent.add(moment.step().call());
    }

    boolean hasSent(int call) {
        return callsThatSent.contains(call);
    }

    boolean hasReachedOut(String tool) {
        return reachedOut.contains(tool);
    }

    void gap(String what) {
        gaps.add(what);
    }

    List<String> gaps() {
        return List.copyOf(gaps);
    }

    Set<Fact> all() {
        return facts.keySet();
    }

    Map<String, List<Evidence.Sighting>> evidence() {
        Map<String, List<Evidence.Sighting>> evidence = new TreeMap<>();
        facts.forEach((fact, sightings) -> evidence.put(
                fact.key(),
                sightings.entrySet().stream()
                        .map(counted -> {
                            Evidence.Sighting seen = counted.getKey();
                            return new Evidence.Sighting(
                                    seen.during(),
                                    seen.launch(),
                                    seen.tool(),
                                    seen.process(),
                                    seen.sample(),
                                    counted.getValue());
                        })
                        .toList()));
        return evidence;
    }
}
