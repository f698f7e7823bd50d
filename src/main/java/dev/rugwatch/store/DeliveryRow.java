package dev.rugwatch.store;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What it takes to pick the next message. Rows are added by SQL, which times them by the database's clock. */
@Entity
@Table(name = "delivery")
class DeliveryRow extends PanacheEntityBase {
    @Id
    long position;

    String id;
    String subscription;
    String body;
    String state;
    int attempts;

    @Nullable
    Integer lastStatus;

    Instant notBefore;
}
