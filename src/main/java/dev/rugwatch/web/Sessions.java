package dev.rugwatch.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.rugwatch.model.Digests;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The operator's sign-in. It is signed with the admin token, so any replica accepts it and a new token ends it. */
record Sessions(String adminToken) {
    static final Duration LIFETIME = Duration.ofHours(8);

    boolean isAdminToken(String given) {
        return same(given, adminToken);
    }

    String open(Instant now) {
        return sealed(now.plus(LIFETIME).getEpochSecond());
    }

    boolean valid(@Nullable String session, Instant now) {
        if (session == null || !session.matches("\\d{1,12}\\.\\w+")) {
            return false;
        }
        long expires = Long.parseLong(session.substring(0, session.indexOf('.')));
        return now.getEpochSecond() < expires && same(session, sealed(expires));
    }

    /** Goes into each form. Another site can neither read it nor work it out. */
    String proofOf(String session) {
        return signed("form " + session);
    }

    private String sealed(long expires) {
        return expires + "." + signed("session " + expires);
    }

    private String signed(String text) {
        return Hashing.hmacSha256(adminToken.getBytes(UTF_8))
                .hashString(text, UTF_8)
                .toString();
    }

    static boolean same(String one, String other) {
        return MessageDigest.isEqual(
                Digests.sha256(one).getBytes(UTF_8), Digests.sha256(other).getBytes(UTF_8));
    }
}
