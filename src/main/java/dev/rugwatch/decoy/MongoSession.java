package dev.rugwatch.decoy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rugwatch.recording.Endpoint;
import dev.rugwatch.recording.WireEvent;
import dev.rugwatch.reply.MongoReplies;
import io.netty.buffer.ByteBuf;
import java.util.Optional;
import org.bson.BsonBinary;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.jspecify.annotations.Nullable;

/** MongoDB's wire protocol, as a single server that offers no compression. */
final class MongoSession extends Conversation {
    private static final String REFUSED =
            "{ok: 0.0, code: 18, codeName: 'AuthenticationFailed', errmsg: 'Authentication failed.'}";

    private @Nullable Scram login;

    MongoSession(Peer peer) {
        super(peer);
    }

    @Override
    int lengthOf(ByteBuf bytes) {
        if (bytes.readableBytes() < 4) {
            return 0;
        }
        int length = bytes.getIntLE(bytes.readerIndex());
        return length < MongoMessage.HEADER ? -1 : length;
    }

    @Override
    String transcript(String message) {
        return MongoMessage.read(message).flatMap(MongoMessage::transcript).orElse(message);
    }

    @Override
    String answer(String message) {
        return MongoMessage.read(message)
                .filter(MongoMessage::takesReply)
                .map(request -> request.reply(replyTo(request.command())))
                .orElse("");
    }

    private BsonDocument replyTo(BsonDocument command) {
        String payload =
                command.get("payload") instanceof BsonBinary binary ? new String(binary.getData(), ISO_8859_1) : "";
        return switch (command.getFirstKey()) {
            case "saslStart" ->
                new BsonString("PLAIN").equals(command.get("mechanism")) ? step("", true) : challenge(payload);
            case "saslContinue" -> verify(payload);
            default -> MongoReplies.to(command, peer.content(), peer::askedEnough);
        };
    }

    private BsonDocument challenge(String opening) {
        Scram started = Scram.openedBy(opening).orElse(null);
        login = started;
        return started == null ? BsonDocument.parse(REFUSED) : step(started.challenge(), false);
    }

    private BsonDocument verify(String response) {
        Optional<Scram.Proof> proof = Optional.ofNullable(login)
                .flatMap(started -> started.verify(response, peer.internet().passwords()));
        login = null;
        // Whoever has the exchange can test a password against it, so the password counts as sent.
        proof.ifPresent(
                found -> peer.record(System.nanoTime(), new WireEvent.Bytes(Endpoint.TCP, found.password() + "\n")));
        return proof.map(found -> step(found.signature(), true)).orElseGet(() -> BsonDocument.parse(REFUSED));
    }

    private static BsonDocument step(String payload, boolean done) {
        return BsonDocument.parse("{ok: 1.0, conversationId: 1}")
                .append("done", BsonBoolean.valueOf(done))
                .append("payload", new BsonBinary(payload.getBytes(ISO_8859_1)));
    }
}
