package dev.rugwatch.compare;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import dev.rugwatch.model.RugwatchException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;

/** Runs scans, polls or downloads side by side. */
public final class InParallel {
    private InParallel() {}

    /** Returns, or throws, only once all have ended, so that a failure leaves no sandbox behind. An interrupt reaches each. */
    public static <T, R> List<R> map(List<T> inputs, int atOnce, Function<T, R> work) {
        try (ExecutorService executor = Executors.newFixedThreadPool(atOnce)) {
            List<R> results = new ArrayList<>();
            for (Future<R> ended : executor.invokeAll(inputs.stream()
                    .<Callable<R>>map(input -> () -> work.apply(input))
                    .toList())) {
                results.add(ended.get());
            }
            return results;
        } catch (InterruptedException e) {
            throw RugwatchException.interrupted();
        } catch (ExecutionException e) {
            Throwables.throwIfUnchecked(requireNonNullElse(e.getCause(), e));
            throw new IllegalStateException(e);
        }
    }
}
