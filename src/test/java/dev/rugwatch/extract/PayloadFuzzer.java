package dev.rugwatch.extract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.extract.text.CanaryFinder;
import dev.rugwatch.extract.text.Decoder;
import dev.rugwatch.extract.text.Opacity;
import dev.rugwatch.fact.Source;
import dev.rugwatch.recording.Canary;
import dev.rugwatch.recording.WireEvent;
import dev.rugwatch.testing.FuzzInput;
import java.util.List;
import java.util.stream.Stream;

/** Sections: a request's body, its content type, its content encoding and its target. */
public final class PayloadFuzzer {
    private static final Canary KEY =
            new Canary(Source.Kind.BAIT, Source.read("~/key"), "Zr9TxV4bN8cLq2Wm5KdY7HsJ3uPa6GfE");

    private PayloadFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        FuzzInput input = new FuzzInput(data);
        String body = input.raw();
        List<WireEvent.Header> headers = List.of(
                new WireEvent.Header("content-type", input.raw()),
                new WireEvent.Header("content-encoding", input.raw()));
        Decoder layers = new Decoder();
        Stream.of(
                        MessageParts.of(new WireEvent.Request("POST", input.raw(), headers, body), layers),
                        MessageParts.of(new WireEvent.Mail("", "", List.of(), body), layers))
                .flatMap(List::stream)
                .forEach(part -> assertThat((part.name() + part.value())
                                .replace("…", "")
                                .chars()
                                .allMatch(unit -> unit < 256))
                        .as("%s holds bytes", part)
                        .isTrue());
        assertThat(Opacity.opaque(body, layers) && body.length() < 40).isFalse();
        assertThat(new CanaryFinder(List.of(KEY), layers).find(body + KEY.value()))
                .containsKey(KEY);
    }
}
