package dev.rugwatch.api;

import com.google.common.primitives.Longs;
import dev.rugwatch.model.Setting;
import dev.rugwatch.pipeline.Service;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpVersion;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.impl.RoutingContextInternal;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;

/**
 * Lets a request through to a thread only once all of it has come, and its client is within its share. Until then it
 * costs a socket and a buffer.
 */
@Singleton
final class Admission {
    private static final Duration BODY_TIME = Duration.ofSeconds(10);
    /** Sending a crowd away at one moment, and having it come back at one, would keep the others waiting. */
    private static final int SPREAD_MILLIS = 5_000;

    /** The longest lookup that is valid takes less. */
    private static final int PUBLIC_BODY_BYTES = 128 << 10;

    private static final int ADMIN_BODY_BYTES = 1 << 20;
    /** A lookup of many releases counts as many requests. */
    private static final int BYTES_A_REQUEST = 256;

    private static final int TOO_SLOW = 408;
    private static final int TOO_LARGE = 413;
    private static final int TOO_MANY = 429;

    private final Service service;
    private final RateLimit rate;
    private final ClientAddresses clients;
    private final Map<Integer, Counter> refusals;

    Admission(Service service, MeterRegistry meters) {
        this.service = service;
        rate = new RateLimit(service.settings().get(Setting.REQUESTS_PER_MINUTE), System::nanoTime);
        clients = ClientAddresses.of(service.settings());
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
        router.route().order(Integer.MIN_VALUE + 1).handler(this::readBody);
    }

    private boolean fromAdmin(RoutingContext context) {
        return AdminToken.isIn(context.request().getHeader(HttpHeaders.AUTHORIZATION), service);
    }

    /** Not with Vert.x's own handler, which would decode JSON that is sent with curl's default type as a form. */
    private void readBody(RoutingContext context) {
        HttpServerRequest request = context.request();
        long length = Optional.ofNullable(request.getHeader(HttpHeaders.CONTENT_LENGTH))
                .map(Longs::tryParse)
                .orElse(0L);
        Buffer body = Buffer.buffer();
        if (length == 0 && !request.headers().contains(HttpHeaders.TRANSFER_ENCODING)) {
            admit(context, body);
            return;
        }
        int limit = fromAdmin(context) ? ADMIN_BODY_BYTES : PUBLIC_BODY_BYTES;
        long timer = context.vertx()
                .setTimer(
                        BODY_TIME
                                .plusMillis(ThreadLocalRandom.current().nextInt(SPREAD_MILLIS))
                                .toMillis(),
                        _ -> refuse(
                                context,
                                TOO_SLOW,
                                "body: it did not arrive within " + BODY_TIME.toSeconds() + " seconds"));
        // Whichever outcome comes first stops the timer.
        Consumer<Runnable> once = outcome -> {
            if (context.vertx().cancelTimer(timer)) {
                outcome.run();
            }
        };
        request.exceptionHandler(_ -> once.accept(() -> refuse(context, 400, "body: it could not be read")));
        request.endHandler(_ -> once.accept(() -> admit(context, body)));
        request.handler(chunk -> {
            if (Math.max(length, body.length() + chunk.length()) > limit) {
                once.accept(() -> refuse(context, TOO_LARGE, "body: it is larger than " + (limit >> 10) + " KiB"));
            } else if (body.appendBuffer(chunk).length() == length && request.version() == HttpVersion.HTTP_2) {
                // The routes refuse such a request once it has ended.
                request.pause();
                once.accept(() -> admit(context, body));
            }
        });
        if (request.headers().contains(HttpHeaders.EXPECT, HttpHeaders.CONTINUE, true)) {
            var _ = context.response().writeContinue();
        }
        request.resume();
    }

    private void admit(RoutingContext context, Buffer body) {
        // Even if it is empty, since a route that finds none would wait for one on its thread.
        ((RoutingContextInternal) context).setBody(body);
        // A probe must never be turned away.
        Duration wait = context.normalizedPath().startsWith("/q/health") || fromAdmin(context)
                ? Duration.ZERO
                : rate.take(clients.addressOf(context.request()), 1 + body.length() / BYTES_A_REQUEST);
        if (wait.isZero()) {
            context.next();
        } else {
            context.response().putHeader(HttpHeaders.RETRY_AFTER, String.valueOf(wait.toSeconds() + 1));
            refuse(context, TOO_MANY, "this address has used up its requests for now");
        }
    }

    private void refuse(RoutingContext context, int status, String detail) {
        if (context.response().closed() || context.response().headWritten()) {
            return;
        }
        Optional.ofNullable(refusals.get(status)).ifPresent(Counter::increment);

        var _ = context.response()
                .setStatusCode(status)
                .putHeader(HttpHeaders.CONTENT_TYPE, Problems.TYPE)
                .end(Problems.document(status, detail));
        if (!context.request().isEnded()) {
            context.request().resume();
        }
        if (status != TOO_MANY) {
            // Not at once, since a client that is still sending would lose the answer.
            context.vertx().setTimer(1_000, _ -> {
                var _ = context.request().connection().close();
            });
        }
    }
}
