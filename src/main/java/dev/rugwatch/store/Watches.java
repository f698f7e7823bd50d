package dev.rugwatch.store;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Sets;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.PlainText;
import io.quarkus.panache.common.Sort;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.LockModeType;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The packages that are watched, and the versions known of each. */
@ApplicationScoped
@Transactional
public class Watches {
    public record Watch(
            @JsonProperty("package") PackageName name,
            @Nullable Instant polledAt,
            @Nullable String error) {}

    public void add(PackageName name) {
        WatchRow.getEntityManager()
                .createNativeQuery("insert into watch (name) values (?1) on conflict do nothing")
                .setParameter(1, name.toString())
                .executeUpdate();
    }

    public boolean remove(PackageName name) {
        return WatchRow.deleteById(name.toString());
    }

    public List<Watch> all() {
        return WatchRow.<WatchRow>listAll(Sort.by("name")).stream()
                .map(row -> new Watch(PackageName.parse(row.name), row.polledAt, row.error))
                .toList();
    }

    /**
     * Records a poll and queues its jobs in one transaction, so that no version is known without its job.
     *
     * @param queue is given the versions that were known before; empty on the first poll
     */
    public void reconcile(
            PackageName name, Set<String> versions, Map<String, String> tags, Consumer<Optional<Set<String>>> queue) {
        WatchRow row = WatchRow.findById(name.toString(), LockModeType.PESSIMISTIC_WRITE);
        if (row != null) {
            Optional<Set<String>> known = Optional.ofNullable(row.knownVersions).map(Set::of);
            queue.accept(known);
            row.knownVersions = Sets.union(known.orElse(Set.of()), versions).stream()
                    .sorted()
                    .toArray(String[]::new);
            row.tags = Json.MAPPER.valueToTree(new TreeMap<>(tags)).toString();
            row.polledAt = Instant.now();
            row.error = null;
        }
    }

    public void recordFailure(PackageName name, String error) {
        WatchRow.update("error = ?1 where name = ?2", PlainText.storable(error), name.toString());
    }

    /** The version that a tag stood for at the last poll; anything else comes back as it is. */
    public PackageRef resolve(PackageRef ref) {
        return WatchRow.<WatchRow>findByIdOptional(ref.name().toString())
                .map(row ->
                        Json.read(row.tags, JsonNode.class).path(ref.version()).asText())
                .filter(PackageRef::validVersion)
                .map(ref.name()::at)
                .orElse(ref);
    }
}
