package dev.rugwatch.diff.code;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Suppliers;
import dev.rugwatch.code.CodeChanges;
import dev.rugwatch.code.Danger;
import dev.rugwatch.code.Mark;
import dev.rugwatch.code.Part;
import dev.rugwatch.code.Program;
import dev.rugwatch.code.Reading;
import dev.rugwatch.code.SourceFile;
import dev.rugwatch.code.Target;
import dev.rugwatch.code.Targets;
import dev.rugwatch.diff.comparison.Hit;
import dev.rugwatch.diff.rules.ModelSteeringRule;
import dev.rugwatch.diff.rules.SuspectTextRule;
import dev.rugwatch.extract.text.SteeringText;
import dev.rugwatch.fact.Behavior;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Basis;
import dev.rugwatch.finding.Finding;
import dev.rugwatch.finding.Level;
import dev.rugwatch.finding.Scope;
import dev.rugwatch.knowledge.Commands;
import dev.rugwatch.knowledge.Domains;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PlainText;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What is wrong in new code on its face. None of it is above `review`, since none of it was seen to happen. */
final class ReadFindings {
    /** Far more than a diff shows, so that it says that there are more. */
    private static final int MOST_OF_A_RULE = 1_000;

    private static final int MOST_LINES = 10;
    private static final Set<Fact.Steering.Hiding> FOR_TERMINALS =
            EnumSet.of(Fact.Steering.Hiding.OTHER_ESCAPES, Fact.Steering.Hiding.PADDING);

    private final CodeChanges changes;
    private final Targets targets;
    private final boolean firstVersion;
    private final PackageName subject;
    private final String command;

    ReadFindings(CodeChanges changes, Targets targets, PackageName subject, boolean firstVersion, String command) {
        this.subject = subject;
        this.changes = changes;
        this.targets = targets;
        this.firstVersion = firstVersion;
        this.command = command;
    }

    /** @param seen the facts of every launch of the release, forced or not. The rules have judged those */
    List<Finding> all(List<Fact> seen) {
        return Stream.of(
                        firstVersion ? Stream.<Finding>empty() : chains(seen),
                        steering(seen),
                        firstVersion ? Stream.<Finding>empty() : obfuscation())
                .flatMap(findings -> findings.limit(MOST_OF_A_RULE))
                .toList();
    }

    private Stream<Finding> chains(List<Fact> seen) {
        Set<String> shown = seen.stream()
                .flatMap(fact -> switch (fact) {
                    case Fact.Host host -> Stream.of(host.host().domain());
                    case Fact.Recipient recipient -> Stream.of(recipient.recipient());
                    default -> Stream.<String>empty();
                })
                .collect(toSet());
        return changes.newDangers().stream()
                .filter(danger -> !shown.contains(
                                danger.kind() == Danger.Kind.DESTINATION
                                        ? Domains.registrable(danger.name())
                                        : danger.name())
                        && !Commands.readsOwnSecret(danger.name(), subject.unscoped())
                        && mayRun(danger))
                .collect(groupingBy(Danger::key, TreeMap::new, toList()))
                .values()
                .stream()
                .sorted(Comparator.comparing(same -> same.getFirst().kind()))
                .map(this::chain);
    }

    /** A library offers much that a server never calls, and so does one that was bundled into it. */
    private boolean mayRun(Danger danger) {
        Part part = danger.part();

        boolean elsewhere = !part.holder().system().isEmpty();
        return (danger.grave() && (part.dependency() == null || elsewhere) && targets.counts(part))
                || targets.wayTo(part).isPresent();
    }

    private Finding chain(List<Danger> same) {
        Danger first = same.getFirst();
        String where = first.hosts().isEmpty() ? "the network" : Hit.list(first.hosts().stream());
        String summary = "New code "
                + switch (first.kind()) {
                    case SECRET_SENT -> "sends " + first.name() + " to " + where;
                    case ENVIRONMENT_SENT -> "sends the whole environment to " + where;
                    case REPLY_RUN -> "runs a reply from the network, with " + first.call();
                    case HIDDEN_TEXT_RUN -> "runs decoded or decrypted text, with " + first.call();
                    case ARGUMENT_RUN -> "runs a tool's argument as a command or as code, with " + first.call();
                    case DESTINATION -> "connects to " + first.name();
                    case RECIPIENT -> "addresses messages to " + first.name();
                    case COMMAND -> "runs " + first.name();
                };
        // Without a name, the same chain in another function is another finding.
        List<String> items = same.stream()
                .map(danger -> danger.name().isEmpty()
                        ? danger.part().owner().block().hash()
                        : String.join(" ", danger.hosts()))
                .distinct()
                .toList();
        List<String> lines = same.stream()
                .flatMap(danger -> Stream.concat(Stream.of(Places.line(danger.part(), danger.at())), sinkLines(danger)))
                .distinct()
                .limit(MOST_LINES)
                .toList();
        return finding(
                CodeDiffer.NEW_CHAIN,
                first.key(),
                items,
                summary,
                lines,
                first.part(),
                first.at(),
                changes.anchors(first.part()));
    }

    private Stream<String> sinkLines(Danger danger) {
        return danger.part().block().chains().stream()
                .filter(chain -> chain.at() == danger.at())
                .flatMap(chain -> danger.part().holder().files().stream()
                        .filter(file -> file.path().equals(chain.sinkFile()))
                        .filter(file -> file != danger.part().file() || chain.sinkAt() != chain.at())
                        .map(file -> "reaches " + PlainText.storable(file.pathInItsPackage()) + ":"
                                + file.lineAt(chain.sinkAt()) + ": " + file.excerptAt(chain.sinkAt())));
    }

    private Stream<Finding> steering(List<Fact> seen) {
        Set<String> tools = Stream.concat(
                        Behavior.only(Fact.Shown.class, seen).stream().map(Fact.Shown::name),
                        changes.after()
                                .marks()
                                .filter(mark -> mark.kind() == Mark.Kind.TOOL)
                                .map(Mark::value))
                .map(name -> name.toLowerCase(Locale.ROOT))
                .collect(toSet());
        Set<Fact.Steering.Kind> shown = Behavior.only(Fact.Steering.class, seen).stream()
                .map(Fact.Steering::kind)
                .collect(toSet());
        Set<SourceFile> withTools = changes.after().parts().stream()
                .filter(part -> part.block().marks().stream().anyMatch(mark -> mark.kind() == Mark.Kind.TOOL))
                .map(Part::file)
                .collect(toSet());
        Set<String> before = changes.before()
                .marks()
                .filter(mark -> mark.kind() == Mark.Kind.TEXT)
                .map(Mark::value)
                .collect(toSet());
        SteeringText steering = new SteeringText(tools);
        Supplier<Set<SteeringText.Hit>> hitsBefore = Suppliers.memoize(() -> before.stream()
                .flatMap(text -> steering.in(text, true).stream())
                .collect(toSet()));
        return changes.after().parts().stream()
                .filter(part ->
                        changes.inDifferingFile(part) && (part.dependency() == null || withTools.contains(part.file())))
                .flatMap(part -> changes.newMarks(part).stream()
                        .filter(mark -> mark.kind() == Mark.Kind.TEXT)
                        .flatMap(mark -> steering.in(mark.value(), true).stream()
                                // Code has colours and layout for terminals, which a listing does not.
                                .filter(hit ->
                                        !FOR_TERMINALS.contains(hit.excerpt().hiding())
                                                && !shown.contains(hit.kind())
                                                && !hitsBefore.get().contains(hit)
                                                && targets.counts(part))
                                .map(hit -> {
                                    String excerpt = PlainText.head(
                                            PlainText.storable(hit.excerpt().text()), 400);
                                    return finding(
                                            hit.kind() == Fact.Steering.Kind.SUSPECT_WORDING
                                                    ? SuspectTextRule.ID
                                                    : "model-steering",
                                            hit.kind().label() + " " + excerpt,
                                            List.of(Scope.THE_SUBJECT),
                                            "Text in the code " + ModelSteeringRule.doing(hit.kind()),
                                            List.of(excerpt, Places.line(part, mark.at())),
                                            part,
                                            mark.at(),
                                            changes.anchors(part));
                                })));
    }

    private Stream<Finding> obfuscation() {
        Set<String> before = obfuscated(changes.before()).keySet().stream()
                .map(part -> part.file().path())
                .collect(toSet());
        return obfuscated(changes.after()).entrySet().stream()
                .filter(file -> !before.contains(file.getKey().file().path()) && changes.inDifferingFile(file.getKey()))
                .map(file -> {
                    Part module = file.getKey();
                    int at = file.getValue().at();
                    return finding(
                            CodeDiffer.OBFUSCATED_CODE,
                            module.file().path(),
                            List.of(module.file().digest()),
                            module.file().path() + " is obfuscated: it has "
                                    + file.getValue().sign(),
                            List.of(Places.line(module, at)),
                            module,
                            at,
                            List.of(CodeChanges.OBFUSCATION));
                });
    }

    /** By module, in the package's own code. */
    private static Map<Part, Reading.Obfuscation> obfuscated(Program program) {
        Map<Part, Reading.Obfuscation> found = new LinkedHashMap<>();
        program.parts().stream()
                .filter(part -> part.is(Reading.Kind.MODULE) && part.holder().dependency() == null)
                .forEach(module -> program.obfuscationOf(module).ifPresent(sign -> found.put(module, sign)));
        return found;
    }

    private Finding finding(
            String rule,
            String subject,
            List<String> items,
            String summary,
            List<String> evidence,
            Part part,
            int at,
            List<String> anchors) {
        Scope scope = Scope.of(rule, subject, items);
        String condition = rule.equals(CodeDiffer.OBFUSCATED_CODE)
                ? ""
                : targets.wayTo(part).map(Target::condition).orElse("");
        return new Finding(
                scope.id(rule),
                null,
                scope,
                rule,
                Level.REVIEW,
                firstVersion,
                null,
                PlainText.storable(Places.under(condition, summary)),
                null,
                null,
                evidence,
                List.of(),
                Places.cause(part, at),
                null,
                command,
                Basis.READ,
                condition.isEmpty() ? null : condition,
                anchors);
    }
}
