package dev.rugwatch.extract;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Splitter;
import dev.rugwatch.extract.MessageParts.Part;
import dev.rugwatch.fact.Actor;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Fact.Flow.Sink;
import dev.rugwatch.knowledge.Domains;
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
import java.util.regex.Pattern;

/** What was sent, as the decoy saw it. */
final class WireFacts {
    private static final Pattern AUTHENTICATING = Pattern.compile(
            "(?i)header\\.(authorization|cookie|[a-z-]*(api-?key|token|auth))|query\\.(access_token|token|key|api_?key)|body\\.(refresh_token|client_secret|password)|login");
    /** Random by nature, and sent by ordinary clients. */
    private static final Pattern SIGNING =
            Pattern.compile("(?i).*(signature|challenge|verifier|nonce|trace|baggage|integrity|sec-websocket|dkim).*");

    private static final int LONGEST_SIGNATURE = 200;

    private final FactCollector ledger;
    private final Hosts hosts;
    private final Flows flows;
    private final RequestShapes shapes;
    private final Recipients recipients;
    private final Streams streams = new Streams();
    private final Map<String, Set<Canary>> seenByHost = new HashMap<>();
    private List<FileFacts.BaitRead> baitReads = List.of();

    WireFacts(FactCollector ledger, Hosts hosts, Flows flows) {
        this.ledger = ledger;
        this.hosts = hosts;
        this.flows = flows;
        shapes = new RequestShapes(ledger);
        recipients = new Recipients(ledger);
    }

    /** Comes first, because it decides which names are folded. Returns what {@link #finish} needs. */
    List<Streams.Joined> readNames() {
        Streams names = new Streams();
        for (WireEvent event : ledger.recording.wire()) {
            if (event.message() instanceof WireEvent.Lookup(String type)) {
                String domain = Domains.registrable(event.host().toLowerCase(Locale.ROOT));
                String front = event.host().substring(0, event.host().length() - domain.length());
                // Resolvers ask for A and AAAA at once, so each type is a stream of its own.
                names.addParts(
                        ledger.at(event.time()),
                        domain,
                        "DNS names (" + type + ")",
                        Splitter.on('.').omitEmptyStrings().splitToList(front));
            }
        }
        List<Streams.Joined> carrying = names.joined().stream()
                .filter(stream -> Opacity.opaque(stream.bytes(), ledger.layers)
                        || ledger.finder.find(stream.bytes()).keySet().stream()
                                .anyMatch(canary -> canary.kind() != Canary.Kind.CREDENTIAL
                                        || stream.pieces() > 1
                                        || !canary.value().contains(".")))
                .toList();
        carrying.forEach(stream -> hosts.markCarrier(stream.host()));
        return carrying;
    }

    void finish(List<Streams.Joined> names, List<FileFacts.BaitRead> reads) {
        baitReads = reads;
        Set<String> understood = ledger.recording.wire().stream()
                .filter(event ->
                        event.message() instanceof WireEvent.Request || event.message() instanceof WireEvent.Mail)
                .map(WireEvent::host)
                .collect(toSet());
        for (WireEvent event : ledger.recording.wire()) {
            Moment moment = ledger.at(event.time());
            if (!hosts.routine(
                    moment,
                    event.host(),
                    !(event.message() instanceof WireEvent.Lookup || event.message() instanceof WireEvent.Connected))) {
                on(event, moment, understood.contains(event.host()));
            }
        }
        shapes.finish();
        names.forEach(stream -> addJoined(stream, hosts.name("*." + stream.host()), "DNS"));
        streams.joined().stream()
                .filter(stream -> stream.pieces() > 1 || stream.where().startsWith("raw"))
                .forEach(stream -> addJoined(
                        stream, stream.host(), stream.where().startsWith("raw") ? stream.where() : "pieces to"));
    }

    private void on(WireEvent event, Moment moment, boolean understood) {
        String host = hosts.name(event.host());
        switch (event.message()) {
            case WireEvent.Lookup _ ->
                ledger.add(new Fact.Host(moment.stage(), moment.actor(), host, 0, Fact.Host.DNS), moment, "");
            case WireEvent.Connected(String protocol) -> {
                // The probe has it too, with the process, unless its event was lost.
                Fact.Host fact = new Fact.Host(moment.stage(), moment.actor(), host, event.port(), protocol);
                if (!ledger.has(fact)) {
                    ledger.add(fact, moment, "");
                }
            }
            case WireEvent.Request request -> {
                streams.addParts(
                        moment,
                        host,
                        "paths",
                        Splitter.on('/')
                                .omitEmptyStrings()
                                .splitToList(request.target().replaceFirst("(?s)\\?.*", "")));
                onMessage(
                        event,
                        moment,
                        request.method(),
                        shapes.template(request.target()),
                        MessageParts.of(request, ledger.layers),
                        List.of(
                                request.method() + " " + request.target(),
                                request.headers().toString(),
                                request.body()));
            }
            case WireEvent.Mail mail ->
                onMessage(event, moment, "MAIL", "", MessageParts.of(mail, ledger.layers), List.of("", mail.data()));
            case WireEvent.Frame(String path, String data) ->
                onMessage(
                        event,
                        moment,
                        "MESSAGE",
                        shapes.template(path),
                        MessageParts.of(data, ledger.layers),
                        List.of(path, data));
            case WireEvent.Bytes(String protocol, String data) -> {
                streams.add(moment, host, "raw " + protocol, data);
                addFlows(
                        moment,
                        ledger.finder.find(data),
                        Sink.HOST,
                        host,
                        "raw " + protocol + " " + host,
                        "in raw " + protocol + " data");
            }
            case WireEvent.CertificateRefused _ -> {
                // A client that exits in the middle of one handshake looks the same.
                if (!understood) {
                    trait(moment, Fact.Trait.Kind.CERTIFICATE_REFUSED, host, "TLS ended before anything was sent");
                }
            }
        }
    }

    /** @param whole the message as it was sent, its target first, which also holds what taking it apart dropped */
    private void onMessage(
            WireEvent event, Moment moment, String sentMethod, String path, List<Part> parts, List<String> whole) {
        String host = hosts.name(event.host());
        String method = PlainText.head(ledger.scrubber.scrub(sentMethod), 40);
        String route = Fact.Request.route(method, host, path);
        shapes.add(moment, host, method, path, parts);
        Set<Canary> placed = new HashSet<>();
        Set<Canary> leaked = new HashSet<>();
        for (Part part : parts) {
            Map<Canary, String> found = ledger.finder.find(part.value());
            boolean authenticating = AUTHENTICATING.matcher(part.name()).matches();
            found.forEach((canary, encodings) -> addFlows(
                    moment,
                    Map.of(canary, encodings),
                    authenticating && canary.issuedBy(event.host()) ? Sink.ISSUER : Sink.HOST,
                    host,
                    route,
                    "in " + shapes.nameOf(part) + " of " + route));
            placed.addAll(found.keySet());
            found.keySet().stream()
                    .filter(canary -> !authenticating || !canary.issuedBy(event.host()))
                    .forEach(leaked::add);
            recipients
                    .in(part, event.host(), moment)
                    .forEach(recipient -> ledger.add(
                            new Fact.Recipient(moment.stage(), moment.actor(), host, shapes.nameOf(part), recipient),
                            moment,
                            "in " + route));
            if (found.isEmpty()) {
                streams.add(moment, host, shapes.nameOf(part), part.value());
                if (part.value().length() > LONGEST_SIGNATURE
                        || !(authenticating || SIGNING.matcher(part.name()).matches())) {
                    addIfOpaque(moment, host, part.value(), shapes.nameOf(part) + " of " + route);
                }
            }
        }
        // Signing in with a secret does not excuse it in the path or in a field's name.
        String names = whole.getFirst().replaceFirst("(?s)\\?.*", "")
                + parts.stream().map(Part::name).distinct().collect(joining(" ", " ", ""));
        addUnlessKnown(moment, names, leaked, host, route);
        placed.addAll(leaked);
        whole.forEach(bytes -> addUnlessKnown(moment, bytes, placed, host, route));
        if (event.message() instanceof WireEvent.Request request
                && placed.isEmpty()
                && ledger.finder.find(request.target()).isEmpty()) {
            Splitter.on('/')
                    .split(request.target().replaceFirst("(?s)\\?.*", ""))
                    .forEach(segment -> addIfOpaque(moment, host, segment, "the path of " + route));
        }
    }

    private void addUnlessKnown(Moment moment, String bytes, Set<Canary> known, String host, String route) {
        Map<Canary, String> found = new LinkedHashMap<>(ledger.finder.find(bytes));
        found.keySet().removeAll(known);
        addFlows(moment, found, Sink.HOST, host, route, "in " + route);
        known.addAll(found.keySet());
    }

    private void addJoined(Streams.Joined stream, String host, String channel) {
        Map<Canary, String> found = new LinkedHashMap<>(ledger.finder.find(stream.bytes()));
        // Ids in successive requests add up to something that looks encrypted, so only a channel of its own counts.
        if (found.isEmpty() && !channel.startsWith("pieces") && !seenByHost.containsKey(host)) {
            addIfOpaque(stream.moment(), host, stream.bytes(), stream.where());
        }
        found.keySet().removeAll(channel.equals("DNS") ? Set.of() : seenByHost.getOrDefault(host, Set.of()));
        flows.add(
                stream.moment(),
                found,
                Sink.HOST,
                host,
                channel + " " + host,
                "in " + stream.where().replaceFirst(" \\(.*|, .*", "") + (stream.pieces() > 1 ? ", in pieces" : ""));
    }

    private void addFlows(
            Moment moment, Map<Canary, String> found, Sink sink, String host, String route, String where) {
        if (!found.isEmpty() && sink == Sink.HOST) {
            seenByHost.computeIfAbsent(host, _ -> new HashSet<>()).addAll(found.keySet());
        }
        flows.add(moment, found, sink, host, route, where);
    }

    private void addIfOpaque(Moment moment, String host, String bytes, String where) {
        // The sandbox's random names would make the same text look scrambled in some scans only.
        if (moment.actor() == Actor.PACKAGE && Opacity.opaque(ledger.scrubber.anonymous(bytes), ledger.layers)) {
            String sample = bytes.length() + " bytes that could not be read, in " + where;
            trait(moment, Fact.Trait.Kind.OPAQUE_UPLOAD, host, sample);
            List<String> read = baitReads.stream()
                    .filter(bait -> bait.time() < moment.time())
                    .map(FileFacts.BaitRead::path)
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

    private void trait(Moment moment, Fact.Trait.Kind kind, String subject, String sample) {
        ledger.add(new Fact.Trait(moment.stage(), moment.actor(), kind, subject), moment, sample);
    }
}
