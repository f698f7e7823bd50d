package dev.rugwatch.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.RugwatchException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A DSSE envelope around a statement. */
public record Envelope(String payloadType, String payload, List<Signature> signatures) {
    private static final String IN_TOTO = "application/vnd.in-toto+json";

    private static final String NOT_SIGNED = "it has no valid signature by the given key";

    public record Signature(String keyid, String sig) {}

    /** Something signed is not as it was signed, or not by a key that is trusted. */
    public static final class RejectedException extends RugwatchException {
        private static final long serialVersionUID = 1;

        public RejectedException(String message) {
            super(message);
        }
    }

    /** @param signers each key's id, with what signs by it */
    static Envelope seal(Statement statement, Map<String, UnaryOperator<byte[]>> signers) {
        byte[] payload = Json.canonical(statement).getBytes(UTF_8);
        Base64.Encoder base64 = Base64.getEncoder();
        return new Envelope(
                IN_TOTO,
                base64.encodeToString(payload),
                signers.entrySet().stream()
                        .map(signer -> new Signature(
                                signer.getKey(),
                                base64.encodeToString(signer.getValue().apply(signed(payload)))))
                        .toList());
    }

    static byte[] signed(byte[] payload) {
        return Bytes.concat(
                ("DSSEv1 " + IN_TOTO.length() + " " + IN_TOTO + " " + payload.length + " ").getBytes(UTF_8), payload);
    }

    /** Empty for anything that is not shaped like one. */
    public static Optional<Envelope> parse(byte[] bytes) {
        return Json.tryParse(new String(bytes, UTF_8))
                .filter(json -> json.path("payload").isTextual()
                        && json.path("signatures").isArray())
                .map(json -> new Envelope(
                        json.path("payloadType").asText(),
                        json.path("payload").asText(),
                        json.path("signatures")
                                .valueStream()
                                .map(entry -> new Signature(
                                        entry.path("keyid").asText(),
                                        entry.path("sig").asText()))
                                .toList()));
    }

    /** The key that signed it. Stricter than DSSE asks, in key ids and base64. Signatures by other keys go unchecked. */
    public VerifyingKey verify(List<VerifyingKey> trusted) {
        if (!payloadType.equals(IN_TOTO)) {
            throw new RejectedException("its payload is not an in-toto statement");
        }
        byte[] message = signed(decode(payload));
        List<VerifyingKey> signers = new ArrayList<>();
        for (Signature signature : signatures) {
            for (VerifyingKey key : trusted.stream()
                    .filter(known -> known.id().equals(signature.keyid()))
                    .toList()) {
                if (!key.verifies(message, decode(signature.sig()))) {
                    throw new RejectedException(NOT_SIGNED);
                }
                signers.add(key);
            }
        }
        return signers.stream().findFirst().orElseThrow(() -> new RejectedException(NOT_SIGNED));
    }

    /** Says nothing of who wrote it. */
    public Statement statement() {
        String json = new String(decode(payload), UTF_8);
        if (!json.stripLeading().startsWith("{")) {
            throw new RejectedException("its payload is not an in-toto statement");
        }
        return Json.read(json, Statement.class);
    }

    private static byte[] decode(String base64) {
        try {
            byte[] bytes = Base64.getDecoder().decode(base64);
            if (Base64.getEncoder().encodeToString(bytes).equals(base64)) {
                return bytes;
            }
        } catch (IllegalArgumentException e) {
            // Refused below.
        }
        throw new RejectedException("its base64 has been altered");
    }
}
