package dev.rugwatch.decoy;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.fact.Source;
import dev.rugwatch.recording.Canary;
import java.nio.ByteBuffer;
import java.util.stream.Stream;
import org.bson.BsonBinary;
import org.bson.BsonDocument;
import org.bson.RawBsonDocument;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class MongoSessionTest {
    /** Worked out with Python's hashlib for the password `pencil`. */
    private static final String PROOF = "tsab7nZmjqItD4jhDoleEmftdPutoZo8dCc+qRWAdYY=";

    private static final String SIGNATURE = "PVWng/IlRtKnJU0YkwKVPrWlUn+tyMaZYvkKzW9lySA=";

    private final TestConnection connection = new TestConnection(443);

    @Test
    void aFirstHelloWhoseLengthLooksLikeTlsIsAnsweredAndOfferedNoCompression() {
        String hello = "{isMaster: 1, compression: ['zlib'], pad: '%s'}";
        int missing = 0x0316 - query(hello.formatted("")).length();

        String reply = connection.send(query(hello.formatted("x".repeat(missing))));

        assertThat(reply).startsWith(int32(reply.length()) + int32(1) + int32(7) + int32(1));
        assertThat(document(reply.substring(36))).containsKey("maxWireVersion").doesNotContainKey("compression");
    }

    @Test
    void documentsBesideACommandAreCountedAndRecorded() {
        String sequence = "documents\0" + bson("{name: 'first'}") + bson("{name: 'second'}");

        String reply = connection.send(message(
                2013, "\0\0\0\0\0" + bson("{insert: 'people'}") + "\1" + int32(sequence.length() + 4) + sequence));

        assertThat(document(reply.substring(21))).isEqualTo(BsonDocument.parse("{n: 2, ok: 1.0}"));
        assertThat(connection.recorded()).contains("people", "first", "second");
    }

    @Test
    void aMessageThatWantsNoReplyGetsNone() {
        assertThat(connection.send(message(2013, "\2\0\0\0\0" + bson("{insert: 'people'}"))))
                .isEmpty();
        assertThat(connection.recorded()).contains("people");
    }

    @Test
    void aDriversBookkeepingIsReadableAndCiphertextInADocumentIsNot() {
        for (int beat = 0; beat < 20; beat++) {
            ask(BsonDocument.parse("{ping: 1, $db: 'admin'}")
                    .append("lsid", new BsonDocument("id", binary(TestConnection.noise(16)))));
        }
        assertThat(connection.isUnreadable()).isFalse();

        ask(BsonDocument.parse("{insert: 'logs'}").append("blob", binary(TestConnection.noise(100))));
        assertThat(connection.isUnreadable()).isTrue();
    }

    @Test
    void aMadeUpPasswordIsRecognisedByItsProofAndRecorded() {
        expect("other");
        expect("pencil");

        assertThat(logIn().get("payload")).isEqualTo(binary("v=" + SIGNATURE));
        assertThat(connection.recorded()).contains("pencil").doesNotContain("other");
        assertThat(connection.isUnreadable()).isFalse();
    }

    @Test
    void anUnknownPasswordIsRefused() {
        expect("other");

        assertThat(logIn().getString("codeName").getValue()).isEqualTo("AuthenticationFailed");
    }

    @ParameterizedTest
    @MethodSource("notTakenApart")
    void whatCannotBeTranscribedWholeIsKeptAsItCame(String document) {
        String message = message(2013, "\0\0\0\0\0" + document);

        connection.send(message);

        assertThat(connection.recorded()).isEqualTo(message);
        assertThat(ask(BsonDocument.parse("{find: 'people'}")).toJson()).contains(connection.canary());
    }

    static Stream<String> notTakenApart() {
        String deep = enclosed("");
        for (int level = 0; level < 5_000; level++) {
            deep = enclosed("\3a\0" + deep);
        }
        return Stream.of(
                enclosed("\2a\0" + int32(7) + "secret\0" + "\2a\0" + int32(1) + "\0"),
                enclosed("\2a\0" + int32(3) + "\u00ff\u00fe\0"),
                enclosed("\4a\0" + enclosed("\nsecret\0")),
                enclosed("\5a\0" + int32(Integer.MAX_VALUE - 8) + "\0"),
                enclosed("\2a\0" + int32(Integer.MAX_VALUE - 8) + "\0"),
                bson("{a: [" + "null,".repeat(100_000) + "]}"),
                deep);
    }

    private void expect(String password) {
        connection
                .peer
                .internet()
                .passwords()
                .add(new Canary(Source.Kind.CREDENTIAL, new Source.Variable("KEY"), password));
    }

    private BsonDocument logIn() {
        ask(BsonDocument.parse("{saslStart: 1, mechanism: 'SCRAM-SHA-256'}")
                .append("payload", binary("n,,n=user,r=Gxax31OLoS3D+X7buFyqcFDUbBSBNCkP66gPgjbIPbk=")));
        return ask(BsonDocument.parse("{saslContinue: 1}")
                .append("payload", binary("c=biws,r=Gxax31OLoS3D+X7buFyqcFDUbBSBNCkP66gPgjbIPbk=.server.,p=" + PROOF)));
    }

    private BsonDocument ask(BsonDocument command) {
        return document(connection
                .send(message(2013, "\0\0\0\0\0" + Bson.write(command)))
                .substring(21));
    }

    private static String query(String json) {
        return message(2004, int32(0) + "admin.$cmd\0" + int32(0) + int32(-1) + bson(json));
    }

    private static String message(int operation, String body) {
        return int32(16 + body.length()) + int32(7) + int32(0) + int32(operation) + body;
    }

    private static String enclosed(String elements) {
        return int32(elements.length() + 5) + elements + "\0";
    }

    private static String bson(String json) {
        return Bson.write(BsonDocument.parse(json));
    }

    private static BsonDocument document(String bytes) {
        return new RawBsonDocument(bytes.getBytes(ISO_8859_1));
    }

    private static BsonBinary binary(String bytes) {
        return new BsonBinary(bytes.getBytes(ISO_8859_1));
    }

    private static String int32(int number) {
        return new String(
                ByteBuffer.allocate(4).order(LITTLE_ENDIAN).putInt(number).array(), ISO_8859_1);
    }
}
