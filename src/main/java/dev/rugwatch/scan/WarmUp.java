package dev.rugwatch.scan;

import com.google.common.base.Suppliers;
import dev.rugwatch.decoy.Decoy;
import dev.rugwatch.extract.Extractor;
import dev.rugwatch.probe.Probe;
import dev.rugwatch.sandbox.Engine;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Loads the libraries and tables of a scan while the registry and the installer are waited for. */
public final class WarmUp {
    private static final Supplier<CompletableFuture<Void>> ONCE =
            Suppliers.memoize(() -> CompletableFuture.runAsync(WarmUp::load, Thread::startVirtualThread));

    private WarmUp() {}

    /** Whatever fails here fails again when it is needed. */
    public static void start() {
        var _ = ONCE.get();
    }

    /** In the order in which a scan needs them. */
    private static void load() {
        Engine.warmUp();
        Probe.warmUp();
        Decoy.warmUp();
        Extractor.warmUp();
    }
}
