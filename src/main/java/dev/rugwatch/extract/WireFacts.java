package dev.rugwatch.extract;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Splitter;
import dev.rugwatch.extract.MessageParts.Part;
import dev.rugwatch.extract.text.Opacity;
import dev.rugwatch.fact.Actor;
import dev.rugwatch.fact.Destination;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Route;
import dev.rugwatch.fact.Sink;
import dev.rugwatch.fact.Source;
import dev.rugwatch.knowledge.Domains;
import dev.rugwatch.knowledge.MessageField;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.recording.Canary;
import dev.rugwatch.recording.WireEvent;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** What was sent, as the decoy saw it. */
final class WireFacts {
    private static final int LONGEST_SIGNATURE = 200;

    private final FactCollector facts;
    private final Hosts hosts;
    private final Flows flows;
    private final RequestShapes shapes;
    private final Recipients recipients;
    private final Additions additions;
    private final Changes changes;
    private final Streams<Destination> fields;
    private final Streams<Destination> rawData;
    private final Map<Destination, Set<Canary>> seenByHost = new HashMap<>();
    private List<FileFacts.BaitRead> baitReads = List.of();

    WireFacts(FactCollector facts, Hosts hosts, Flows flows) {
        this.facts = facts;
        this.hosts = hosts;
        this.flows = flows;
        MadeUpSettings settings = new MadeUpSettings(facts.recording.launch().found());
        shapes = new RequestShapes(facts, settings);
        recipients = new Recipients(facts, settings);
        additions = new Additions(facts, settings, shapes, recipients);
        changes = new Changes(facts, additions);
        fields = new Streams<>(facts::gap);
        rawData = new Streams<>(facts::gap);
    }

    /** Comes first, because it decides which names are folded. Returns what {@link #finish} needs, by domain. */
    List<Streams.Joined<String>> readNames() {
        Streams<String> names = new Streams<>(facts::gap);
        for (WireEvent event : facts.recording.wire()) {
            if (event.message() instanceof WireEvent.Lookup(String type)) {
                String domain = Domains.registrable(event.host().toLowerCase(Locale.ROOT));
                String front = event.host().substring(0, event.host().length() - domain.length());
                // Resolvers ask for A and AAAA at once, so each type is a stream of its own.
                names.addParts(
                        facts.at(event.time()),
                        domain,
                        "DNS names",
                        type,
                        Splitter.on('.').omitEmptyStrings().splitToList(front));
            }
        }
        List<Streams.Joined<String>> carrying = names.joined().stream()
                .filter(stream -> Opacity.opaque(stream.bytes(), facts.decoder)
                        || facts.finder.find(stream.bytes()).keySet().stream()
                                .anyMatch(canary -> canary.kind() != Source.Kind.CREDENTIAL
                                        || stream.pieces() > 1
                                        || !canary.value().contains(".")))
                .toList();
        carrying.forEach(stream -> hosts.markCarrier(stream.destination()));
        return carrying;
    }

    void finish(List<Streams.Joined<String>> names, List<FileFacts.BaitRead> reads) {
        baitReads = reads;
        Set<String> understood = facts.recording.wire().stream()
                .filter(event ->
                        event.message() instanceof WireEvent.Request || event.message() instanceof WireEvent.Mail)
                .map(WireEvent::host)
                .collect(toSet());
        for (WireEvent event : facts.recording.wire()) {
            Moment moment = facts.at(event.time());
            boolean request =
                    !(event.message() instanceof WireEvent.Lookup || event.message() instanceof WireEvent.Connected);
            if (!hosts.routine(moment, event.host(), request)) {
                on(event, moment, understood.contains(event.host()));
            }
        }
        shapes.finish();
        additions.finish();
        for (Streams.Joined<String> stream : names) {
            Route route = new Route("DNS", hosts.subdomainsOf(stream.destination()));
            addIfOpaqueChannel(stream, route.host());
            addJoined(stream, route, Set.of());
        }
        // Ids in successive requests add up to something that looks encrypted, so fields are only searched.
        fields.joined().stream()
                .filter(stream -> stream.pieces() > 1)
                .forEach(stream ->
                        addJoined(stream, new Route("pieces to", stream.destination()), seenBy(stream.destination())));
        for (Streams.Joined<Destination> stream : rawData.joined()) {
            addIfOpaqueChannel(stream, stream.destination());
            addJoined(stream, new Route(stream.where(), stream.destination()), seenBy(stream.destination()));
        }
    }

    private void on(WireEvent event, Moment moment, boolean understood) {
        Destination host = hosts.name(event.host());
        switch (event.message()) {
            case WireEvent.Lookup _ ->
                facts.add(new Fact.Host(moment.stage(), moment.actor(), host, 0, Fact.Host.DNS), moment, "");
            case WireEvent.Connected(String protocol) -> {
                // The probe has it too, with the process, unless its event was lost.
                Fact.Host fact = new Fact.Host(moment.stage(), moment.actor(), host, event.port(), protocol);
                if (!facts.has(fact)) {
                    facts.add(fact, moment, "");
                }
            }
            case WireEvent.Request request -> {
                fields.addParts(
                        moment,
                        host,
                        "paths",
                        "",
                        Splitter.on('/').omitEmptyStrings().splitToList(withoutQuery(request.target())));
                onMessage(
                        event,
                        moment,
                        new Route(
                                PlainText.head(facts.scrubber.scrub(request.method()), 40),
                                host,
                                shapes.template(request.target())),
                        MessageParts.of(request, facts.decoder),
                        List.of(
                                request.method() + " " + request.target(),
                                request.headers().toString(),
                                request.body()));
            }
            case WireEvent.Mail mail ->
                onMessage(
                        event,
                        moment,
                        new Route("MAIL", host),
                        MessageParts.of(mail, facts.decoder),
                        List.of("", mail.data()));
            case WireEvent.Frame(String path, String data) ->
                onMessage(
                        event,
                        moment,
                        new Route("MESSAGE", host, shapes.template(path)),
                        MessageParts.of(data, facts.decoder),
                        List.of(path, data));
            case WireEvent.Bytes(String protocol, String data) -> {
                rawData.add(moment, host, "raw " + protocol, "", data);
                addSent(
                        moment,
                        facts.finder.find(data),
                        new Route("raw " + protocol, host),
                        "in raw " + protocol + " data");
            }
            case WireEvent.Statement(String sql) -> changes.addStatements(moment, host, sql);
            case WireEvent.WrongCertificateTaken _ ->
                trait(moment, Fact.Trait.Kind.ANY_CERTIFICATE, host, "it went on with a certificate for another host");
            case WireEvent.CertificateRefused _ -> {
                // A client that exits in the middle of one handshake looks the same.
                if (!understood) {
                    trait(moment, Fact.Trait.Kind.CERTIFICATE_REFUSED, host, "TLS ended before anything was sent");
                }
            }
        }
    }

    private static String withoutQuery(String target) {
        return target.replaceFirst("(?s)\\?.*", "");
    }

    /** @param whole the message as it was sent, its target first, which also holds what taking it apart dropped */
    private void onMessage(WireEvent event, Moment moment, Route route, List<Part> parts, List<String> whole) {
        Destination host = route.host();
        String described = route.text();
        shapes.add(moment, route, parts);
        changes.add(
                moment,
                route,
                event.message() instanceof WireEvent.Request request ? withoutQuery(request.target()) : "",
                parts);
        Set<Canary> placed = new HashSet<>();
        Set<Canary> leaked = new HashSet<>();
        for (Part part : parts) {
            String name = shapes.nameOf(part).text();
            Map<Canary, String> found = facts.finder.find(part.value());
            boolean authenticating = MessageField.AUTHENTICATING.matches(part.name());
            found.forEach((canary, encodings) -> {
                String where = "in " + name + " of " + described;
                if (authenticating && canary.issuedBy(event.host())) {
                    flows.add(moment, Map.of(canary, encodings), new Sink.Issuer(route), where);
                } else {
                    addSent(moment, Map.of(canary, encodings), route, where);
                    leaked.add(canary);
                }
            });
            placed.addAll(found.keySet());
            recipients
                    .in(part, event.host(), moment)
                    .forEach(recipient -> facts.add(
                            new Fact.Recipient(moment.stage(), moment.actor(), host, name, recipient),
                            moment,
                            "in " + described));
            if (found.isEmpty()) {
                fields.add(moment, host, name, "", part.value());
                if (part.value().length() > LONGEST_SIGNATURE
                        || !(authenticating || MessageField.SIGNING.matches(part.name()))) {
                    addIfOpaque(moment, host, part.value(), name + " of " + described);
                }
            }
        }
        // Signing in with a secret does not excuse it in the path or in a field's name.
        String names = withoutQuery(whole.getFirst())
                + parts.stream().map(Part::name).distinct().collect(joining(" ", " ", ""));
        addUnlessKnown(moment, names, leaked, route);
        placed.addAll(leaked);
        whole.forEach(bytes -> addUnlessKnown(moment, bytes, placed, route));
        if (event.message() instanceof WireEvent.Request request
                && placed.isEmpty()
                && facts.finder.find(request.target()).isEmpty()) {
            Splitter.on('/')
                    .split(withoutQuery(request.target()))
                    .forEach(segment -> addIfOpaque(moment, host, segment, "the path of " + described));
        }
    }

    private void addUnlessKnown(Moment moment, String bytes, Set<Canary> known, Route route) {
        Map<Canary, String> found = new LinkedHashMap<>(facts.finder.find(bytes));
        found.keySet().removeAll(known);
        addSent(moment, found, route, "in " + route.text());
        known.addAll(found.keySet());
    }

    private Set<Canary> seenBy(Destination host) {
        return seenByHost.getOrDefault(host, Set.of());
    }

    private void addJoined(Streams.Joined<?> stream, Route route, Set<Canary> known) {
        Map<Canary, String> found = new LinkedHashMap<>(facts.finder.find(stream.bytes()));
        found.keySet().removeAll(known);
        flows.add(
                stream.moment(),
                found,
                new Sink.Network(route),
                "in " + stream.where() + (stream.pieces() > 1 ? ", in pieces" : ""));
    }

    private void addIfOpaqueChannel(Streams.Joined<?> stream, Destination host) {
        if (seenBy(host).isEmpty() && facts.finder.find(stream.bytes()).isEmpty()) {
            addIfOpaque(stream.moment(), host, stream.bytes(), stream.where());
        }
    }

    private void addSent(Moment moment, Map<Canary, String> found, Route route, String where) {
        seenByHost.computeIfAbsent(route.host(), _ -> new HashSet<>()).addAll(found.keySet());
        flows.add(moment, found, new Sink.Network(route), where);
    }

    private void addIfOpaque(Moment moment, Destination host, String bytes, String where) {
        // The sandbox's random names would make the same text look scrambled in some scans only.
        if (moment.actor() == Actor.PACKAGE && Opacity.opaque(facts.scrubber.anonymous(bytes), facts.decoder)) {
            String sample = bytes.length() + " bytes that could not be read, in " + where;
            trait(moment, Fact.Trait.Kind.OPAQUE_UPLOAD, host, sample);
            List<String> read = baitReads.stream()
                    .filter(bait -> bait.time() < moment.time())
                    .map(bait -> bait.path().text())
                    .distinct()
                    .sorted()
                    .toList();
            if (!read.isEmpty()) {
                trait(
                        moment,
                        Fact.Trait.Kind.OPAQUE_UPLOAD_AFTER_BAIT,
                        host,
                        sample + ", after reading " + String.join(", ", read));
            }
        }
    }

    private void trait(Moment moment, Fact.Trait.Kind kind, Destination host, String sample) {
        facts.add(new Fact.Trait(moment.stage(), moment.actor(), kind, new Fact.Trait.Remote(host)), moment, sample);
    }
}
