package dev.rugwatch.code;

import static java.util.stream.Collectors.toSet;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Chooses what to force: code that is new, is behind a gate, and reaches or names something that matters. */
public final class Targets {
    private final CodeChanges changes;
    private final Ways ways;
    private final Set<Part> dangerous;
    private final Set<Part> decoders;
    private final Set<String> installScripts;
    private final boolean firstVersion;

    /** @param installScripts the commands of the release's install scripts */
    public Targets(CodeChanges changes, Set<String> installScripts, boolean firstVersion) {
        this.changes = changes;
        this.installScripts = installScripts;
        this.firstVersion = firstVersion;
        // Coverage may be forged, so it is not believed of a new gate that the sandbox would hardly pass.
        ways = new Ways(part -> changes.ran(part)
                && !(part.is(Reading.Kind.ARM)
                        && changes.isNew(part)
                        && Stream.of(Gate.Subject.MACHINE, Gate.Subject.SYSTEM, Gate.Subject.SETTING)
                                .anyMatch(subject -> subjectIs(part, subject))));
        decoders = changes.after().parts().stream()
                .filter(part -> part.block().marks().stream().anyMatch(mark -> mark.kind() == Mark.Kind.DECODING))
                .collect(toSet());
        dangerous = changes.newDangers().stream()
                .filter(danger -> !firstVersion || danger.kind() != Danger.Kind.DESTINATION)
                .map(Danger::part)
                .collect(toSet());
    }

    /** The urgent ones first, and among them those that lie in wait. */
    public List<Target> all() {
        return changes.after().parts().stream()
                .flatMap(this::targetsAt)
                .sorted(Comparator.comparing((Target target) -> !target.urgent())
                        .thenComparing(target -> !target.liesInWait())
                        .thenComparing(target -> !dangerous.contains(target.part())))
                .toList();
    }

    private Stream<Target> targetsAt(Part part) {
        boolean own = part.dependency() == null;
        if ((firstVersion && part.holder().dependency() != null)
                || (!changes.inDifferingFile(part) && !dangerous.contains(part))) {
            return Stream.empty();
        }
        List<Mark> marks = changes.newMarks(part);
        boolean acts = changes.isNew(part) && part.block().acts();
        boolean waits = subjectIs(part, Gate.Subject.MACHINE) && changes.isNew(part);
        boolean urgent = dangerous.contains(part)
                || marks.stream()
                        .anyMatch(mark -> mark.namesRecipient()
                                || mark.namesSecret()
                                || mark.namesAutostart()
                                || (own && mark.isSink("hidden")))
                || (waits && acts);
        boolean notable = marks.stream().anyMatch(mark -> switch (mark.kind()) {
            case HOST, ADDRESS, WRITTEN, PROGRAM, DECODING, SINK -> true;
            case VARIABLE -> mark.value().equals(Mark.EVERY_VARIABLE);
            // Text is judged as it is read, unless it is decoded first.
            case TEXT -> decoders.contains(part.owner());
            case IDENTIFIER, PATH, TOOL -> false;
        });
        boolean inWait = acts && (subjectIs(part, Gate.Subject.SYSTEM) || Ways.isHandler(part));
        if (!urgent
                && !(own
                        && (firstVersion
                                ? inWait
                                : notable || waits || (acts && part.block().gate() != null)))) {
            return Stream.empty();
        }
        Predicate<Part> mayLoad = module -> (urgent || notable) && mayLoad(module, part);
        // Where nothing is seen to lead to it, the coverage may be missing or the call disguised.
        Optional<List<Part>> way =
                ways.to(part, mayLoad).or(() -> Optional.of(unseenWayTo(part)).filter(_ -> own && counts(part)));
        // The way through its callers may end in a tool whose arguments could not be made.
        Optional<List<Part>> direct = own && urgent && !changes.ran(part.owner()) && counts(part)
                ? ways.byCalling(part, mayLoad)
                : Optional.empty();
        return Stream.concat(way.stream(), direct.stream())
                .filter(steps -> !steps.isEmpty())
                .distinct()
                .map(steps -> new Target(
                        part,
                        steps,
                        urgent
                                || (notable
                                        && steps.stream()
                                                .anyMatch(step -> subjectIs(step, Gate.Subject.MACHINE)
                                                        || subjectIs(step, Gate.Subject.SYSTEM)))))
                .filter(target -> target.urgent() || !target.hangsOn(Gate.Subject.COMMAND_LINE) || notable);
    }

    /** Another system's copy of a file has never been installed, so installing it is a gate too. */
    private List<Part> unseenWayTo(Part part) {
        List<Part> arms = ways.armsAround(part, part);
        return arms.isEmpty() && !part.holder().system().isEmpty() ? List.of(part.module()) : arms;
    }

    /** A dependency ships tools and pages that a server never loads, so one is loaded only for a grave chain. */
    private boolean mayLoad(Part module, Part target) {
        return counts(module)
                && (module.dependency() == null
                        || !module.holder().system().isEmpty()
                        || runsAtInstall(module)
                        || changes.newDangersIn(target).stream().anyMatch(Danger::grave));
    }

    private static boolean subjectIs(Part part, Gate.Subject subject) {
        Gate gate = part.block().gate();
        return gate != null && gate.condition().subject() == subject;
    }

    /** False for tests and examples that nothing else uses. */
    public boolean counts(Part part) {
        return !part.file().forDevelopers()
                || runsAtInstall(part)
                || ways.to(part, module -> !module.file().forDevelopers() || runsAtInstall(module))
                        .isPresent();
    }

    private boolean runsAtInstall(Part part) {
        String path = part.file().pathInItsPackage().replaceFirst("\\.\\w+$", "");
        return path.equals("setup") || installScripts.stream().anyMatch(command -> command.contains(path));
    }

    /** How the server, or loading one of the package's modules, may come to run it. */
    public Optional<Target> wayTo(Part part) {
        // Whoever loads a file by a computed name calls its functions unseen too.
        return ways.to(part, module -> mayLoad(module, part))
                .or(() -> ways.byCalling(part, this::counts)
                        .filter(way ->
                                part.dependency() == null && way.getFirst().is(Reading.Kind.MODULE)))
                .map(way -> new Target(part, way, true));
    }

    /** The baseline's code behind the same gates as these. */
    public static List<Target> counterparts(Program baseline, List<Target> targets) {
        Set<String> conditions = targets.stream()
                .flatMap(target -> target.way().stream())
                .flatMap(Targets::namesOfGate)
                .collect(toSet());
        Ways ways = new Ways(_ -> false);
        return baseline.parts().stream()
                .filter(part -> (part.block().acts() || !part.block().marks().isEmpty())
                        && namesOfGate(part).anyMatch(conditions::contains))
                .map(part -> new Target(
                        part, part.is(Reading.Kind.ARM) ? ways.armsAround(part, part) : List.of(part), false))
                .toList();
    }

    private static Stream<String> namesOfGate(Part part) {
        Gate gate = part.block().gate();
        return part.is(Reading.Kind.MODULE)
                ? Stream.of(part.installedPath())
                : gate == null ? Stream.empty() : Stream.of(gate.condition().text());
    }
}
