package dev.rugwatch.pipeline;

import dev.rugwatch.ecosystem.PackageIndex;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.Takedown;
import dev.rugwatch.store.Assessments;
import dev.rugwatch.store.Job;
import dev.rugwatch.store.JobQueue;
import dev.rugwatch.store.Takedowns;
import dev.rugwatch.store.Watches;
import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compares a package's whole version list with what was known, so that nothing depends on when a poll happened. */
@Singleton
final class Reconciler {
    private final Watches watches;
    private final JobQueue jobs;
    private final Assessor assessor;
    private final Assessments assessments;
    private final Takedowns takedowns;

    Reconciler(Watches watches, JobQueue jobs, Assessor assessor, Assessments assessments, Takedowns takedowns) {
        this.takedowns = takedowns;
        this.assessments = assessments;
        this.watches = watches;
        this.jobs = jobs;
        this.assessor = assessor;
    }

    /** Returns the new releases that were queued. Assessments change in transactions of their own, which take other locks. */
    List<String> reconcile(PackageIndex index, @Nullable String validator) {
        PackageName name = index.name();
        takedowns.end(name);
        // An entry that could not be read is not one that has gone.
        if (index.malformed() == 0) {
            assessor.setListed(name, index.offered()::contains);
        }
        List<String> queued = QuarkusTransaction.requiringNew().call(() -> queueNew(index, validator));
        if (!queued.isEmpty()
                && !Collections.disjoint(queued, assessments.versions(name).keySet())) {
            assessor.reassess(name);
        }
        return queued;
    }

    /** In one transaction, so that no version is known without its job. */
    private List<String> queueNew(PackageIndex index, @Nullable String validator) {
        PackageName name = index.name();
        Optional<Watches.Known> watch = watches.lock(name);
        if (watch.isEmpty()) {
            return List.of();
        }
        Optional<Set<String>> known = watch.get().editions();
        List<String> added = jobs.add(
                name, ReleasePlan.of(index, known), known.isPresent() ? Job.Priority.RELEASE : Job.Priority.BACKFILL);
        Map<String, String> editions = new HashMap<>();
        known.orElse(Set.of()).forEach(edition -> editions.put(edition.replaceFirst(" .*", ""), edition));
        index.orderedVersions().forEach(version -> editions.put(version, ReleasePlan.edition(index, version)));
        // A release that went before its scan ended can be marked only afterwards, so the list must be read again.
        Set<String> offered = index.offered();
        boolean settled = jobs.unfinished(name).entrySet().stream()
                .allMatch(job -> !job.getValue().state().underWay() || offered.contains(job.getKey()));
        watches.recordListing(name, Set.copyOf(editions.values()), index.tags(), settled ? validator : null);
        return known.isPresent() ? added : List.of();
    }

    void takenDown(Takedown takedown) {
        gone(takedown.name());
        takedowns.begin(takedown);
    }

    void gone(PackageName name) {
        assessor.setListed(name, _ -> false);
    }
}
