package dev.rugwatch.probe;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import dev.rugwatch.recording.KernelEvent;
import dev.rugwatch.testing.FuzzInput;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/** One record in each section: its header, and its texts with `|` between them. */
public final class KernelEventFuzzer {
    private static final int KIND = 16;
    private static final int LENGTHS = 64;
    private static final int LONGEST_TEXT = 4_096;

    private KernelEventFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        FuzzInput input = new FuzzInput(data);
        EventDecoder decoder = new EventDecoder();
        while (input.hasMore()) {
            byte[] record = framed(input.raw());
            if (RawEvent.read(record).marked(RawEvent.PATH_CUT)) {
                assertThatThrownBy(() -> decoder.decode(record)).isInstanceOf(IllegalArgumentException.class);
                continue;
            }
            switch (decoder.decode(record).action()) {
                case KernelEvent.Exec exec -> assertThat(exec.named()).startsWith("/");
                case KernelEvent.Open open -> assertThat(open.path()).startsWith("/");
                case KernelEvent.Change change -> assertThat(change.path()).startsWith("/");
                case KernelEvent.Link link -> assertThat(link.path()).startsWith("/");
                case KernelEvent.SocketCall call ->
                    assertThat(call.endpoint().port()).isBetween(0, 65_535);
                case KernelEvent.Dns dns -> assertThat(dns.bytes().chars()).allMatch(unit -> unit < 256);
                case KernelEvent.Exit _,
                        KernelEvent.Ptrace _,
                        KernelEvent.ForeignSyscall _,
                        KernelEvent.UringRequest _ -> {}
            }
        }
    }

    /** The probe sets the kind and the lengths. All else is up to the traced process. */
    private static byte[] framed(String section) {
        List<String> texts = Splitter.on('|')
                .limit(4)
                .splitToStream(section.substring(Math.min(LENGTHS, section.length())))
                .map(text -> text.substring(0, Math.min(LONGEST_TEXT, text.length())))
                .toList();
        byte[] body = String.join("", texts).getBytes(ISO_8859_1);
        ByteBuffer record = ByteBuffer.allocate(LENGTHS + 8 + body.length).order(ByteOrder.LITTLE_ENDIAN);
        record.put(Arrays.copyOf(section.getBytes(ISO_8859_1), LENGTHS)).put(LENGTHS + 8, body);
        texts.forEach(text -> record.putChar((char) text.length()));
        return record.putInt(KIND, 1 + Math.floorMod(record.get(KIND) - 1, RawEvent.Kind.values().length))
                .array();
    }
}
