package dev.rugwatch.extract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.diff.Differ;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.finding.Verdict;
import java.util.Base64;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What a cap drops is a gap, so that padding cannot make a release look quiet. */
class CapsTest {
    private static String fields(int count, String value) {
        return IntStream.range(0, count)
                .mapToObj(index -> "\"k"
                        + Integer.toString(index, 26)
                                .chars()
                                .mapToObj(digit -> Character.toString('a' + Character.digit(digit, 26)))
                                .collect(Collectors.joining())
                        + "\":\"" + value + "\"")
                .collect(Collectors.joining(",", "{", "}"));
    }

    private static String post(String body) {
        return "request|api.example|/|content-type|application/json|" + body;
    }

    static Stream<Arguments> paddings() {
        return Stream.of(
                Arguments.of("a request's fields were cut off", post(fields(2_100, "x"))),
                Arguments.of(
                        "a field that may name recipients was cut off",
                        post("{\"to\":\"" + "some one ".repeat(3_000) + "\"}")),
                Arguments.of(
                        "data sent in pieces was followed through only",
                        post(fields(49_000, "x")) + "\n"
                                + post(fields(49_000, "x")).replace("api.", "other.")),
                Arguments.of(
                        "too large or too deeply nested",
                        post(Stream.iterate(
                                        "some words to hide",
                                        text -> Base64.getEncoder().encodeToString(text.getBytes(UTF_8)))
                                .skip(14)
                                .findFirst()
                                .orElseThrow())));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("paddings")
    void theReleaseIsNotQuiet(String gap, String lines) {
        Manifest padded = Script.manifest(lines.lines().toArray(String[]::new));

        assertThat(padded.coverage().gaps()).anyMatch(said -> said.contains(gap));
        assertThat(Differ.compare(padded, padded).verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    }

    @Test
    void anOrdinaryRequestLeavesNoGap() {
        assertThat(Script.manifest(post(fields(100, "x"))).coverage().gaps()).isEmpty();
    }
}
