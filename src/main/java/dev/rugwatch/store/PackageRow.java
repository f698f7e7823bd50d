package dev.rugwatch.store;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

/** Without the turns that packages take, which belong to the queue. */
@Entity
@Table(name = "package")
class PackageRow extends PanacheEntityBase {
    @Id
    String name;

    @Nullable
    String lastQuiet;
}
