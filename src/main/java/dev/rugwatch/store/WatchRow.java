package dev.rugwatch.store;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Without the times by which watches are claimed, which only SQL uses. */
@Entity
@Table(name = "watch")
class WatchRow extends PanacheEntityBase {
    @Id
    String name;

    boolean explicit;
    String @Nullable [] knownVersions;
    String tags;

    @Nullable
    String validator;

    @Nullable
    Instant polledAt;

    int failures;

    @Nullable
    String error;
}
