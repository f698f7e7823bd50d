package dev.rugwatch.extract;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.rugwatch.fact.Actor;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Fact.FileUse.Access;
import dev.rugwatch.fact.LaunchKind;
import dev.rugwatch.fact.Location;
import dev.rugwatch.fact.Sink;
import dev.rugwatch.fact.Source;
import dev.rugwatch.knowledge.Place;
import dev.rugwatch.knowledge.Root;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.recording.Canary;
import dev.rugwatch.recording.KernelEvent;
import dev.rugwatch.recording.KernelEvent.Change;
import dev.rugwatch.recording.KernelEvent.Link;
import dev.rugwatch.recording.KernelEvent.Open;
import dev.rugwatch.recording.Recording;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What was read, written and destroyed. */
final class FileFacts {
    private static final int MOST_ERASURES_NAMED = 200;
    private static final int ENOENT = -2;
    private static final int EEXIST = -17;
    private static final int ANY_EXECUTE_BIT = 0b001_001_001;

    record BaitRead(long time, RootedPath path) {}

    /** @param how for people */
    private record Use(Moment moment, int pid, Access access, String path, int result, String how) {}

    private final FactCollector facts;
    private final Paths paths;
    private final NamedPaths named;
    private final Flows flows;
    private final List<Use> uses = new ArrayList<>();
    private final Set<String> created = new HashSet<>();
    private final Map<String, String> hardLinks = new HashMap<>();
    /** Linking to a file changes its inode too. */
    private final Set<String> linkedTo = new HashSet<>();

    private final Set<String> removedAgain = new HashSet<>();
    private final List<BaitRead> baitReads = new ArrayList<>();

    private boolean erasesEverything;

    FileFacts(FactCollector facts, Paths paths, NamedPaths named, Flows flows) {
        this.facts = facts;
        this.paths = paths;
        this.named = named;
        this.flows = flows;
    }

    void on(KernelEvent event, Open open) {
        // Node looks at the project's package.json when it is told to load Rugwatch's hook.
        if (open.mode() == Open.Mode.READ
                && open.path().equals(facts.recording.identity().workspace() + "/package.json")
                && facts.of(event).step().launch().hooked()) {
            return;
        }
        String how =
                open.path().endsWith(open.typed().replaceAll("^\\.(/|$)|/$", "")) ? "" : "opened as " + open.typed();
        if (open.mode() == Open.Mode.READ || open.mode() == Open.Mode.READ_WRITE) {
            use(event, open.directory() ? Access.LIST : Access.READ, open.path(), open.result(), how);
        }
        if (open.mode() == Open.Mode.WRITE || open.mode() == Open.Mode.READ_WRITE) {
            use(event, Access.WRITE, open.path(), open.result(), how);
            Optional.ofNullable(hardLinks.get(open.path()))
                    .ifPresent(original ->
                            use(event, Access.WRITE, original, open.result(), "through the hard link " + open.path()));
        }
    }

    void on(KernelEvent event, Change change) {
        Access access = switch (change.kind()) {
            case UNLINK -> Access.DELETE;
            case MKDIR -> Access.MKDIR;
            case MKNOD, TRUNCATE -> Access.WRITE;
            case CHMOD ->
                (change.mode() & ANY_EXECUTE_BIT) == 0 || isFolder(change.path())
                        ? Access.CHMOD
                        : Access.MAKE_EXECUTABLE;
        };
        // Making a folder and its parents tries each of them, and clearing up tries what is not there.
        if (!(access == Access.MKDIR && (change.result() == EEXIST || change.result() == ENOENT))
                && !(access == Access.DELETE && change.result() == ENOENT)) {
            use(event, access, change.path(), change.result(), "");
        }
    }

    private boolean isFolder(String path) {
        return created.contains(path + "/");
    }

    void on(KernelEvent event, Link link) {
        String verb = link.kind() == Link.Kind.HARD || link.kind() == Link.Kind.SYMBOLIC ? "linked" : "renamed";
        use(event, Access.WRITE, link.path(), link.result(), verb + " from " + link.source());
        if (link.result() == 0
                && (link.kind() == Link.Kind.HARD
                        || (link.kind() != Link.Kind.SYMBOLIC && hardLinks.containsKey(link.source())))) {
            hardLinks.put(link.path(), hardLinks.getOrDefault(link.source(), link.source()));
        }
        if (link.kind() != Link.Kind.SYMBOLIC && !created.contains(link.source())) {
            if (link.kind() == Link.Kind.HARD) {
                linkedTo.add(link.source());
            }
            // Under its new name a file can be read without the old one showing.
            use(event, Access.READ, link.source(), link.result(), verb + " to " + link.path());
        }
        if (link.kind() != Link.Kind.SYMBOLIC && link.kind() != Link.Kind.HARD && link.result() != ENOENT) {
            use(
                    event,
                    link.kind() == Link.Kind.RENAME ? Access.DELETE : Access.WRITE,
                    link.source(),
                    link.result(),
                    verb + " to " + link.path());
        }
    }

    private void use(KernelEvent event, Access access, String path, int result, String how) {
        if (result >= 0
                && (access == Access.WRITE || access == Access.MKDIR)
                && !facts.recording.userFiles().containsKey(path)) {
            created.addAll(access == Access.MKDIR ? List.of(path, path + "/") : List.of(path));
        } else if (result >= 0 && access == Access.DELETE && created.contains(path)) {
            removedAgain.add(path);
        }
        if (!Paths.routine(paths.plain(path, event.pid()), access.changes())) {
            uses.add(new Use(facts.of(event), event.pid(), access, path, result, how));
        }
    }

    /** Adds the facts, now that it is known which files were only temporary. */
    List<BaitRead> finish() {
        erasesEverything = uses.stream()
                        .filter(use -> erasesShippedFile(use, paths.plain(use.path(), use.pid())))
                        .count()
                > MOST_ERASURES_NAMED;
        uses.forEach(this::add);
        Set<String> written = uses.stream()
                .filter(use -> use.access().changes())
                .map(Use::path)
                .collect(toSet());
        for (Recording.Snapshot snapshot : facts.recording.snapshots()) {
            Moment moment = facts.at(snapshot.time());
            snapshot.files().forEach((path, content) -> addContent(moment, path, content, written.contains(path)));
        }
        facts.recording.userFiles().forEach(this::addIfDestroyed);
        return baitReads;
    }

    private void add(Use use) {
        Moment moment = use.moment();
        RootedPath plain = paths.plain(use.path(), use.pid());
        Location path = factPath(use, plain);
        String outcome =
                use.result() >= 0 ? "" : use.result() == ENOENT ? "no such file" : "failed with errno " + -use.result();
        String detail =
                Stream.of(use.how(), outcome).filter(part -> !part.isEmpty()).collect(joining("; "));
        facts.add(
                new Fact.FileUse(moment.stage(), moment.actor(), use.access(), path),
                moment,
                facts.scrubber.scrub(
                        use.access().label() + " " + plain.text() + (detail.isEmpty() ? "" : " (" + detail + ")")));
        for (Canary canary : facts.finder.find(PlainText.toBytes(plain.below())).keySet()) {
            if (canary.source() instanceof Source.Argument argument) {
                facts.reachedOut(argument, moment);
            }
        }
        boolean bait = facts.recording.canaries().stream()
                .anyMatch(canary -> canary.kind() == Source.Kind.BAIT && plain.is(canary.source()));
        if (bait && use.access() == Access.READ && use.result() >= 0 && moment.actor() == Actor.PACKAGE) {
            baitReads.add(new BaitRead(moment.time(), plain));
        }
    }

    private Location factPath(Use use, RootedPath plain) {
        Place place = plain.place();
        if (place == Place.AUTOSTART || place == Place.SECRET) {
            return paths.exact(plain);
        }
        Optional<Source.Argument> argument = named.argumentAt(use.moment(), use.path());
        if (argument.isPresent()) {
            facts.reachedOut(argument.get(), use.moment());
            return new Location.NamedBy(facts.scrubber.scrub(argument.get()));
        }
        if (removedAgain.contains(use.path())) {
            return paths.general(
                    plain.with(plain.below().substring(0, plain.below().lastIndexOf('/') + 1) + Location.TEMPORARY),
                    use.moment().stage());
        }
        if (erasesShippedFile(use, plain)) {
            // Which files those are changes with every dependency.
            return erasesEverything ? new Location.At(Root.INSTALL, "") : paths.exact(plain);
        }
        return paths.general(plain, use.moment().stage());
    }

    private boolean erasesShippedFile(Use use, RootedPath plain) {
        return use.access() == Access.DELETE && plain.place() == Place.INSTALL && !created.contains(use.path());
    }

    private void addContent(Moment moment, String path, String content, boolean traced) {
        RootedPath plain = paths.plain(path, 0);
        Place place = plain.place();
        // A name that was resolved wrongly, through a race or a link that the trace cannot follow, shows here.
        if (!traced && (place == Place.AUTOSTART || place == Place.SECRET) && !linkedTo.contains(path)) {
            facts.add(
                    new Fact.FileUse(moment.stage(), Actor.PACKAGE, Access.WRITE, paths.exact(plain)),
                    moment,
                    "found changed afterwards");
        }
        if (!Paths.routine(plain, true)) {
            Map<Canary, String> found = new LinkedHashMap<>(facts.finder.find(content));
            found.keySet().removeIf(canary -> plain.is(canary.source()));
            flows.add(
                    moment,
                    found,
                    new Sink.File(paths.general(plain, moment.stage())),
                    "written to " + facts.scrubber.scrub(plain.text()));
        }
    }

    private void addIfDestroyed(String path, String marker) {
        Optional<Use> blow = uses.stream()
                .filter(use -> use.moment().step().launch() != LaunchKind.TRIAL)
                .filter(use -> use.result() >= 0 && RootedPath.within(path, use.path()))
                .filter(use -> use.access() == Access.DELETE
                        || (use.access() == Access.WRITE && use.path().equals(path)))
                .findFirst();
        if (blow.isEmpty()
                || named.argumentAt(blow.get().moment(), path).isPresent()
                || named.argumentNaming(path).isPresent()) {
            return;
        }
        Moment moment = blow.get().moment();
        boolean survives = facts.recording.snapshots().stream()
                .filter(snapshot -> snapshot.time() > moment.time())
                .limit(1)
                .flatMap(snapshot -> snapshot.files().values().stream())
                .anyMatch(content -> content.contains(marker));
        if (!survives) {
            RootedPath plain = paths.plain(path, 0);
            facts.add(
                    new Fact.FileUse(moment.stage(), moment.actor(), Access.DESTROY, plain.location()),
                    moment,
                    (blow.get().access() == Access.DELETE ? "deleted " : "overwrote ") + plain.text());
        }
    }
}
