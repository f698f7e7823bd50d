package dev.rugwatch.registry;

import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the header in which a server asks for a pause. */
public final class RetryAfter {
    private static final Duration LONGEST = Duration.ofDays(1);

    private RetryAfter() {}

    public static Optional<Duration> parse(@Nullable String header, Instant now) {
        try {
            return Optional.ofNullable(header)
                    .map(String::strip)
                    .map(text -> text.matches("\\d{1,9}")
                            ? Duration.ofSeconds(Long.parseLong(text))
                            : Duration.between(
                                    now,
                                    OffsetDateTime.parse(text, DateTimeFormatter.RFC_1123_DATE_TIME)
                                            .toInstant()))
                    .map(pause -> pause.isNegative() ? Duration.ZERO : Collections.min(List.of(pause, LONGEST)));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
