package dev.rugwatch.pipeline;

import static java.util.Objects.requireNonNullElse;

import dev.rugwatch.ecosystem.Networks;
import dev.rugwatch.feed.FeedSettings;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.registry.MalformedReplyException;
import dev.rugwatch.registry.McpRegistry;
import dev.rugwatch.registry.RegistryBusyException;
import dev.rugwatch.store.Sources;
import dev.rugwatch.store.Watches;
import io.quarkus.logging.Log;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.scheduler.Scheduled;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/** Watches every npm and PyPI stdio package that an MCP registry lists. */
@Singleton
final class McpRegistryWatcher {
    private static final Duration MOST_TIME = Duration.ofMinutes(10);
    private static final Duration BETWEEN_PAGES = Duration.ofMillis(350);
    private static final Duration LONGEST_BACK_OFF = Duration.ofHours(1);
    /** Pages go by name, so an entry on an earlier page can change while later ones are read. */
    private static final Duration OVERLAP = Duration.ofMinutes(5);

    private static final int MOST_PAGES = 20_000;

    /** A cursor that has led nowhere for this long may be one that the registry no longer takes. */
    private static final Duration CURSOR_LIFE = Duration.ofDays(1);

    private final Optional<McpRegistry> registry;
    private final Duration interval;
    private final Sources sources;
    private final Watches watches;
    private final InstantSource clock;

    McpRegistryWatcher(Service service, Sources sources, Watches watches, InstantSource clock) {
        this.clock = clock;
        registry = McpRegistry.of(service.settings(), service.scanner().archives(), Networks.of(service.settings()))
                .filter(_ -> FeedSettings.of(service.settings()).following());
        interval = Pacing.of(service.settings()).mcpPoll();
        this.sources = sources;
        this.watches = watches;
    }

    @Scheduled(every = "1s", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    void follow() {
        if (registry.isEmpty() || !sources.claim(Sources.MCP_REGISTRY, claimTime())) {
            return;
        }
        Duration pause = interval;
        try {
            sync(registry.get());
        } catch (RugwatchException e) {
            sources.countMalformed(Sources.MCP_REGISTRY, e instanceof MalformedReplyException ? 1 : 0);
            Duration failingFor = sources.recordFailure(Sources.MCP_REGISTRY, String.valueOf(e.getMessage()));
            pause = e instanceof RegistryBusyException busy
                    ? busy.pause()
                    : Collections.min(List.of(failingFor.dividedBy(2).plusSeconds(1), LONGEST_BACK_OFF));
            Log.warnf("Cannot follow the MCP registry: %s", PlainText.visible(String.valueOf(e.getMessage())));
        }
        sources.pause(Sources.MCP_REGISTRY, pause);
    }

    private Duration claimTime() {
        return Collections.min(List.of(MOST_TIME, interval.multipliedBy(10)));
    }

    /** Goes on where an error stopped the last pass. The checkpoint moves only after the last page. */
    private void sync(McpRegistry from) {
        Instant since = sources.checkpoint(Sources.MCP_REGISTRY).orElse(null);
        Instant earlier = requireNonNullElse(since, Instant.EPOCH);
        Instant now = clock.instant();
        Sources.Pass pass = sources.pass(Sources.MCP_REGISTRY)
                .filter(saved -> saved.savedAt().plus(CURSOR_LIFE).isAfter(now))
                .orElseGet(() -> new Sources.Pass(null, earlier, now.minus(OVERLAP), 0, now));
        Set<String> cursors = new HashSet<>();
        while (true) {
            pass = read(from.page(since, pass.cursor()), pass, earlier);
            if (pass.cursor() == null) {
                break;
            }
            if (!cursors.add(pass.cursor()) || pass.pages() > MOST_PAGES) {
                sources.recordPass(Sources.MCP_REGISTRY, null);
                throw new MalformedReplyException("the MCP registry's pages", new IOException("they never end"));
            }
            sources.recordPass(Sources.MCP_REGISTRY, pass);
            // A first pass outlasts one claim.
            sources.pause(Sources.MCP_REGISTRY, claimTime());
            LockSupport.parkNanos(BETWEEN_PAGES.toNanos());
        }
        Instant checkpoint = Collections.min(List.of(pass.newest(), pass.limit()));
        sources.recordPoll(Sources.MCP_REGISTRY, checkpoint.isAfter(earlier) ? checkpoint : since);
    }

    /** The checkpoint must never move past a row that could not be read. */
    private Sources.Pass read(McpRegistry.Page page, Sources.Pass pass, Instant earlier) {
        Instant newest = pass.newest();
        Instant limit = pass.limit();
        for (McpRegistry.Entry entry : page.entries()) {
            sources.countMalformed(Sources.MCP_REGISTRY, entry.readable() ? entry.unusable() : 1);
            Instant updated = entry.updatedAt();
            if (entry.readable()) {
                QuarkusTransaction.requiringNew()
                        .run(() -> watches.setEntry(entry.server(), entry.version(), entry.packages()));
                newest = Collections.max(List.of(newest, requireNonNullElse(updated, newest)));
            } else {
                limit = Collections.min(List.of(limit, updated == null ? earlier : updated.minusSeconds(1)));
            }
        }
        return new Sources.Pass(page.next(), newest, limit, pass.pages() + 1, clock.instant());
    }
}
