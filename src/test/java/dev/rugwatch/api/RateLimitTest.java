package dev.rugwatch.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class RateLimitTest {
    private final AtomicLong now = new AtomicLong();
    private final RateLimit limit = new RateLimit(60, now::get);

    @Test
    void aClientGetsAMinutesWorthAtOnceAndThenItsPace() {
        assertThat(List.of(limit.take("192.0.2.1", 60), limit.take("192.0.2.1", 2), limit.take("192.0.2.2", 1)))
                .containsExactly(Duration.ZERO, Duration.ofSeconds(2), Duration.ZERO);
        now.addAndGet(Duration.ofSeconds(2).toNanos());
        assertThat(List.of(limit.take("192.0.2.1", 2), limit.take("192.0.2.1", 1)))
                .containsExactly(Duration.ZERO, Duration.ofSeconds(1));
    }

    @Test
    void oneIpv6NetworkIsOneClient() {
        assertThat(List.of(
                        limit.take("2001:db8::1", 500), limit.take("2001:db8::2", 1), limit.take("2001:db8:0:1::1", 1)))
                .containsExactly(Duration.ZERO, Duration.ofSeconds(1), Duration.ZERO);
    }
}
