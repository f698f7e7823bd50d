package dev.rugwatch.store;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "feed_item")
class FeedItemRow extends PanacheEntityBase {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    long position;

    String kind;
    String name;
    String version;
    String manifestId;
    String verdict;
    String reach;

    @Nullable
    Long replaces;

    boolean withdrawn;
    Instant publishedAt;
    String diff;
}
