package dev.rugwatch.compare;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** Runs scans side by side. */
public final class InParallel {
    private InParallel() {}

    /** Returns, or throws, only once all have ended, so that a failure leaves no sandbox behind. */
    public static <T, R> List<R> map(List<T> inputs, int atOnce, Function<T, R> work) {
        try (ExecutorService executor = Executors.newFixedThreadPool(atOnce)) {
            List<CompletableFuture<R>> pending = inputs.stream()
                    .map(input -> CompletableFuture.supplyAsync(() -> work.apply(input), executor))
                    .toList();
            return pending.stream().map(CompletableFuture::join).toList();
        } catch (CompletionException e) {
            Throwables.throwIfUnchecked(requireNonNullElse(e.getCause(), e));
            throw e;
        }
    }
}
