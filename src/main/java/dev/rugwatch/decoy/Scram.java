package dev.rugwatch.decoy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.hash.Hashing;
import dev.rugwatch.model.PlainText;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The server's side of one SCRAM-SHA-256 login (RFC 7677). The client checks that the server knows the password too, so
 * only one that Rugwatch made up can be accepted.
 *
 * @param opening the client's first message, without its header
 */
record Scram(String opening, String challenge) {
    private static final Pattern OPENING = Pattern.compile("[ny],,(n=[^,]{0,500},r=([^,]{1,500}))");
    private static final Pattern RESPONSE = Pattern.compile("(c=[^,]{1,100},r=[^,]{1,600}),p=([^,]{44})");

    /** @param signature the server's last message */
    record Proof(String password, String signature) {}

    static Optional<Scram> openedBy(String message) {
        Matcher opening = OPENING.matcher(message);
        // The dots keep the nonce, which the client repeats, from looking like one long piece of ciphertext.
        return opening.matches()
                ? Optional.of(new Scram(
                        opening.group(1),
                        "r=%s.server.,s=%s,i=%d"
                                .formatted(opening.group(2), base64(Passwords.salt()), Passwords.ITERATIONS)))
                : Optional.empty();
    }

    Optional<Proof> verify(String message, Passwords passwords) {
        Matcher response = RESPONSE.matcher(message);
        if (!response.matches()) {
            return Optional.empty();
        }
        String exchange = String.join(",", opening, challenge, response.group(1));
        return passwords
                .find(salted -> proof(salted, exchange).equals(response.group(2)))
                .map(found -> signed(found, exchange));
    }

    private static Proof signed(Map.Entry<String, byte[]> password, String exchange) {
        return new Proof(
                PlainText.toBytes(password.getKey()),
                "v=" + base64(hmac(hmac(password.getValue(), "Server Key"), exchange)));
    }

    private static String proof(byte[] salted, String exchange) {
        byte[] key = hmac(salted, "Client Key");
        byte[] proof = hmac(Hashing.sha256().hashBytes(key).asBytes(), exchange);
        for (int index = 0; index < proof.length; index++) {
            proof[index] ^= key[index];
        }
        return base64(proof);
    }

    private static byte[] hmac(byte[] key, String text) {
        return Hashing.hmacSha256(key).hashString(text, ISO_8859_1).asBytes();
    }

    private static String base64(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }
}
