package dev.rugwatch.store;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;

@Entity
@Table(name = "manifest")
class ManifestRow extends PanacheEntityBase {
    @Id
    String id;

    String name;
    String version;
    String artifactDigest;
    boolean started;
    long lostEvents;
    Instant scannedAt;
    String document;
}
