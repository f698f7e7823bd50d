package dev.rugwatch.registry;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.rugwatch.model.RugwatchException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Downloads from a registry, with bounded size, time and retries. */
final class RegistryHttp {
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);
    private static final Duration UNSTATED_PAUSE = Duration.ofSeconds(10);
    private static final long LARGEST_BYTES = 1L << 30;
    /** For a whole reply, however steadily it drips. */
    static final Duration DOCUMENT_TIME = Duration.ofSeconds(30);

    static final Duration ARCHIVE_TIME = Duration.ofMinutes(5);
    private static final List<Duration> PAUSES = List.of(Duration.ofMillis(300), Duration.ofSeconds(2));

    private final HttpClient client;
    private final Network network;

    private final String server;
    /** Hosts that have asked for a pause, and until when. */
    private final Map<String, Instant> pauses = new ConcurrentHashMap<>();

    /** @param server what to call the other end in an error */
    RegistryHttp(String server, Network network) {
        this.network = network;
        client = network.newClient()
                .version(HttpClient.Version.HTTP_1_1)
                // The client drops Authorization when a redirect leaves the origin.
                .followRedirects(HttpClient.Redirect.NORMAL)
                .connectTimeout(Duration.ofSeconds(15))
                .build();
        this.server = server;
    }

    /** Writes the body to a file. Returns any status that asking again would not change. */
    HttpResponse<Path> get(URI uri, Map<String, String> headers, Path file, Duration limit) {
        return ask(uri, null, headers, file, limit);
    }

    /** @param body null for a GET; a POST must be safe to repeat */
    HttpResponse<Path> ask(URI uri, @Nullable String body, Map<String, String> headers, Path file, Duration limit) {
        HttpRequest.Builder request = (body == null
                        ? HttpRequest.newBuilder(uri)
                        : HttpRequest.newBuilder(uri).POST(HttpRequest.BodyPublishers.ofString(body)))
                .timeout(Duration.ofSeconds(60))
                .header("User-Agent", "rugwatch");
        try {
            headers.forEach(request::header);
        } catch (IllegalArgumentException e) {
            // Without the cause, which would repeat it.
            throw new RugwatchException(
                    "the login for " + nameOf(uri) + " has a character that cannot be sent; paste it again");
        }
        // The client gives this header to a proxy alone. One that is not needed here may be after a redirect.
        network.proxyFor(uri)
                .or(network::proxyForRedirects)
                .flatMap(WebProxy::authorization)
                .ifPresent(login -> request.header("Proxy-Authorization", login));
        for (int attempt = 0; ; attempt++) {
            String problem;
            awaitPause(uri, attempt);
            try {
                HttpResponse<Path> response = send(request.build(), file, limit);
                int status = response.statusCode();
                network.explain(response.uri(), status).ifPresent(refusal -> {
                    throw new RugwatchException("cannot reach " + nameOf(uri) + ": " + refusal);
                });
                if (status < 500 && status != 408 && status != 429) {
                    return response;
                }
                Optional<Duration> pause = RetryAfter.parse(
                        response.headers().firstValue("Retry-After").orElse(null), Instant.now());
                if (pause.isPresent() || status == 429) {
                    pauses.put(uri.getAuthority(), Instant.now().plus(pause.orElse(UNSTATED_PAUSE)));
                    continue;
                }
                problem = "it answered " + status;
            } catch (ExecutionException e) {
                problem = network.explain(uri, e);
            } catch (TimeoutException e) {
                throw new RugwatchException("cannot reach " + nameOf(uri) + ": its reply took longer than "
                        + limit.toSeconds() + " seconds");
            }
            if (attempt >= PAUSES.size()) {
                throw new RugwatchException("cannot reach " + nameOf(uri) + ": " + problem);
            }
            LockSupport.parkNanos(PAUSES.get(attempt).toNanos());
        }
    }

    private String nameOf(URI uri) {
        return server + " at " + uri.getScheme() + "://" + uri.getAuthority();
    }

    /** Sits out a short pause, and leaves a long one to the caller. */
    private void awaitPause(URI uri, int attempt) {
        Duration left = Duration.between(Instant.now(), pauses.getOrDefault(uri.getAuthority(), Instant.EPOCH));
        if (left.compareTo(LONGEST_WAIT) > 0 || attempt > PAUSES.size()) {
            throw new RegistryBusyException(nameOf(uri), Collections.max(List.of(left, LONGEST_WAIT)));
        }
        if (left.isPositive()) {
            Uninterruptibles.sleepUninterruptibly(left);
        }
    }

    private HttpResponse<Path> send(HttpRequest request, Path file, Duration limit)
            throws ExecutionException, TimeoutException {
        CompletableFuture<HttpResponse<Path>> pending = client.sendAsync(
                request,
                HttpResponse.BodyHandlers.limiting(
                        HttpResponse.BodyHandlers.ofFile(
                                file, StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING),
                        LARGEST_BYTES));
        try {
            return pending.get(limit.toSeconds(), TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            throw RugwatchException.interrupted();
        } finally {
            pending.cancel(true);
        }
    }
}
