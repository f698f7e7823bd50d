package dev.rugwatch.api.gate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import dev.rugwatch.api.ClientAddresses;
import dev.rugwatch.ecosystem.gate.GateAddress;
import dev.rugwatch.ecosystem.gate.GateProtocol;
import dev.rugwatch.ecosystem.gate.Offer;
import dev.rugwatch.ecosystem.gate.Tree;
import dev.rugwatch.feed.FeedSettings;
import dev.rugwatch.gate.Gate;
import dev.rugwatch.gate.Gates;
import dev.rugwatch.gate.RequestCounter;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.model.Setting;
import dev.rugwatch.pipeline.Role;
import dev.rugwatch.pipeline.Service;
import dev.rugwatch.pipeline.Watcher;
import dev.rugwatch.store.GateRequests;
import dev.rugwatch.store.Trees;
import io.quarkus.logging.Log;
import io.quarkus.runtime.ShutdownEvent;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Reception;
import jakarta.inject.Singleton;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;

/** The registries that installers use. They are on Vert.x itself, so that no download holds a thread. */
@Singleton
final class GateRoutes {
    /** How long a list of versions waits for a release that is cleared and still being fetched. */
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private static final Duration PAUSE = Duration.ofMillis(100);
    private static final String ASKED = GateRoutes.class.getName();

    private record Asked(GateAddress address, GateProtocol.Question question, String client, long time) {}

    private record Found(Gate gate, Gate.Reply reply, boolean queued) {}

    private final Service service;
    private final Gates gates;
    private final Trees trees;
    private final Watcher watcher;
    private final RequestCounter counter;
    private final ClientAddresses clients;
    private final GateToken token;
    private final Optional<String> publicUrl;

    GateRoutes(Service service, Gates gates, Trees trees, Watcher watcher, RequestCounter counter) {
        this.service = service;
        this.gates = gates;
        this.trees = trees;
        this.watcher = watcher;
        this.counter = counter;
        clients = ClientAddresses.of(service.settings());
        token = new GateToken(service.settings().get(Setting.GATE_TOKEN));
        publicUrl = FeedSettings.of(service.settings()).publicUrl();
    }

    /** On either side of the limits for each client, since answers from memory are too cheap to count. */
    void register(@Observes Router router, Vertx vertx) {
        if (service.roles().contains(Role.API)) {
            router.route().order(Integer.MIN_VALUE).handler(this::answerFromMemory);
            router.route(GateAddress.PREFIX + "*").order(Integer.MIN_VALUE + 2).handler(this::answer);
            vertx.setPeriodic(1_000, _ -> {
                var _ = vertx.executeBlocking(Executors.callable(counter::save));
            });
        }
    }

    void onStop(@Observes(notifyObserver = Reception.IF_EXISTS) ShutdownEvent event) {
        if (service.roles().contains(Role.API)) {
            try {
                counter.save();
            } catch (RugwatchException e) {
                Log.warn("The last second of the gate's counts could not be saved");
            }
        }
    }

    private void answerFromMemory(RoutingContext context) {
        Optional<Asked> asked = read(context.request());
        asked.ifPresent(found -> context.put(ASKED, found));
        Optional<Found> found = asked.filter(_ -> token.isIn(context.request()))
                .flatMap(known -> gates.recent(known.address())
                        .filter(gate -> !gate.arriving())
                        .flatMap(gate -> gate.remembered(known.question())
                                .filter(reply -> reply.answer() instanceof GateProtocol.Document)
                                .map(reply -> new Found(gate, reply, false))));
        if (found.isPresent()) {
            send(context, asked.orElseThrow(), found.get());
        } else {
            context.next();
        }
    }

    private Optional<Asked> read(HttpServerRequest request) {
        String path = request.path();
        if (path == null
                || !path.startsWith(GateAddress.PREFIX)
                || !(request.method().equals(HttpMethod.GET) || request.method().equals(HttpMethod.HEAD))
                || request.authority() == null) {
            return Optional.empty();
        }
        try {
            String site = publicUrl.orElseGet(() -> request.scheme() + "://" + request.authority());
            String installer = requireNonNullElse(request.getHeader(HttpHeaders.USER_AGENT), "");
            return GateAddress.split(URLDecoder.decode(path.replace("+", "%2B"), UTF_8))
                    .map(split -> new Asked(
                            split.address(),
                            new GateProtocol.Question(
                                    site,
                                    site + split.address().path(),
                                    split.rest(),
                                    Ascii.toLowerCase(installer.substring(0, Math.max(0, installer.indexOf('/')))),
                                    requireNonNullElse(request.getHeader(HttpHeaders.ACCEPT), "")),
                            clients.addressOf(request),
                            System.nanoTime()));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    private void answer(RoutingContext context) {
        Asked asked = context.get(ASKED);
        if (!token.isIn(context.request())) {
            context.response().putHeader("WWW-Authenticate", "Basic realm=\"Rugwatch\"");
            refuse(context, 401, "This gate needs its token, as a bearer token or a password.");
        } else if (asked == null) {
            refuse(context, 404, "A gate only lists and sends a watched server and its dependencies.");
        } else {
            context.vertx()
                    .executeBlocking(() -> gates.current(asked.address()).map(gate -> find(gate, asked)), false)
                    .onComplete(
                            found -> {
                                if (found.isEmpty()) {
                                    refuse(
                                            context,
                                            404,
                                            asked.address().server()
                                                    + " has no gate here, since the operator has not added a watch for it.");
                                } else if (waitsFor(found.get(), asked)) {
                                    context.vertx().setTimer(PAUSE.toMillis(), _ -> answer(context));
                                } else {
                                    send(context, asked, found.get());
                                }
                            },
                            failure -> {
                                Log.warnf(
                                        "A request to the gate failed: %s",
                                        PlainText.visible(RugwatchException.describe(failure)));
                                refuse(context, 503, "Rugwatch cannot tell what is cleared; its log has the cause.");
                            });
        }
    }

    private Found find(Gate gate, Asked asked) {
        Gate.Reply reply = gate.reply(asked.question());
        return new Found(
                gate,
                reply,
                reply.answer() instanceof GateProtocol.Refused refused
                        && gate.offer().unscanned().contains(refused.version())
                        && token.allows(gate)
                        && watcher.requestForPublic(asked.address().server().at(refused.version()))
                                .isPresent());
    }

    private static boolean waitsFor(Found found, Asked asked) {
        return found.gate().arriving()
                && System.nanoTime() - asked.time() < PATIENCE.toNanos()
                && (found.reply().answer() instanceof GateProtocol.Refused
                        || (found.reply().answer() instanceof GateProtocol.Document document
                                && document.listsServer()));
    }

    private void send(RoutingContext context, Asked asked, Found found) {
        Offer offer = found.gate().offer();
        BiConsumer<String, GateRequests.Outcome> count =
                (version, outcome) -> counter.count(offer.server().at(version), outcome, asked.client());
        if (!token.allows(found.gate())) {
            refuse(
                    context,
                    403,
                    offer.server() + " needs the registry's credentials, so it is served only once "
                            + Setting.GATE_TOKEN.name() + " is set.");
            return;
        }
        switch (found.reply().answer()) {
            case GateProtocol.Outside _ ->
                refuse(context, 404, "This is in no cleared tree of " + offer.server() + ".");
            case GateProtocol.Refused(String version) -> {
                if (offer.refusals().containsKey(version)) {
                    count.accept(version, GateRequests.Outcome.REFUSED);
                }
                refuse(
                        context,
                        403,
                        (found.queued() ? "Its scan has now been queued; try again in a minute. " : "")
                                + offer.refusal(version, asked.question().site()));
            }
            case GateProtocol.Document document -> {
                if (document.listsServer()) {
                    offer.latest().ifPresent(version -> count.accept(version, GateRequests.Outcome.OFFERED));
                    Optional.ofNullable(offer.withheld()).ifPresent(version -> {
                        count.accept(version, GateRequests.Outcome.REFUSED);
                        context.response()
                                .putHeader(
                                        "npm-notice",
                                        offer.refusal(version, asked.question().site()));
                    });
                }
                if (!isCached(context, found.reply(), document.type())) {
                    var _ = context.response()
                            .end(Buffer.buffer(found.reply().body().array()));
                }
            }
            case GateProtocol.Archive(Tree.File file) -> {
                if (!isCached(context, found.reply(), "application/octet-stream")) {
                    if (file.release().name().equals(offer.server())
                            && context.request().method().equals(HttpMethod.GET)) {
                        count.accept(file.release().version(), GateRequests.Outcome.SERVED);
                    }
                    new Download(context, trees, file).start();
                }
            }
        }
    }

    /** Every cache has to ask again each time, since clearing can be taken back. */
    private boolean isCached(RoutingContext context, Gate.Reply reply, String type) {
        context.response()
                .putHeader(HttpHeaders.CONTENT_TYPE, type)
                .putHeader(HttpHeaders.ETAG, reply.tag())
                .putHeader(HttpHeaders.CACHE_CONTROL, "private, no-cache")
                .putHeader(HttpHeaders.VARY, "Accept, User-Agent")
                .putHeader("X-Content-Type-Options", "nosniff");
        boolean cached = reply.tag().equals(context.request().getHeader(HttpHeaders.IF_NONE_MATCH));
        if (cached) {
            var _ = context.response().setStatusCode(304).end();
        }
        return cached;
    }

    /** npm shows `error`, uv shows `detail`, and pip and pnpm show the status line. */
    private static void refuse(RoutingContext context, int status, String message) {
        HttpServerResponse response = context.response().setStatusCode(status);
        String body = Json.object()
                .put("type", "about:blank")
                .put("title", response.getStatusMessage())
                .put("status", status)
                .put("detail", message)
                .put("error", message)
                .toString();
        if (context.request().headers().getAll(HttpHeaders.USER_AGENT).stream()
                .anyMatch(agent -> agent.matches("(pip|pnpm)/.*"))) {
            response.setStatusMessage(message.replaceAll("[^ -~]", "?"));
        }
        var _ = response.putHeader(HttpHeaders.CONTENT_TYPE, "application/problem+json")
                .putHeader(HttpHeaders.CACHE_CONTROL, "no-store")
                .end(body);
    }
}
