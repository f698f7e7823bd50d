package dev.rugwatch.store;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;

@Entity
@Table(name = "artifact")
class ArtifactRow extends PanacheEntityBase {
    @Id
    String digest;

    String release;
    Instant keptAt;
    byte[] content;
}
