package dev.rugwatch.api;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.net.InetAddresses;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/** Gives each client so many requests a minute, in bursts of up to a minute's worth. */
final class RateLimit {
    private static final long MINUTE = Duration.ofMinutes(1).toNanos();
    private static final int MOST_CLIENTS = 100_000;
    /** One customer of a provider has at least this many bytes of IPv6 address to itself. */
    private static final int NETWORK_BYTES = 8;

    private final int perMinute;
    private final LongSupplier nanoTime;
    /** When each client's share will be whole again. */
    private final LoadingCache<String, AtomicLong> paidUntil;

    /** @param perMinute zero for no limit */
    RateLimit(int perMinute, LongSupplier nanoTime) {
        this.perMinute = perMinute;
        this.nanoTime = nanoTime;
        paidUntil = CacheBuilder.newBuilder()
                .maximumSize(MOST_CLIENTS)
                .build(CacheLoader.from(() -> new AtomicLong(nanoTime.getAsLong())));
    }

    /** Returns how long the client has to wait; zero if the requests were granted. */
    synchronized Duration take(String address, int requests) {
        if (perMinute == 0) {
            return Duration.ZERO;
        }
        AtomicLong paid = paidUntil.getUnchecked(HexFormat.of()
                .formatHex(Arrays.copyOf(
                        InetAddresses.forString(address.replaceFirst("%.*", "")).getAddress(), NETWORK_BYTES)));
        long now = nanoTime.getAsLong();
        long owed = Math.max(0, paid.get() - now) + MINUTE * Math.min(requests, perMinute) / perMinute;
        if (owed <= MINUTE) {
            paid.set(now + owed);
        }
        return Duration.ofNanos(Math.max(0, owed - MINUTE));
    }
}
