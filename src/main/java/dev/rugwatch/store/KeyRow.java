package dev.rugwatch.store;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "signing_key")
class KeyRow extends PanacheEntityBase {
    @Id
    String id;

    String publicKey;

    @Nullable
    String privateKey;

    Instant createdAt;

    @Nullable
    Instant retiredAt;
}
