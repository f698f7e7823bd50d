package dev.rugwatch.probe;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.InetAddresses;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One record of the ring buffer, laid out as in `bpf/event.h`. */
record RawEvent(
        long time,
        long flags,
        Kind kind,
        int pid,
        int parent,
        int result,
        int descriptor,
        int mode,
        int marks,
        int family,
        int protocol,
        int port,
        String address,
        List<String> texts) {

    enum Kind {
        EXEC,
        EXIT,
        OPEN,
        UNLINK,
        RENAME,
        LINK,
        SYMLINK,
        MKDIR,
        MKNOD,
        TRUNCATE,
        CHMOD,
        CONNECT,
        SEND,
        BIND,
        LISTEN,
        PTRACE,
        FOREIGN,
        DNS,
        URING
    }

    static final int PATH_CUT = 1;
    static final int ARGUMENTS_CUT = 2;
    static final int NO_MOUNT = 4;
    static final int SCRIPT = 8;
    static final int REAL_PATH = 16;
    static final int AF_UNIX = 1;
    private static final int AF_INET = 2;
    private static final int HEADER_BYTES = 72;

    /** @throws IndexOutOfBoundsException if the record is shorter than it says */
    static RawEvent read(byte[] bytes) {
        ByteBuffer header = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        Kind kind = Kind.values()[header.getInt(16) - 1];
        List<String> texts = new ArrayList<>();
        int offset = HEADER_BYTES;
        for (int slot = 0; slot < 4; slot++) {
            int length = header.getChar(64 + 2 * slot);
            texts.add(new String(bytes, offset, length, kind == Kind.DNS ? ISO_8859_1 : UTF_8));
            offset += length;
        }
        int family = header.getChar(40);
        return new RawEvent(
                header.getLong(0),
                header.getLong(8),
                kind,
                header.getInt(20),
                header.getInt(24),
                header.getInt(28),
                header.getInt(32),
                header.getChar(36),
                header.getChar(38),
                family,
                header.getChar(42),
                Character.reverseBytes(header.getChar(44)),
                family <= AF_UNIX ? "" : address(Arrays.copyOfRange(bytes, 48, family == AF_INET ? 52 : 64)),
                texts);
    }

    private static String address(byte[] bytes) {
        try {
            // An IPv4 address mapped into IPv6 comes out as plain IPv4.
            return InetAddresses.toAddrString(InetAddress.getByAddress(bytes));
        } catch (UnknownHostException e) {
            throw new IllegalArgumentException(e);
        }
    }

    boolean marked(int mark) {
        return (marks & mark) != 0;
    }

    String text(int slot) {
        return texts.get(slot);
    }

    /** A path that the probe wrote from the leaf up. */
    String path(int slot) {
        String names = text(slot);
        StringBuilder path = new StringBuilder(names.length() + 1);
        for (int end = names.length(), start; end > 0; end = start - 1) {
            start = names.lastIndexOf('\0', end - 1) + 1;
            if (start < end) {
                path.append('/').append(names, start, end);
            }
        }
        return path.isEmpty() ? "/" : path.toString();
    }
}
