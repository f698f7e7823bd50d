package dev.rugwatch.model;

import com.google.common.net.InetAddresses;
import java.net.InetAddress;
import java.util.Optional;

/** IP addresses that share their first bits, as in `10.0.0.0/8`. */
public record AddressRange(InetAddress first, int bits) {
    /** Empty unless it is written that way. */
    public static Optional<AddressRange> parse(String text) {
        String address = text.replaceFirst("/\\d{1,3}$", "");
        if (address.equals(text) || !address.matches("[\\p{XDigit}.:]+") || !InetAddresses.isInetAddress(address)) {
            return Optional.empty();
        }
        return Optional.of(new AddressRange(
                        InetAddresses.forString(address), Integer.parseInt(text.substring(address.length() + 1))))
                .filter(range -> range.hostBits() >= 0);
    }

    private int hostBits() {
        return 8 * first.getAddress().length - bits;
    }

    public boolean contains(InetAddress address) {
        return address.getAddress().length == first.getAddress().length
                && InetAddresses.toBigInteger(address)
                        .shiftRight(hostBits())
                        .equals(InetAddresses.toBigInteger(first).shiftRight(hostBits()));
    }
}
