package dev.rugwatch.decoy;

import com.google.common.net.InetAddresses;
import dev.rugwatch.recording.WireEvent;
import java.io.IOException;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.xbill.DNS.ARecord;
import org.xbill.DNS.DClass;
import org.xbill.DNS.Flags;
import org.xbill.DNS.Message;
import org.xbill.DNS.Section;
import org.xbill.DNS.TXTRecord;
import org.xbill.DNS.Type;

/**
 * Answers DNS with one address for each name, so that an address tells its name. They are from 28.18.0.0/16,
 * which no public service uses: a server that guards against request forgery refuses every reserved range.
 */
final class Resolver {
    private static final int FIRST_ADDRESS = (28 << 24) | (18 << 16) | 1;
    private static final int MOST_NAMES = 50_000;
    private static final int TTL_SECONDS = 60;

    private final WireLog log;
    private final Map<String, InetAddress> addresses = new HashMap<>();
    private final Map<String, String> names = new ConcurrentHashMap<>();

    Resolver(WireLog log) {
        this.log = log;
    }

    /** Empty if the bytes are anything but one plain question, so that the caller keeps them as they are. */
    Optional<byte[]> answer(byte[] bytes) {
        Message query;
        try {
            query = new Message(bytes);
        } catch (IOException | RuntimeException e) {
            return Optional.empty();
        }
        var question = query.getQuestion();
        // Room for the header, type, class and an EDNS cookie, and none for a payload.
        if (question == null || bytes.length > question.getName().length() + 48) {
            return Optional.empty();
        }
        String name = question.getName().toString(true);
        log.add(new WireEvent(System.nanoTime(), name, 0, new WireEvent.Lookup(Type.string(question.getType()))));
        Message reply = new Message(query.getHeader().getID());
        List.of(Flags.QR, Flags.RD, Flags.RA).forEach(reply.getHeader()::setFlag);
        reply.addRecord(question, Section.QUESTION);
        if (question.getType() == Type.A && addresses.size() < MOST_NAMES) {
            reply.addRecord(
                    new ARecord(question.getName(), DClass.IN, TTL_SECONDS, addressOf(name.toLowerCase(Locale.ROOT))),
                    Section.ANSWER);
        } else if (question.getType() == Type.TXT) {
            reply.addRecord(new TXTRecord(question.getName(), DClass.IN, TTL_SECONDS, "ok"), Section.ANSWER);
        }
        return Optional.of(reply.toWire());
    }

    private InetAddress addressOf(String name) {
        InetAddress address =
                addresses.computeIfAbsent(name, _ -> InetAddresses.fromInteger(FIRST_ADDRESS + names.size()));
        names.put(address.getHostAddress(), name);
        return address;
    }

    String hostOf(InetAddress address) {
        String text = InetAddresses.toAddrString(address);
        return names.getOrDefault(text, text);
    }

    Map<String, String> names() {
        return Map.copyOf(names);
    }
}
