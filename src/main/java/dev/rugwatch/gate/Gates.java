package dev.rugwatch.gate;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.util.concurrent.Striped;
import dev.rugwatch.ecosystem.gate.GateAddress;
import dev.rugwatch.ecosystem.gate.Tree;
import dev.rugwatch.feed.ClearedReleases;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.model.Setting;
import dev.rugwatch.model.Settings;
import dev.rugwatch.store.ChangeListener;
import dev.rugwatch.store.Trees;
import dev.rugwatch.store.Watches;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.Lock;

/** Keeps each gate true to the database: it is looked at again after any change, and at least every second. */
@Singleton
public final class Gates {
    private static final long FRESH_NANOS = Duration.ofSeconds(1).toNanos();
    private static final int MOST_GATES = 100;
    private static final int MOST_FILES = 50_000;

    private record Seen(Gate gate, long changes, long time) {}

    private final Watches watches;
    private final ClearedReleases cleared;
    private final Trees trees;
    private final ChangeListener notices;
    private final boolean scansOnRequest;
    private final Cache<GateAddress, Seen> gates =
            CacheBuilder.newBuilder().maximumSize(MOST_GATES).softValues().build();
    private final Cache<String, Tree> read = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(MOST_FILES)
            .weigher((String _, Tree tree) -> tree.files().size())
            .softValues()
            .build();
    private final Striped<Lock> locks = Striped.lock(64);

    Gates(Watches watches, ClearedReleases cleared, Trees trees, ChangeListener notices, Settings settings) {
        this.watches = watches;
        this.cleared = cleared;
        this.trees = trees;
        this.notices = notices;
        scansOnRequest = settings.get(Setting.LOOKUP_SCANS_PER_HOUR) > 0;
    }

    /** Never waits. Empty unless it was looked at just now. */
    public Optional<Gate> recent(GateAddress address) {
        return Optional.ofNullable(gates.getIfPresent(address))
                .filter(seen -> seen.changes() == notices.count() && System.nanoTime() - seen.time() < FRESH_NANOS)
                .map(Seen::gate);
    }

    /** Empty for a server that has no gate. */
    public Optional<Gate> current(GateAddress address) {
        Lock lock = locks.get(address);
        lock.lock();
        try {
            return recent(address).or(() -> look(address));
        } finally {
            lock.unlock();
        }
    }

    private Optional<Gate> look(GateAddress address) {
        long changes = notices.count();
        long time = System.nanoTime();
        PackageName name = address.server();
        return watches.listing(name).map(listing -> {
            Stock stock = new Stock(name, address.version(), listing, cleared.of(name), trees.states(name));
            Gate gate = Optional.ofNullable(gates.getIfPresent(address))
                    .map(Seen::gate)
                    .filter(earlier -> earlier.stock().equals(stock))
                    .orElseGet(() -> new Gate(stock, stock.offer(this::tree, scansOnRequest)));
            gates.put(address, new Seen(gate, changes, time));
            return gate;
        });
    }

    private Tree tree(String manifest) {
        Tree tree = read.getIfPresent(manifest);
        if (tree == null) {
            tree = Json.read(
                    trees.document(manifest).orElseThrow(() -> new RugwatchException("a tree was dropped just now")),
                    Tree.class);
            read.put(manifest, tree);
        }
        return tree;
    }
}
