package dev.rugwatch.code;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Numbers the gates on the ways to some targets, edits their files, and shares the targets out among launches. */
public final class Forcing {
    public static final int MOST_TARGETS = 1_000;
    public static final int MOST_LAUNCHES = 10;

    private static final int MOST_LAUNCHES_ALONE = 5;
    /** How often a target is entered. With others in the launch it soon has to make way for them. */
    private static final int TURNS_ALONE = 12;

    private static final int TURNS_TOGETHER = 2;

    /**
     * What `hook.cjs` and `hook.py` read.
     *
     * @param sites for each gate, the first one that edits the same range
     */
    public record Plan(Map<Integer, Integer> sites, List<Entry> targets) {
        /** With no targets, the hooks report what ran. */
        public static final Plan MEASURE = new Plan(Map.of(), List.of());

        public record Entry(
                List<Integer> gates, int turns, @Nullable String load) {}
    }

    /** @param alone whether its targets share one condition */
    public record Launch(List<Target> targets, boolean alone) {
        String system() {
            return targets.getFirst().system();
        }
        /** A word on the command line may change the whole program, so it is given only for its own sake. */
        public List<Gate.Need> needs() {
            return targets.stream()
                    .flatMap(Target::conditions)
                    .flatMap(condition -> condition.needs().stream())
                    .filter(need -> alone || need.kind() != Gate.Need.Kind.WORD)
                    .distinct()
                    .toList();
        }
    }

    private final List<Target> targets;
    private final Map<Part, Integer> numbers = new LinkedHashMap<>();
    private final Deque<Launch> waiting = new ArrayDeque<>();
    private final Set<Target> untried = new LinkedHashSet<>();
    private int launches;

    /** @param all the most urgent first */
    public Forcing(List<Target> all) {
        targets = all.stream().limit(MOST_TARGETS).toList();
        untried.addAll(all);
        targets.forEach(target -> target.way().forEach(step -> numbers.putIfAbsent(step, numbers.size())));
        Map<String, List<Target>> byCondition =
                targets.stream().collect(groupingBy(Target::condition, LinkedHashMap::new, toList()));
        List<Launch> planned = new ArrayList<>();
        Map<String, List<Target>> restBySystem = new TreeMap<>();
        for (List<Target> group : byCondition.values()) {
            if (planned.size() < MOST_LAUNCHES_ALONE && (group.getFirst().urgent() || byCondition.size() == 1)) {
                planned.add(new Launch(group, true));
            } else {
                restBySystem
                        .computeIfAbsent(group.getFirst().system(), _ -> new ArrayList<>())
                        .addAll(group);
            }
        }
        restBySystem.values().forEach(rest -> planned.add(new Launch(rest, false)));
        // Another system's files replace the sandbox's own, so they come last.
        planned.stream().sorted(Comparator.comparing(Launch::system)).forEach(waiting::add);
    }

    public Optional<Launch> next() {
        return launches++ < MOST_LAUNCHES ? Optional.ofNullable(waiting.poll()) : Optional.empty();
    }

    /**
     * Returns the targets that a launch entered. If one of them kept the server from starting, the others get another.
     *
     * @param opened the numbers of the gates that were opened
     */
    public List<Target> finished(Launch launch, Set<Integer> opened, boolean started) {
        Predicate<Target> entered =
                target -> opened.contains(numbers.get(target.way().getLast()));
        List<Target> missed = launch.targets().stream().filter(entered.negate()).toList();
        List<Target> innocent = missed.stream()
                .filter(target -> target.way().stream().noneMatch(step -> opened.contains(numbers.get(step))))
                .toList();
        // A server that does not start although no gate was opened has refused to be forced.
        if (started || !opened.isEmpty()) {
            launch.targets().forEach(untried::remove);
        }
        if (!launch.alone()
                && !started
                && !innocent.isEmpty()
                && innocent.size() < launch.targets().size()) {
            waiting.addFirst(new Launch(innocent, false));
            untried.addAll(innocent);
        }
        return launch.targets().stream().filter(entered).toList();
    }

    /** For when some of what the launches did was lost. */
    public void startOver() {
        untried.addAll(targets);
    }

    /** Those that no launch was left for. */
    public List<Target> untried() {
        return List.copyOf(untried);
    }

    /** @param folder the installer's folder of code */
    public Plan plan(Launch launch, String folder) {
        Map<List<Object>, Integer> firstAt = new HashMap<>();
        Map<Integer, Integer> sites = new HashMap<>();
        numbers.forEach((step, number) -> edit(step)
                .ifPresent(edit -> sites.put(
                        number, firstAt.computeIfAbsent(List.of(step.file(), edit.start(), edit.end()), _ -> number))));
        return new Plan(
                sites,
                launch.targets().stream()
                        .map(target -> new Plan.Entry(
                                target.way().stream()
                                        .map(step -> requireNonNull(numbers.get(step)))
                                        .toList(),
                                launch.alone() ? TURNS_ALONE : TURNS_TOGETHER,
                                target.way().getFirst().is(Reading.Kind.MODULE)
                                        ? folder + "/" + target.way().getFirst().installedPath()
                                        : null))
                        .toList());
    }

    private static Optional<Gate.Edit> edit(Part step) {
        return Optional.ofNullable(step.block().gate()).map(Gate::edit);
    }

    /** The text to install, by path below the folder of code. It has the files of the launch's system too. */
    public Map<String, String> files(Launch launch) {
        Map<String, String> files = new TreeMap<>();
        Predicate<Part> installed =
                step -> List.of("", launch.system()).contains(step.holder().system());
        launch.targets().stream()
                .map(target -> target.part().holder())
                .filter(holder -> !holder.system().isEmpty())
                .distinct()
                .forEach(holder -> holder.toRead()
                        .forEach(file -> files.put(holder.installedPath().apply(file.path()), file.text())));
        numbers.keySet().stream()
                .filter(installed.and(step -> step.block().gate() != null))
                .sorted(Comparator.comparing(step -> step.holder().system()))
                .collect(groupingBy(Part::file, LinkedHashMap::new, toList()))
                .forEach((file, steps) -> files.put(steps.getFirst().installedPath(), edited(file.text(), steps)));
        return files;
    }

    /** @param order among those at one place: ends before starts, inner ends first, and outer starts first */
    private record Insertion(int at, int side, int reach, int order, String text) {}

    private String edited(String text, List<Part> steps) {
        List<Insertion> insertions = new ArrayList<>();
        for (Part step : steps) {
            Gate.Edit edit = edit(step).orElseThrow();
            int number = requireNonNull(numbers.get(step));
            insertions.add(new Insertion(
                    edit.start(),
                    edit.after().isEmpty() ? 1 : 2,
                    -edit.end(),
                    number,
                    edit.before().replace(Gate.Edit.NUMBER, String.valueOf(number))));
            insertions.add(new Insertion(edit.end(), 0, -edit.start(), -number, edit.after()));
        }
        insertions.sort(Comparator.comparingInt(Insertion::at)
                .thenComparingInt(Insertion::side)
                .thenComparingInt(Insertion::reach)
                .thenComparingInt(Insertion::order));
        StringBuilder result = new StringBuilder();
        int done = 0;
        for (Insertion insertion : insertions) {
            result.append(text, done, insertion.at()).append(insertion.text());
            done = insertion.at();
        }
        return result.append(text, done, text.length()).toString();
    }
}
