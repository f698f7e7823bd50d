package dev.rugwatch.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.rugwatch.ecosystem.Networks;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.model.Settings;
import dev.rugwatch.registry.Network;
import dev.rugwatch.registry.RetryAfter;
import dev.rugwatch.registry.WebProxy;
import dev.rugwatch.store.Outbox;
import dev.rugwatch.store.Subscription;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.ProxyOptions;
import io.vertx.core.net.SocketAddress;
import io.vertx.core.net.TrustOptions;
import jakarta.inject.Singleton;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Base64;
import java.util.Optional;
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
    private final Network network;
    // Unlike the JDK's client, this one can be told which address to connect to.
    private final HttpClient client;
    private final InstantSource clock;

    Sender(Settings settings, Vertx vertx, InstantSource clock) {
        this.clock = clock;
        targets = Targets.of(settings);
        network = Networks.of(settings);
        client = vertx.createHttpClient(new HttpClientOptions()
                .setTrustOptions(TrustOptions.wrap(network.trust()))
                .setKeepAlive(false)
                .setForceSni(true)
                .setConnectTimeout((int) TIME_LIMIT.toMillis()));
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
        URI url = to.url();
        try {
            long now = clock.instant().getEpochSecond();
            RequestOptions request = routeTo(url)
                    .setMethod(HttpMethod.POST)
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
                        return outcome(url, response.statusCode(), response.getHeader("Retry-After"));
                    })
                    .toCompletionStage()
                    .toCompletableFuture()
                    .orTimeout(TIME_LIMIT.toSeconds(), TimeUnit.SECONDS)
                    .join();
        } catch (UnknownHostException | BadInputException | RugwatchException e) {
            return new Outcome(null, RugwatchException.describe(e), Duration.ZERO);
        } catch (RuntimeException e) {
            return new Outcome(null, network.explain(url, e), Duration.ZERO);
        }
    }

    private RequestOptions routeTo(URI url) throws UnknownHostException {
        RequestOptions request = new RequestOptions().setAbsoluteURI(url.toASCIIString());
        Optional<WebProxy> proxy = network.proxyFor(url);
        if (proxy.isPresent()) {
            targets.refuseIfPrivate(url);
            return request.setProxyOptions(new ProxyOptions()
                    .setHost(proxy.get().host())
                    .setPort(proxy.get().port())
                    .setUsername(proxy.get().user())
                    .setPassword(proxy.get().password()));
        }
        // The name is kept beside the checked address, so that the certificate is checked against it.
        InetAddress address =
                InetAddress.getByAddress(url.getHost(), targets.resolve(url).getAddress());
        return request.setServer(SocketAddress.inetSocketAddress(new InetSocketAddress(address, request.getPort())));
    }

    private Outcome outcome(URI url, int status, @Nullable String retryAfter) {
        Duration usual = Set.of(429, 502, 504).contains(status) ? WHEN_TOLD_TO_SLOW_DOWN : Duration.ZERO;
        return new Outcome(
                status,
                network.explain(url, status).orElse(null),
                RetryAfter.parse(retryAfter, clock.instant()).orElse(usual));
    }
}
