package dev.rugwatch.decoy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.model.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class HttpDatabasesTest {
    private static final String CLICKHOUSE = "User-Agent: clickhouse-js/1.25.0";
    private static final String LZ4 = CLICKHOUSE + "\r\nContent-Encoding: lz4";

    private final TestConnection connection = new TestConnection(443);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '§', textBlock = """
            SELECT version(), timezone()                           | 25.8.1.1<TAB>UTC<LF>
            SELECT name, count() AS n FROM t FORMAT JSONEachRow    | {"name":"CANARY","n":1}<LF>
            SELECT name FROM t FORMAT JSONCompactEachRowWithNames  | ["name"]<LF>["CANARY"]<LF>
            SELECT 'a"b' AS x FORMAT CSVWithNamesAndTypes          | "x"<LF>"String"<LF>"a""b"<LF>
            SELECT name FROM t LIMIT 0 FORMAT TSVWithNames         | name<LF>
            INSERT INTO t SELECT name FROM u RETURNING name        | §§
            """)
    void clickHouseAnswersInTheFormatAskedFor(String sql, String expected) {
        assertThat(body(connection.send(post("/", CLICKHOUSE, sql))))
                .isEqualTo(
                        expected.replace("<TAB>", "\t").replace("<LF>", "\n").replace("CANARY", connection.canary()));
    }

    @Test
    void aQueryIsAlsoFoundInTheAddressAndInAForm() {
        String block = "\1\1\4name\6String\14" + connection.canary();
        String form = "--x\r\nContent-Disposition: form-data; name=\"query\"\r\n\r\nSELECT name FORMAT Native\r\n--x--";

        assertThat(body(connection.send(post("/?query=SELECT+name&default_format=Native", CLICKHOUSE, ""))))
                .isEqualTo(block);
        assertThat(body(connection.send(post("/?broken=%zz", CLICKHOUSE, form))))
                .isEqualTo(block);
    }

    @Test
    void anotherServiceOnClickHousesPortGetsJson() {
        TestConnection usualPort = new TestConnection(8123);

        assertThat(body(usualPort.send(post("/", "Accept: */*", "SELECT 1")))).isEqualTo("1\n");
        assertThat(body(usualPort.send(post("/api/states", "Accept: */*", "")))).startsWith("{");
    }

    @Test
    void anUploadInLz4IsRecordedUnpacked() throws IOException {
        connection.send(post("/", LZ4, lz4("INSERT INTO t FORMAT CSV\n") + lz4("secret,".repeat(50))));

        assertThat(connection.recorded()).isEqualTo("INSERT INTO t FORMAT CSV\n" + "secret,".repeat(50));
    }

    @ParameterizedTest
    @MethodSource("treacherousUploads")
    void anUploadThatWouldLoseBytesOrCostTooMuchIsKeptAsItCame(String upload) {
        connection.send(post("/", LZ4, upload));

        assertThat(connection.recorded()).isEqualTo(upload);
    }

    static Stream<String> treacherousUploads() throws IOException {
        String header = "\4\"M\30`@\u0082";
        String end = "\0\0\0\0";
        String letter = "\2\0\0\0\20a";
        return Stream.of(
                lz4("SELECT 1") + "secret",
                lz4("SELECT 1") + "P*M\30\6\0\0\0secret" + lz4("SELECT 2"),
                header + letter + "\1\0\0\0\0" + letter + end,
                header + letter.repeat(1_000) + end,
                (header + end).repeat(50_000));
    }

    @Test
    void onlyElasticsearchsClientsAreToldItsNameAndGetHits() {
        String reply = connection.send(post("/people/_search", "X-Elastic-Client-Meta: es=8.17.0", "{}"));
        JsonNode hit = Json.tryParse(body(reply)).orElseThrow().at("/hits/hits/0");

        assertThat(reply).contains("X-Elastic-Product: Elasticsearch");
        assertThat(hit.at("/_source/name").asText()).isEqualTo(connection.canary());
        assertThat(connection.send(post("/people/_search", "Accept: */*", "{}")))
                .doesNotContain("Elastic", "_source");
    }

    private static String post(String target, String headers, String body) {
        return "POST %s HTTP/1.1\r\n%s\r\nContent-Length: %d\r\n\r\n%s".formatted(target, headers, body.length(), body);
    }

    private static String body(String reply) {
        return reply.substring(reply.indexOf("\r\n\r\n") + 4);
    }

    private static String lz4(String text) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new FramedLZ4CompressorOutputStream(packed)) {
            out.write(text.getBytes(ISO_8859_1));
        }
        return packed.toString(ISO_8859_1);
    }
}
