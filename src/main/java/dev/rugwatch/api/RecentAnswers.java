package dev.rugwatch.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import dev.rugwatch.store.ChangeListener;
import io.vertx.core.MultiMap;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.core.HttpHeaders;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jboss.resteasy.reactive.server.ServerResponseFilter;
import org.jspecify.annotations.Nullable;

/**
 * Sends a lookup or a page of the feed again, straight from the event loop, for up to a second and only while the
 * database reports no change.
 */
@Singleton
public class RecentAnswers {
    private static final Set<String> PATHS = Set.of("/v1/lookup", "/v1/feed.json", "/v1/feed.atom");
    private static final long FRESH_NANOS = Duration.ofMillis(750).toNanos();
    private static final long USABLE_NANOS = Duration.ofSeconds(1).toNanos();
    private static final long MOST_BYTES = 32L << 20;
    private static final String ASKED = RecentAnswers.class.getName();

    /** All of a request that its answer depends on. */
    private record Question(
            boolean tls, @Nullable String host, @Nullable String accept, String target) {}

    private record Asked(Question question, long changes, long time) {}

    /** @param renewing set by the one request that goes to the database when this grows old */
    private record Answer(Asked asked, MultiMap headers, Supplier<Buffer> body, AtomicBoolean renewing) {}

    private final Map<Question, Answer> answers = new ConcurrentHashMap<>();
    private final AtomicLong bytes = new AtomicLong();
    private final Supplier<ChangeListener> notices;

    /** A filter is made before the database is known. */
    RecentAnswers(jakarta.inject.Provider<ChangeListener> notices) {
        this.notices = Suppliers.memoize(notices::get);
    }

    void register(@Observes Router router) {
        router.route().order(Integer.MIN_VALUE).handler(this::answer);
    }

    private void answer(RoutingContext context) {
        HttpServerRequest request = context.request();
        if (request.method().equals(io.vertx.core.http.HttpMethod.GET)
                && PATHS.contains(request.path())
                && request.getHeader(HttpHeaders.IF_MATCH) == null) {
            Asked asked = new Asked(
                    new Question(
                            request.isSSL(),
                            request.getHeader(HttpHeaders.HOST),
                            request.getHeader(HttpHeaders.ACCEPT),
                            request.uri()),
                    notices.get().count(),
                    System.nanoTime());
            Answer recent = answers.get(asked.question());
            String known = request.getHeader(HttpHeaders.IF_NONE_MATCH);
            if (recent != null
                    && usable(recent, asked)
                    && (known == null || known.equals(recent.headers().get(HttpHeaders.ETAG)))) {
                context.response().headers().addAll(recent.headers());
                var _ = known == null
                        ? context.response().end(recent.body().get())
                        : context.response().setStatusCode(304).end();
                return;
            }
            context.put(ASKED, asked);
        }
        context.next();
    }

    private static boolean usable(Answer recent, Asked now) {
        long age = now.time() - recent.asked().time();
        return recent.asked().changes() == now.changes()
                && (age < FRESH_NANOS
                        || (age < USABLE_NANOS && recent.renewing().getAndSet(true)));
    }

    @ServerResponseFilter
    public void keep(ContainerResponseContext response, RoutingContext context) {
        Asked asked = context.get(ASKED);
        if (asked != null && response.getStatus() == 200) {
            byte[] body =
                    response.getEntity() instanceof String text ? text.getBytes(UTF_8) : (byte[]) response.getEntity();
            response.setEntity(body);
            // The type is not chosen until then, and the route's own headers are added only afterwards.
            context.addHeadersEndHandler(_ -> {
                MultiMap headers = io.vertx.core.http.HttpHeaders.headers()
                        .addAll(context.response().headers());
                response.getStringHeaders().forEach(headers::set);
                List.of("Transfer-Encoding", HttpHeaders.CONTENT_LENGTH, "Connection")
                        .forEach(headers::remove);
                remember(asked, headers, body);
            });
        } else if (asked == null && response.getStatus() < 400 && changesSomething(context.request())) {
            notices.get().note();
        }
    }

    private void remember(Asked asked, MultiMap headers, byte[] body) {
        if (bytes.addAndGet(body.length + 2L * asked.question().toString().length() + 1_000) > MOST_BYTES) {
            bytes.set(body.length);
            answers.clear();
        }
        answers.put(
                asked.question(),
                new Answer(asked, headers, Suppliers.memoize(() -> readyToSend(body)), new AtomicBoolean()));
    }

    /** What is on the heap is copied off it for every request. */
    @SuppressWarnings("deprecation") // Vert.x 4 has no other way to wrap such memory.
    private static Buffer readyToSend(byte[] body) {
        return Buffer.buffer(io.netty.buffer.Unpooled.wrappedBuffer(
                ByteBuffer.allocateDirect(body.length).put(body).flip()));
    }

    private static boolean changesSomething(HttpServerRequest request) {
        return !request.method().name().matches("GET|HEAD|OPTIONS")
                && !PATHS.contains(request.path())
                && !request.path().startsWith("/v1/query");
    }
}
