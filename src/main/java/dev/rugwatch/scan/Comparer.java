package dev.rugwatch.scan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import dev.rugwatch.diff.Differ;
import dev.rugwatch.manifest.Runs;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.Diff;
import dev.rugwatch.model.LaunchOptions;
import dev.rugwatch.model.Level;
import dev.rugwatch.model.Manifest;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Scans two sides, confirms anything at `review` or above by scanning again, and points at its cause. */
public final class Comparer {
    public record Result(@Nullable Manifest before, Manifest after, Diff diff) {}

    private final Scanner scanner;
    private final LaunchOptions options;

    public Comparer(Scanner scanner, LaunchOptions options) {
        this.scanner = scanner;
        this.options = options;
    }

    /** @param baseline null for a first version */
    public Result compare(@Nullable Side baseline, Side candidate) {
        Manifest stored = baseline == null ? null : baseline.manifest();
        // Two stored manifests from one harness are compared as they are.
        boolean asStored = stored != null
                && candidate.manifest() != null
                && stored.harness().equals(candidate.manifest().harness());
        Result result = onBoth(
                baseline,
                side -> asStored ? requireNonNull(stored) : current(side),
                () -> asStored ? requireNonNull(candidate.manifest()) : current(candidate));
        if (!asStored && result.diff().verdict().reaches(Level.REVIEW)) {
            scanner.report("Confirming by scanning again");
            Result first = result;
            result = onBoth(
                    baseline,
                    side -> confirmed(requireNonNull(first.before()), side),
                    () -> confirmed(first.after(), candidate));
        }
        return new Result(
                result.before(),
                result.after(),
                new Blame(scanner.archives()).explain(result.diff(), result.before(), result.after()));
    }

    private static Result onBoth(@Nullable Side baseline, Function<Side, Manifest> before, Supplier<Manifest> after) {
        // Closing waits for the baseline, so that a failure leaves no sandbox behind.
        try (ExecutorService executor = Executors.newSingleThreadExecutor()) {
            Optional<CompletableFuture<Manifest>> pending = Optional.ofNullable(baseline)
                    .map(side -> CompletableFuture.supplyAsync(() -> before.apply(side), executor));
            Manifest second = after.get();
            Manifest first = pending.map(CompletableFuture::join).orElse(null);
            return new Result(first, second, Differ.compare(first, second));
        } catch (CompletionException e) {
            Throwables.throwIfUnchecked(requireNonNullElse(e.getCause(), e));
            throw e;
        }
    }

    /** A manifest from today's harness, made anew if the stored one is from another. */
    private Manifest current(Side side) {
        Manifest stored = side.manifest();
        if (stored == null) {
            return scanner.scan(side.release().get().orElseThrow(), options);
        }
        return stored.harness().equals(scanner.harness())
                ? stored
                : scanAgain(stored, side)
                        .orElseThrow(() -> new BadInputException("the manifest of " + stored.subject()
                                + " is from harness " + stored.harness() + ", not " + scanner.harness()
                                + ", and its archive is not at hand to scan again"));
    }

    private Manifest confirmed(Manifest first, Side side) {
        if (first.runs() > 1 || !first.launch().madeWith(options)) {
            return first;
        }
        // A tree that has moved since is another release's worth of behavior, not a second look at this one.
        return scanAgain(first, side)
                .filter(second -> second.id().equals(first.id()))
                .map(second -> Runs.merge(first, second))
                .orElse(first);
    }

    private Optional<Manifest> scanAgain(Manifest first, Side side) {
        Instant asOf = first.origin().resolvedAsOf() == null && side.manifest() != null
                ? first.scannedAt()
                : first.origin().resolvedAsOf();
        return side.release().get().map(release -> scanner.scan(release.resolvedAsOf(asOf), options));
    }
}
