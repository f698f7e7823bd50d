package dev.rugwatch.decoy;

import com.google.common.net.InetAddresses;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.xbill.DNS.AAAARecord;
import org.xbill.DNS.ARecord;
import org.xbill.DNS.Message;
import org.xbill.DNS.Section;

/** The name that a DNS message asks about, and the addresses that it gives. */
public record DnsMessage(String name, List<String> addresses) {
    /** Empty for anything else. Over TCP a message may come with its length in front. */
    public static Optional<DnsMessage> read(byte[] bytes, boolean stream) {
        boolean prefixed = stream && bytes.length > 2 && ByteBuffer.wrap(bytes).getChar() == bytes.length - 2;
        try {
            Message message = new Message(Arrays.copyOfRange(bytes, prefixed ? 2 : 0, bytes.length));
            List<String> addresses = message.getSection(Section.ANSWER).stream()
                    .flatMap(answer -> Stream.ofNullable(
                            answer instanceof ARecord four
                                    ? four.getAddress()
                                    : answer instanceof AAAARecord six ? six.getAddress() : null))
                    .map(InetAddresses::toAddrString)
                    .toList();
            return Optional.ofNullable(message.getQuestion())
                    .map(question ->
                            new DnsMessage(question.getName().toString(true).toLowerCase(Locale.ROOT), addresses));
        } catch (IOException | RuntimeException e) {
            return Optional.empty();
        }
    }
}
