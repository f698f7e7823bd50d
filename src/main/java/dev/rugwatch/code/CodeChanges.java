package dev.rugwatch.code;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import dev.rugwatch.knowledge.Domains;
import dev.rugwatch.model.Digests;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What is new in one side's code. Code that only moved, between files or packages, is not. */
public final class CodeChanges {
    /** The anchor of having any obfuscated file, since each build of one is different. */
    public static final String OBFUSCATION = "obfuscated";

    private final Program before;
    private final Program after;
    private final Ran ran;
    private final Multiset<String> hashesBefore;
    private final Multiset<String> hashesAfter;
    private final Set<String> marksBefore;
    private final Set<String> domainsBefore;
    private final Set<String> unreadBefore;
    private final List<Danger> newDangers;
    private final Map<Part, List<Danger>> dangersByPart;

    /** @param hostsSeenBefore those that the baseline contacted */
    public CodeChanges(Program before, Program after, Ran ran, Set<String> hostsSeenBefore) {
        this.before = before;
        this.after = after;
        this.ran = ran;
        unreadBefore = before.unread();
        hashesBefore = hashes(before);
        hashesAfter = hashes(after);
        marksBefore = before.marks().map(Mark::key).collect(toSet());
        List<Danger> dangersBefore = dangers(before);
        // A host that was only mentioned, as in a link to documentation, is no destination yet.
        domainsBefore = Stream.concat(
                        hostsSeenBefore.stream(),
                        dangersBefore.stream()
                                .filter(danger -> danger.kind() == Danger.Kind.DESTINATION)
                                .map(Danger::name))
                .map(Domains::registrable)
                .collect(toSet());
        Multiset<String> countBefore = HashMultiset.create(Lists.transform(dangersBefore, Danger::key));
        List<Danger> dangersAfter = dangers(after);
        Multiset<String> countAfter = HashMultiset.create(Lists.transform(dangersAfter, Danger::key));
        newDangers = dangersAfter.stream()
                .filter(danger -> switch (danger.kind()) {
                    case DESTINATION -> !knewDomainOf(danger.name());
                    case RECIPIENT, COMMAND -> !countBefore.contains(danger.key());
                    default ->
                        !countBefore.contains(danger.key())
                                || (countAfter.count(danger.key()) > countBefore.count(danger.key())
                                        && isNew(danger.part()));
                })
                .toList();
        dangersByPart = newDangers.stream().collect(groupingBy(Danger::part));
    }

    /** A file that could not be read in the baseline has never been looked at, so it counts even if it is the same. */
    public boolean inDifferingFile(Part part) {
        return part.holder().differing().contains(part.file().path()) || unreadBefore.contains(part.installedPath());
    }

    private static Multiset<String> hashes(Program program) {
        return HashMultiset.create(
                Lists.transform(program.parts(), part -> part.block().hash()));
    }

    private static List<Danger> dangers(Program program) {
        return program.parts().stream()
                .flatMap(part -> Danger.in(part).stream())
                .toList();
    }

    public Program before() {
        return before;
    }

    public Program after() {
        return after;
    }

    public List<Danger> newDangers() {
        return newDangers;
    }

    List<Danger> newDangersIn(Part part) {
        return dangersByPart.getOrDefault(part, List.of());
    }

    public boolean knewDomainOf(String host) {
        return domainsBefore.contains(Domains.registrable(host));
    }

    public boolean isNew(Part part) {
        String hash = part.block().hash();
        boolean ownerIsNew = inDifferingFile(part)
                && !hashesBefore.contains(part.owner().block().hash());
        return ownerIsNew && (part.owner() == part || hashesAfter.count(hash) > hashesBefore.count(hash));
    }

    /** Sinks and decoding are too common to be told by their names, so they are new wherever their block is. */
    public List<Mark> newMarks(Part part) {
        return part.block().marks().stream()
                .filter(mark -> isCommon(mark) ? isNew(part) : !marksBefore.contains(mark.key()))
                .toList();
    }

    private static boolean isCommon(Mark mark) {
        return mark.kind() == Mark.Kind.SINK
                || mark.kind() == Mark.Kind.DECODING
                || mark.value().equals(Mark.EVERY_VARIABLE);
    }

    public boolean ran(Part part) {
        return ran.covers(part)
                || (part.is(Reading.Kind.ARM)
                        && part.block().entrance() < 0
                        && !part.uses.isEmpty()
                        && part.uses.stream().allMatch(ran::covers));
    }

    /** What a finding about this block rests on. It is carried to later releases until all of these are gone. */
    public List<String> anchors(Part part) {
        return anchorsOf(part, newMarks(part), newDangersIn(part).stream())
                .limit(20)
                .toList();
    }

    /** The anchors that the baseline had and this release has not. */
    public Stream<String> gone() {
        Set<String> unread = after.unread();
        Stream<String> perhapsKept = before.parts().stream()
                .filter(part -> unread.contains(part.installedPath()))
                .flatMap(part -> anchorsOf(part, part.block().marks(), Danger.in(part).stream()));
        Set<String> kept = Stream.concat(anchorsIn(after), perhapsKept).collect(toSet());
        return anchorsIn(before).filter(anchor -> !kept.contains(anchor)).distinct();
    }

    private static Stream<String> anchorsIn(Program program) {
        Stream<String> files = program.packages().stream()
                .flatMap(read -> read.code().files().stream()
                        .filter(file -> file.kind() == FileKind.BINARY
                                || file.kind() == FileKind.SCRIPT
                                || read.problemWith(file).isPresent()))
                .map(CodeChanges::anchorOf);
        Stream<String> obfuscation = program.parts().stream()
                .filter(part -> part.holder().dependency() == null
                        && program.obfuscationOf(part).isPresent())
                .limit(1)
                .map(_ -> OBFUSCATION);
        return Stream.concat(
                Stream.concat(obfuscation, files),
                program.parts().stream()
                        .filter(part ->
                                part.block().acts() || !part.block().marks().isEmpty())
                        .flatMap(part -> anchorsOf(part, part.block().marks(), Danger.in(part).stream())));
    }

    /** For a file that could not be read. It is gone once the file is, or can be read. */
    public static String anchorOf(SourceFile file) {
        return Digests.sha256(file.path()).substring(0, 10);
    }

    private static Stream<String> anchorsOf(Part part, List<Mark> marks, Stream<Danger> dangers) {
        Stream<String> named = marks.stream()
                .filter(mark -> mark.kind() == Mark.Kind.HOST
                        || mark.namesRecipient()
                        || mark.namesSecret()
                        || mark.namesAutostart())
                .map(Mark::key);
        return Stream.concat(
                        Stream.concat(dangers.map(Danger::key), named)
                                .map(key -> Digests.sha256(key).substring(0, 10)),
                        Stream.of(part.block().hash().substring(0, 10)))
                .distinct();
    }
}
