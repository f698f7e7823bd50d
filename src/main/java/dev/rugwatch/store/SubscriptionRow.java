package dev.rugwatch.store;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;

@Entity
@Table(name = "subscription")
class SubscriptionRow extends PanacheEntityBase {
    @Id
    String id;

    String url;
    String kind;
    String[] packages;
    String minLevel;
    String secret;
    String headers;
    boolean disabled;
    boolean reminders;

    @Column(insertable = false)
    Instant busyUntil;

    @Column(insertable = false)
    Instant createdAt;
}
