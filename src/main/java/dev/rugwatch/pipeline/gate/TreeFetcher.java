package dev.rugwatch.pipeline.gate;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.rugwatch.ecosystem.Registries;
import dev.rugwatch.ecosystem.gate.Tree;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.pipeline.Service;
import dev.rugwatch.store.ChangeListener;
import dev.rugwatch.store.Dependencies;
import dev.rugwatch.store.Manifests;
import dev.rugwatch.store.Trees;
import io.quarkus.logging.Log;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.scheduler.Scheduled;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Reception;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Copies the archives of each cleared scan from the registry into the database. */
@Singleton
final class TreeFetcher {
    private static final int AT_ONCE = 3;
    private static final Duration LONGEST_REST = Duration.ofSeconds(1);

    /** A scan is dated at its end, and chose its dependencies up to this long before. */
    private static final Duration LONGEST_SCAN = Duration.ofMinutes(10);

    private final Registries registries;
    private final Trees trees;
    private final Dependencies dependencies;
    private final Manifests manifests;
    private final ChangeListener notices;
    private final Set<String> fetching = ConcurrentHashMap.newKeySet();
    private volatile boolean stopping;

    TreeFetcher(Service service, Trees trees, Dependencies dependencies, Manifests manifests, ChangeListener notices) {
        registries = service.scanner().registries();
        this.trees = trees;
        this.dependencies = dependencies;
        this.manifests = manifests;
        this.notices = notices;
    }

    /** Installers wait for this, so it runs for good. The schedule only starts it again after a failure. */
    @Scheduled(every = "1s", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    void fetchWanted() {
        while (!stopping) {
            long seen = notices.count();
            Optional<String> wanted =
                    fetching.size() < AT_ONCE ? trees.claim().filter(fetching::add) : Optional.empty();
            if (wanted.isEmpty()) {
                notices.awaitChange(seen, LONGEST_REST);
                continue;
            }

            Thread.ofPlatform().name("tree").daemon().start(() -> {
                try {
                    fetch(wanted.get());
                } catch (RugwatchException e) {
                    // The database is down, which readiness says. The claim runs out.
                } finally {
                    fetching.remove(wanted.get());
                }
            });
        }
    }

    private void fetch(String id) {
        Manifest manifest = manifests.get(id);
        try {
            if (manifest.launch().bin() == null) {
                throw new RugwatchException("it could not be installed in the sandbox, so its tree is not known");
            }
            List<Tree.Fetched> fetched = registries.tree(manifest);
            trees.store(
                    id,
                    fetched.stream()
                            .collect(toMap(
                                    one -> one.file().integrity().digest(),
                                    Tree.Fetched::archive,
                                    (first, _) -> first)),
                    fetched.stream()
                            .map(one -> one.file().release().name())
                            .filter(name -> !name.equals(manifest.subject().name()))
                            .collect(toSet()),
                    Json.write(new Tree(
                            manifest.subject(),
                            id,
                            fetched.stream().map(Tree.Fetched::file).toList())));
            dependencies.catchUp(id, manifest.scannedAt().minus(LONGEST_SCAN));
        } catch (RuntimeException e) {
            String error = PlainText.head(requireNonNullElse(e.getMessage(), e.toString()), 500);
            if (trees.fail(id, error)) {
                Log.warnf("The gate cannot offer %s yet: %s", manifest.subject(), PlainText.visible(error));
            }
        }
    }

    @Scheduled(every = "10m", delayed = "10m", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    void dropUnoffered() {
        trees.dropUnoffered();
    }

    void onStop(@Observes(notifyObserver = Reception.IF_EXISTS) ShutdownEvent event) {
        stopping = true;
        notices.note();
    }
}
