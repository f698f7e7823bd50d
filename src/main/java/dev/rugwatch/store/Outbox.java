package dev.rugwatch.store;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.finding.Level;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackagePattern;
import dev.rugwatch.model.PlainText;
import io.quarkus.hibernate.orm.panache.PanacheQuery;
import io.quarkus.panache.common.Sort;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Subscriptions, and the messages that they are owed. A message is added in the transaction that causes it. */
@Singleton
@ReportsDatabaseErrors
public class Outbox {
    private static final Duration PATIENCE = Duration.ofDays(3);

    public record Message(long position, String id, String body) {}

    /** @param status null if no answer came */
    public record Attempt(
            Instant at, @Nullable Integer status, @Nullable String error) {}

    /** @param state pending, delivered or failed */
    public record Delivery(
            String id,
            String summary,
            String state,
            Instant createdAt,
            @Nullable Instant nextAttemptAt,
            List<Attempt> attempts) {}

    @SuppressWarnings("ArrayRecordComponent") // Hibernate fills it, and it is never compared.
    record Stored(
            String id,
            String url,
            String kind,
            String[] packages,
            String minLevel,
            String secret,
            String headers,
            boolean disabled,
            boolean reminders) {
        Subscription read() {
            return new Subscription(
                    id,
                    URI.create(url),
                    Sql.label(Subscription.Kind.class, kind),
                    Stream.of(packages).map(PackagePattern::new).toList(),
                    Level.parse(minLevel),
                    secret,
                    Json.read(headers, JsonNode.class)
                            .propertyStream()
                            .collect(toMap(
                                    Map.Entry::getKey,
                                    header -> header.getValue().asText())),
                    disabled,
                    reminders);
        }
    }

    private final Sql sql;

    Outbox(DataSource database) {
        sql = new Sql(database);
    }

    @Transactional
    public void subscribe(Subscription subscription) {
        SubscriptionRow row = new SubscriptionRow();
        row.id = subscription.id();
        row.url = PlainText.storable(subscription.url().toString());
        row.kind = subscription.kind().label();
        row.packages =
                subscription.packages().stream().map(PackagePattern::text).toArray(String[]::new);
        row.minLevel = subscription.min().label();
        row.secret = subscription.secret();
        row.headers = Json.canonical(subscription.headers());
        row.reminders = subscription.reminders();
        row.persistAndFlush();
    }

    @Transactional
    public void unsubscribe(String id) {
        SubscriptionRow.delete("id", PlainText.storable(id));
    }

    @Transactional
    public List<Subscription> subscriptions() {
        return subscriptions(SubscriptionRow.findAll(Sort.by("createdAt")));
    }

    private static List<Subscription> subscriptions(PanacheQuery<?> query) {
        return query.project(Stored.class).list().stream().map(Stored::read).toList();
    }

    /** @param once whether the caller sends it at once, and it is not tried again */
    public Message add(Subscription to, String summary, String body, boolean once) {
        String id = "msg_" + UUID.randomUUID().toString().replace("-", "");
        return sql.first(
                        """
                insert into delivery (id, subscription, summary, body, not_before, give_up_at)
                values (?, ?, ?, ?, now() + make_interval(secs => ?), now() + make_interval(secs => ?)) returning position
                """,
                        row -> new Message(row.getLong(1), id, body),
                        id,
                        to.id(),
                        summary,
                        body,
                        once ? 60 : 0,
                        once ? Duration.ZERO : PATIENCE)
                .orElseThrow();
    }

    /** Takes the subscriptions that have something due, for a while, so that no other process delivers to them. */
    @Transactional
    public List<Subscription> claim(Duration time) {
        List<String> claimed = sql.list("""
                update subscription set busy_until = now() + make_interval(secs => ?)
                where not disabled and busy_until <= now() and exists (
                    select from delivery where subscription = subscription.id and state = 'pending' and not_before <= now())
                returning id
                """, row -> row.getString(1), time);
        return claimed.isEmpty() ? List.of() : subscriptions(SubscriptionRow.find("id in ?1", claimed));
    }

    public void release(Subscription subscription, Duration pause) {
        sql.run(
                "update subscription set busy_until = now() + make_interval(secs => ?) where id = ?",
                pause,
                subscription.id());
    }

    @Transactional
    public Optional<Message> next(Subscription subscription) {
        return DeliveryRow.find(
                        "subscription = ?1 and state = 'pending' and notBefore <= instant",
                        Sort.by("position"),
                        subscription.id())
                .project(Message.class)
                .firstResultOptional();
    }

    /** A failure is tried again after a pause that doubles from five seconds to an hour, with jitter. */
    public void record(Message message, boolean delivered, @Nullable Integer status, @Nullable String error) {
        sql.run("""
                with tried as (
                    update delivery
                    set state = case when ? then 'delivered' when give_up_at <= now() then 'failed' else 'pending' end,
                        attempts = attempts + 1, last_status = ?,
                        not_before = now() + make_interval(secs => least(5 * power(2, least(attempts, 10)), 3600) * (1 + random() / 5))
                    where position = ? returning position)
                insert into delivery_attempt (delivery, status, error) select position, ?, ? from tried
                """, delivered, status, message.position(), status, error);
    }

    /** For a receiver that is back: what it missed while it was down need wait no longer. */
    @Transactional
    public void wake(Subscription subscription) {
        DeliveryRow.update(
                "notBefore = instant where subscription = ?1 and state = 'pending' and attempts > 0 and coalesce(lastStatus, 503) > 500",
                subscription.id());
    }

    @Transactional
    public void disable(Subscription subscription) {
        SubscriptionRow.update("disabled = true where id = ?1", subscription.id());
    }

    /** Enables a subscription again, and gives all that it has not received a fresh start. */
    @Transactional
    public void retry(Subscription subscription) {
        SubscriptionRow.update("disabled = false, busyUntil = instant where id = ?1", subscription.id());
        sql.run("""
                update delivery set state = 'pending', attempts = 0, not_before = now(), give_up_at = now() + make_interval(secs => ?)
                where subscription = ? and state <> 'delivered' and give_up_at > created_at
                """, PATIENCE, subscription.id());
    }

    /** The newest hundred. */
    public List<Delivery> log(Subscription subscription) {
        return sql.list(
                """
                select *, (select coalesce(json_agg(json_build_object('at', at, 'status', status, 'error', error) order by at), '[]')
                           from delivery_attempt where delivery = position) as tries
                from delivery where subscription = ? order by position desc limit 100
                """,
                row -> new Delivery(
                        row.getString("id"),
                        row.getString("summary"),
                        row.getString("state"),
                        requireNonNull(Sql.instant(row, "created_at")),
                        row.getString("state").equals("pending") ? Sql.instant(row, "not_before") : null,
                        List.of(Json.read(row.getString("tries"), Attempt[].class))),
                subscription.id());
    }
}
