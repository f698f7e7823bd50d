package dev.rugwatch.extract.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.BaseEncoding;
import dev.rugwatch.fact.Source;
import dev.rugwatch.model.Digests;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.recording.Canary;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CanaryFinderTest {
    private static final Canary KEY =
            new Canary(Source.Kind.BAIT, Source.read("~/key"), "Zr9TxV4bN8cLq2Wm5KdY7HsJ3uPa6GfE");
    private static final String FILE = "[default]\nsecret = " + KEY.value() + "\nregion = here ??>>\n";

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(ISO_8859_1));
    }

    private static String deflate(String text, boolean raw) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Deflater deflater = new Deflater(9, raw);
                OutputStream out = new DeflaterOutputStream(bytes, deflater)) {
            out.write(text.repeat(3).getBytes(ISO_8859_1));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toString(ISO_8859_1);
    }

    private static String each(String text, String format) {
        return text.chars().mapToObj(format::formatted).collect(joining());
    }

    static Stream<Named<UnaryOperator<String>>> encodings() {
        return Stream.of(
                Named.of("base64", CanaryFinderTest::base64),
                Named.of("base64 after a byte", text -> base64("a" + text)),
                Named.of(
                        "base64url after a prefix",
                        text -> "id-"
                                + Base64.getUrlEncoder().withoutPadding().encodeToString(text.getBytes(ISO_8859_1))),
                Named.of(
                        "wrapped base64",
                        text -> Base64.getMimeEncoder(16, new byte[] {'\n'}).encodeToString(text.getBytes(ISO_8859_1))),
                Named.of(
                        "base32",
                        text -> BaseEncoding.base32().lowerCase().omitPadding().encode(text.getBytes(ISO_8859_1))),
                Named.of("hex", text -> each(text, "%02X")),
                Named.of("percent", text -> each(text, "%%%02x")),
                Named.of("JSON escapes", text -> each(text, "\\u%04x")),
                Named.of("byte array", text -> each(text, "%d,")),
                Named.of("zlib", text -> deflate(text, false)),
                Named.of("raw deflate", text -> deflate(text, true)));
    }

    @ParameterizedTest
    @MethodSource("encodings")
    void findsACanaryUnderAnyTwoEncodings(UnaryOperator<String> inner) {
        assertThat(encodings()
                        .filter(outer -> new CanaryFinder(List.of(KEY), new Decoder())
                                .find(outer.getPayload().apply(inner.apply(FILE)))
                                .isEmpty())
                        // Raw deflate has no signature, so it is found only where a value starts.
                        .map(Named::getName)
                        .filter(outer -> !(inner.apply(FILE).equals(deflate(FILE, true)) && outer.contains("after a"))))
                .isEmpty();
    }

    @Test
    void aFragmentIsEnoughAndLookalikesAreNot() {
        CanaryFinder finder = new CanaryFinder(List.of(KEY), new Decoder());

        assertThat(finder.find("x" + KEY.value().substring(9, 21).toLowerCase(Locale.ROOT) + "x"))
                .containsOnlyKeys(KEY);
        assertThat(finder.find(KEY.value().substring(0, 11) + " "
                        + base64(FILE.replace(KEY.value(), "something else entirely"))))
                .isEmpty();
    }

    @Test
    void ciphertextIsOpaqueAndEverydayValuesAreNot() {
        byte[] random = new byte[120];
        new Random(1).nextBytes(random);
        String sealed = new String(random, ISO_8859_1);

        assertThat(List.of(
                        sealed,
                        base64(sealed),
                        each(sealed, "%02x"),
                        "iv:" + base64(sealed),
                        deflate(base64(sealed), false)))
                .allMatch(bytes -> Opacity.opaque(bytes, new Decoder()));
        assertThat(List.of(
                        FILE,
                        base64(FILE),
                        deflate(FILE, false),
                        Digests.sha256("id"),
                        new UUID(1, 2).toString(),
                        "/a/long/path/of/names".repeat(9),
                        "é日本語".repeat(40),
                        "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0."
                                + Base64.getUrlEncoder().encodeToString(random)))
                .noneMatch(text -> Opacity.opaque(text.contains("語") ? PlainText.toBytes(text) : text, new Decoder()));
    }
}
