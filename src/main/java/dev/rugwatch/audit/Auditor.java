package dev.rugwatch.audit;

import dev.rugwatch.advice.Advice;
import dev.rugwatch.ecosystem.gate.GateAddress;
import dev.rugwatch.feed.Lookup;
import dev.rugwatch.finding.Acknowledgement;
import dev.rugwatch.finding.Finding;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.Settings;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Puts together what configurations say and what is known of their releases.
 *
 * @param releases null to read only the files
 * @param trusted the version of each package to compare with, in place of the release before
 */
public record Auditor(
        Map<String, String> environment,
        @Nullable Releases releases,
        Map<PackageName, String> trusted,
        List<Acknowledgement> acknowledgements,
        InstantSource clock) {
    /** The exact versions that a configuration runs. */
    public static Map<PackageName, String> pinnedIn(Path path, Map<String, String> environment) {
        ConfigFile file = ConfigFile.read(path, environment);
        if (file.fault() != null) {
            throw new BadInputException(
                    path + ", line " + file.fault().line() + ": " + file.fault().cause());
        }
        return file.entries().stream()
                .flatMap(entry -> entry.start() instanceof Start.Published start && start.pinned()
                        ? Stream.of(start)
                        : Stream.empty())
                .collect(Collectors.toMap(Start.Published::name, Start.Published::wanted, (first, _) -> first));
    }

    public Audit audit(List<Path> paths) {
        List<Audit.File> files = new ArrayList<>();
        List<Audit.Server> servers = new ArrayList<>();
        for (Path path : paths) {
            ConfigFile file = ConfigFile.read(path, environment);
            Exposure exposure = Exposure.of(path);
            Syntax.Fault fault = file.fault();
            files.add(new Audit.File(
                    path.toString(), exposure, fault == null ? null : new Audit.Problem(fault.line(), fault.cause())));
            file.entries().forEach(entry -> servers.add(server(file, entry, exposure)));
        }
        return new Audit(Audit.SCHEMA_VERSION, files, servers);
    }

    private record Known(@Nullable Advice advice, List<String> doubts, Audit.@Nullable Update update) {
        static Known nothing(String... doubts) {
            return new Known(null, List.of(doubts), null);
        }
    }

    private Audit.Server server(ConfigFile file, Entry entry, Exposure exposure) {
        Optional<Start.Published> start = Optional.of(entry.start())
                .filter(Start.Published.class::isInstance)
                .map(Start.Published.class::cast);
        Known known = known(entry);
        Optional<Lookup> lookup = Optional.ofNullable(known.advice()).map(Advice::lookup);
        Optional<String> gate = start.flatMap(found -> found.gateSite().map(GateAddress.of(found.name())::url));
        List<String> bypasses = gate.map(url -> Protection.bypasses(
                        file,
                        entry,
                        start.orElseThrow(),
                        url,
                        new Settings(environment),
                        known.advice() == null ? null : known.advice().manifest()))
                .orElse(List.of());
        List<String> secrets = Secrets.plaintext(entry);
        return new Audit.Server(
                file.path().toString(),
                file.lineOf(entry),
                entry.label(),
                entry.project(),
                entry.start() instanceof Start.Other other ? other.kind() : Kind.PACKAGE,
                entry.disabled(),
                lookup.map(Lookup::subject)
                        .or(() -> start.map(
                                found -> found.name().at(found.isRange() ? PackageRef.LATEST : found.wanted())))
                        .orElse(null),
                start.map(Start.Published::wanted).orElse(null),
                start.map(Start.Published::pinned).orElse(false),
                gate.orElse(null),
                // A gate that could not be asked may be anyone's.
                gate.isPresent()
                        && bypasses.isEmpty()
                        && (known.advice() != null || known.doubts().isEmpty()),
                lookup.map(Lookup::verdict).orElse(null),
                Stream.concat(
                                lookup.stream().flatMap(found -> found.findings().stream()),
                                EntryFindings.of(entry, secrets, exposure, bypasses).stream()
                                        .map(this::acknowledged))
                        .sorted(Comparator.comparing(Finding::level).reversed())
                        .toList(),
                lookup.map(Lookup::coverage).orElse(null),
                switch (entry.start()) {
                    case Start.Published published -> published.besides();
                    case Start.Other other -> other.kind() == Kind.UNREADABLE ? List.of() : List.of(other.reason());
                },
                known.doubts(),
                lookup.map(Lookup::lastQuietVersion).orElse(null),
                known.update(),
                secrets,
                Secrets.inherited(entry, environment));
    }

    /** By its id alone, which holds the label, since an entry may have no package. */
    private Finding acknowledged(Finding finding) {
        return finding.withAcknowledgement(acknowledgements.stream()
                .filter(given -> Acknowledgement.covering(List.of(given), given.subject(), finding, clock.instant())
                        .isPresent())
                .findFirst()
                .orElse(null));
    }

    private Known known(Entry entry) {
        if (entry.disabled()) {
            return Known.nothing();
        }
        return switch (entry.start()) {
            case Start.Other other -> other.kind() == Kind.UNREADABLE ? Known.nothing(other.reason()) : Known.nothing();
            case Start.Published start -> known(start);
        };
    }

    private Known known(Start.Published start) {
        if (releases == null) {
            return Known.nothing();
        }
        if (start.obstacle() != null) {
            return Known.nothing(start.obstacle());
        }
        Releases asked = releases;
        return asked.orElse(
                () -> {
                    String from = trusted.get(start.name());
                    Optional<Releases.Gated> gated = start.gateSite().map(site -> asked.throughGate(start, site, from));
                    Advice today = gated.map(Releases.Gated::advice).orElseGet(() -> asked.today(start, from));
                    List<String> doubts = new ArrayList<>(today.doubts());
                    if (gated.filter(found -> !found.starts()).isPresent()) {
                        doubts.add("the gate has cleared no release that fits, so it will not start");
                    }
                    Optional<Audit.Update> update = asked.orElse(
                            () -> asked.after(today.lookup().subject()),
                            cause -> Optional.of(new Audit.Update(
                                    start.name().at(PackageRef.LATEST), null, List.of(), List.of(cause))));
                    return new Known(today, doubts, update.orElse(null));
                },
                Known::nothing);
    }
}
