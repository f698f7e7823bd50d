package dev.rugwatch.ecosystem;

import dev.rugwatch.model.Takedown;
import dev.rugwatch.registry.Downloads;
import dev.rugwatch.registry.MalformedReplyException;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a conditional request for a package's index gave. */
public sealed interface Poll {
    record Unchanged() implements Poll {}

    record Gone() implements Poll {}

    record TakenDown(Takedown takedown) implements Poll {}

    /** @param validator to send with the next request; null if the registry gave none */
    record Listed(PackageIndex index, @Nullable String validator) implements Poll {}

    /** @param reply as {@link Downloads#indexIfChanged} gives it */
    static <I extends PackageIndex> Poll of(Optional<Optional<Downloads.Tagged<I>>> reply) {
        if (reply.isEmpty() || reply.get().isEmpty()) {
            return reply.isEmpty() ? new Gone() : new Unchanged();
        }
        Downloads.Tagged<I> tagged = reply.get().get();
        Optional<Takedown> takedown = tagged.index().takedown();
        if (takedown.isPresent()) {
            return new TakenDown(takedown.get());
        }
        if (!tagged.index().orderedVersions().isEmpty()) {
            return new Listed(tagged.index(), tagged.validator());
        }
        if (tagged.index().malformed() > 0) {
            throw new MalformedReplyException(
                    "the index of " + tagged.index().name(), new IOException("no entry is readable"));
        }
        return new Gone();
    }
}
