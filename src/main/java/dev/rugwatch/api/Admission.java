package dev.rugwatch.api;

import com.google.common.net.InetAddresses;
import dev.rugwatch.model.Setting;
import dev.rugwatch.pipeline.Service;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.BodyHandler;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/**
 * Lets a request through to a thread only once all of it has come, and its client is within its share. Until then it
 * costs a socket and a buffer.
 */
@Singleton
final class Admission {
    private static final Duration BODY_TIME = Duration.ofSeconds(10);
    /** The longest lookup that is valid takes less. */
    private static final int PUBLIC_BODY_BYTES = 128 << 10;

    private static final int ADMIN_BODY_BYTES = 1 << 20;
    /** A lookup of many releases counts as many requests. */
    private static final int BYTES_A_REQUEST = 256;

    /** The key under which a request has its timer, until all of its body has come. */
    private static final String TIMER = Admission.class.getName();

    private static final int TOO_SLOW = 408;
    private static final int TOO_LARGE = 413;
    private static final int TOO_MANY = 429;

    private final Service service;
    private final RateLimit rate;
    private final Optional<String> clientHeader;
    private final Map<Integer, Counter> refusals;
    private final BodyHandler publicBody = BodyHandler.create(false).setBodyLimit(PUBLIC_BODY_BYTES);
    private final BodyHandler adminBody = BodyHandler.create(false).setBodyLimit(ADMIN_BODY_BYTES);

    Admission(Service service, MeterRegistry meters) {
        this.service = service;
        rate = new RateLimit(service.settings().get(Setting.REQUESTS_PER_MINUTE), System::nanoTime);
        clientHeader = service.settings().get(Setting.CLIENT_HEADER);
        refusals = Map.of(
                TOO_SLOW,
                counter(meters, "slow"),
                TOO_LARGE,
                counter(meters, "large"),
                TOO_MANY,
                counter(meters, "rate"));
    }

    private static Counter counter(MeterRegistry meters, String reason) {
        return Counter.builder("rugwatch.requests.refused")
                .tag("reason", reason)
                .register(meters);
    }

    /** After the answers from memory, which are too cheap to count. */
    void register(@Observes Router router) {
        router.route().order(Integer.MIN_VALUE + 1).handler(this::readBody).failureHandler(this::unread);
        router.route().order(Integer.MIN_VALUE + 2).handler(this::admit);
    }

    private boolean fromAdmin(RoutingContext context) {
        return AdminToken.isIn(context.request().getHeader(HttpHeaders.AUTHORIZATION), service);
    }

    private void readBody(RoutingContext context) {
        long timer = context.vertx()
                .setTimer(
                        BODY_TIME.toMillis(),
                        _ -> refuse(
                                context,
                                TOO_SLOW,
                                "body: it did not arrive within " + BODY_TIME.toSeconds() + " seconds"));
        context.put(TIMER, timer);
        (fromAdmin(context) ? adminBody : publicBody).handle(context);
    }

    /** False if the client has been sent away already. */
    private static boolean stopTimer(RoutingContext context) {
        return context.vertx().cancelTimer(context.<Long>get(TIMER));
    }

    private void unread(RoutingContext context) {
        if (context.get(TIMER) == null) {
            context.next();
        } else if (stopTimer(context)) {
            if (context.statusCode() == TOO_LARGE) {
                refuse(
                        context,
                        TOO_LARGE,
                        "body: it is larger than " + ((fromAdmin(context) ? ADMIN_BODY_BYTES : PUBLIC_BODY_BYTES) >> 10)
                                + " KiB");
            } else {
                refuse(context, 400, "body: it could not be read");
            }
        }
    }

    private void admit(RoutingContext context) {
        if (!stopTimer(context)) {
            return;
        }
        context.remove(TIMER);
        // A probe must never be turned away.
        Duration wait = context.normalizedPath().startsWith("/q/health") || fromAdmin(context)
                ? Duration.ZERO
                : rate.take(
                        clientOf(context.request()),
                        1 + Math.max(0, context.body().length()) / BYTES_A_REQUEST);
        if (wait.isZero()) {
            context.next();
        } else {
            context.response().putHeader(HttpHeaders.RETRY_AFTER, String.valueOf(wait.toSeconds() + 1));
            refuse(context, TOO_MANY, "this address has used up its requests for now");
        }
    }

    /** A proxy adds its client to the end of the header. What stands before that, the client wrote. */
    private String clientOf(HttpServerRequest request) {
        return clientHeader
                .map(name -> String.join(",", request.headers().getAll(name))
                        .replaceFirst("(?s).*,", "")
                        .strip())
                .filter(InetAddresses::isInetAddress)
                .orElseGet(() -> request.remoteAddress().hostAddress());
    }

    private void refuse(RoutingContext context, int status, String detail) {
        if (context.response().closed() || context.response().headWritten()) {
            return;
        }
        Optional.ofNullable(refusals.get(status)).ifPresent(Counter::increment);
        boolean unfinished = !context.request().isEnded();
        var _ = context.response()
                .setStatusCode(status)
                .putHeader(HttpHeaders.CONTENT_TYPE, Problems.TYPE)
                .end(Problems.document(status, detail));
        if (unfinished) {
            // Not at once, since a client that is still sending would lose the answer.
            context.vertx().setTimer(1_000, _ -> {
                var _ = context.request().connection().close();
            });
        }
    }
}
