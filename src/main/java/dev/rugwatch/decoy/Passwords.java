package dev.rugwatch.decoy;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.base.Suppliers;
import dev.rugwatch.fact.Source;
import dev.rugwatch.recording.Canary;
import java.security.GeneralSecurityException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** The made-up values that a client may log in with. Salting is slow, so all logins share one salt. */
final class Passwords {
    /** The fewest that drivers accept. */
    static final int ITERATIONS = 4096;

    private static final int MOST_ARGUMENTS = 100;

    /** Settings, and arguments that have opened a connection: a pool logs in with them again. */
    private final Map<String, Supplier<byte[]>> lasting = new LinkedHashMap<>();

    private final SequencedMap<String, Supplier<byte[]>> latestArguments = new LinkedHashMap<>();

    static byte[] salt() {
        return "a salt of twenty-eight bytes".getBytes(US_ASCII);
    }

    synchronized void add(Canary canary) {
        String password = canary.value();
        Supplier<byte[]> salted = latestArguments.getOrDefault(password, Suppliers.memoize(() -> salted(password)));
        if (canary.kind() == Source.Kind.ARGUMENT) {
            latestArguments.putFirst(password, salted);
        } else {
            lasting.putIfAbsent(password, salted);
        }
        if (latestArguments.size() > MOST_ARGUMENTS) {
            latestArguments.pollLastEntry();
        }
    }

    /** The password whose salted form passes a test, with that form. */
    synchronized Optional<Map.Entry<String, byte[]>> find(Predicate<byte[]> fits) {
        Optional<Map.Entry<String, Supplier<byte[]>>> found = Stream.concat(
                        lasting.entrySet().stream(), latestArguments.entrySet().stream())
                .filter(candidate -> fits.test(candidate.getValue().get()))
                .findFirst();
        found.ifPresent(password -> lasting.putIfAbsent(password.getKey(), password.getValue()));
        return found.map(
                password -> Map.entry(password.getKey(), password.getValue().get()));
    }

    private static byte[] salted(String password) {
        try {
            return SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                    .generateSecret(new PBEKeySpec(password.toCharArray(), salt(), ITERATIONS, 256))
                    .getEncoded();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every Java runtime has PBKDF2", e);
        }
    }
}
