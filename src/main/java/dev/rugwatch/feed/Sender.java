package dev.rugwatch.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.model.Settings;
import dev.rugwatch.registry.RetryAfter;
import dev.rugwatch.store.Outbox;
import dev.rugwatch.store.Subscription;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.SocketAddress;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Base64;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Posts one message, signed as Standard Webhooks prescribes. It follows no redirect and reads no reply's body. */
@Singleton
public final class Sender {
    public static final Duration TIME_LIMIT = Duration.ofSeconds(15);
    private static final String SECRET_PREFIX = "whsec_";
    private static final Duration WHEN_TOLD_TO_SLOW_DOWN = Duration.ofSeconds(10);

    /** @param status null if no answer came */
    public record Outcome(
            @Nullable Integer status, @Nullable String error, Duration pause) {
        public boolean delivered() {
            return status != null && status / 100 == 2;
        }
    }

    private final Targets targets;
    // Unlike the JDK's client, this one can be told which address to connect to.
    private final HttpClient client;
    private final InstantSource clock;

    Sender(Settings settings, Vertx vertx, InstantSource clock) {
        this.clock = clock;
        targets = Targets.of(settings);
        client = vertx.createHttpClient(
                new HttpClientOptions().setKeepAlive(false).setForceSni(true).setConnectTimeout((int)
                        TIME_LIMIT.toMillis()));
    }

    public static String newSecret() {
        byte[] key = new byte[32];
        new SecureRandom().nextBytes(key);
        return SECRET_PREFIX + Base64.getEncoder().encodeToString(key);
    }

    static String signature(String secret, String id, long timestamp, String body) {
        byte[] key = Base64.getDecoder().decode(secret.substring(SECRET_PREFIX.length()));
        return "v1,"
                + Base64.getEncoder()
                        .encodeToString(Hashing.hmacSha256(key)
                                .hashString(id + "." + timestamp + "." + body, UTF_8)
                                .asBytes());
    }

    public Outcome send(Subscription to, Outbox.Message message) {
        try {
            URI url = to.url();
            int port = url.getPort() > 0 ? url.getPort() : url.getScheme().equals("https") ? 443 : 80;
            // The name is kept beside the checked address, so that the certificate is checked against it.
            InetAddress address =
                    InetAddress.getByAddress(url.getHost(), targets.resolve(url).getAddress());
            long now = clock.instant().getEpochSecond();
            RequestOptions request = new RequestOptions()
                    .setMethod(HttpMethod.POST)
                    .setAbsoluteURI(url.toASCIIString())
                    .setServer(SocketAddress.inetSocketAddress(new InetSocketAddress(address, port)))
                    .setFollowRedirects(false)
                    .setTimeout(TIME_LIMIT.toMillis())
                    .putHeader("Content-Type", "application/json")
                    .putHeader("User-Agent", "rugwatch")
                    .putHeader("webhook-id", message.id())
                    .putHeader("webhook-timestamp", String.valueOf(now))
                    .putHeader("webhook-signature", signature(to.secret(), message.id(), now, message.body()));
            to.headers().forEach(request::putHeader);
            return client.request(request)
                    .compose(opened -> opened.send(message.body()))
                    .map(response -> {
                        response.exceptionHandler(_ -> {});
                        var _ = response.request().connection().close();
                        return outcome(response.statusCode(), response.getHeader("Retry-After"));
                    })
                    .toCompletionStage()
                    .toCompletableFuture()
                    .orTimeout(TIME_LIMIT.toSeconds(), TimeUnit.SECONDS)
                    .join();
        } catch (IOException | RuntimeException e) {
            return new Outcome(null, RugwatchException.describe(e), Duration.ZERO);
        }
    }

    private Outcome outcome(int status, @Nullable String retryAfter) {
        Duration usual = Set.of(429, 502, 504).contains(status) ? WHEN_TOLD_TO_SLOW_DOWN : Duration.ZERO;
        return new Outcome(
                status, null, RetryAfter.parse(retryAfter, clock.instant()).orElse(usual));
    }
}
