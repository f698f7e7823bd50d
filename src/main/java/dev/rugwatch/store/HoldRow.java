package dev.rugwatch.store;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Embeddable;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import java.time.Instant;

@Entity
@Table(name = "hold")
class HoldRow extends PanacheEntityBase {
    @Embeddable
    record Key(String name, String finding) {}

    @EmbeddedId
    Key id;

    Instant until;
}
