package dev.rugwatch.store;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "watch")
class WatchRow extends PanacheEntityBase {
    @Id
    String name;

    /** Every version that has been listed so far, with its digest; null until the first poll. */
    String @Nullable [] knownVersions;

    String tags = "{}";

    @Nullable
    Instant polledAt;

    @Nullable
    String error;
}
