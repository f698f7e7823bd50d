package dev.rugwatch.store;

import dev.rugwatch.model.PlainText;
import io.quarkus.panache.common.Sort;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Signing keys, as base64 of their DER forms. */
@ApplicationScoped
@Transactional
@ReportsDatabaseErrors
public class Keys {

    /** @param privateKey null once it is revoked */
    public record Key(
            String id,
            String publicKey,
            @Nullable String privateKey,
            Instant createdAt,
            @Nullable Instant retiredAt) {
        @Override
        public String toString() {
            return id;
        }
    }

    private final Sql sql;
    private final InstantSource clock;

    Keys(DataSource database, InstantSource clock) {
        this.clock = clock;
        sql = new Sql(database);
    }

    /** Newest first. */
    public List<Key> all() {
        return KeyRow.<KeyRow>listAll(Sort.descending("createdAt")).stream()
                .map(row -> new Key(row.id, row.publicKey, row.privateKey, row.createdAt, row.retiredAt))
                .toList();
    }

    /** @param replacing whether to retire a key that is in use; otherwise this one is added only if there is none */
    public void add(Key key, boolean replacing) {
        sql.run("select from gate where name = 'keys' for update");
        if (replacing || KeyRow.count("retiredAt is null") == 0) {
            KeyRow.update("retiredAt = ?1 where retiredAt is null", key.createdAt());
            KeyRow row = new KeyRow();
            row.id = key.id();
            row.publicKey = key.publicKey();
            row.privateKey = key.privateKey();
            row.createdAt = key.createdAt();
            row.persist();
        }
    }

    public boolean revoke(String id) {
        return KeyRow.update(
                        "privateKey = null, retiredAt = coalesce(retiredAt, ?1) where id = ?2",
                        clock.instant(),
                        PlainText.storable(id))
                > 0;
    }
}
