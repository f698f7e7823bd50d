package dev.rugwatch.store;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Without its budget and pause, which only SQL uses. */
@Entity
@Table(name = "source")
class SourceRow extends PanacheEntityBase {
    @Id
    String name;

    @Nullable
    Instant checkpoint;

    @Nullable
    Instant polledAt;

    @Nullable
    String pass;

    long malformed;

    @Nullable
    String error;
}
