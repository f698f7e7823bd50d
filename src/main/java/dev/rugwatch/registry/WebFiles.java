package dev.rugwatch.registry;

import com.google.common.base.Suppliers;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.RugwatchException;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Reads a file from a web server that the user named. */
public final class WebFiles {
    private static final Supplier<RegistryHttp> HTTP = Suppliers.memoize(() -> new RegistryHttp("the server"));

    private static final int PATIENCE_MILLIS = 5_000;
    private static final int LARGEST_AT_ONCE = 8 << 20;

    private WebFiles() {}

    /** Empty if the server has no such file. */
    public static Optional<byte[]> get(String address) {
        try {
            return getAtOnce(address);
        } catch (IOException | IllegalArgumentException e) {
            return getPatiently(address);
        }
    }

    /** The usual case, with a client that takes a quarter of the time to start. */
    private static Optional<byte[]> getAtOnce(String address) throws IOException {
        if (!(URI.create(address).toURL().openConnection() instanceof HttpURLConnection connection)) {
            throw new IOException("not HTTP");
        }
        connection.setConnectTimeout(PATIENCE_MILLIS);
        connection.setReadTimeout(PATIENCE_MILLIS);
        connection.setInstanceFollowRedirects(false);
        connection.setRequestProperty("User-Agent", "rugwatch");
        connection.setRequestProperty("Accept", "*/*");
        int status = connection.getResponseCode();
        long length = connection.getContentLengthLong();
        if (status != 200) {
            connection.disconnect();
            if (status == 404) {
                return Optional.empty();
            }
            throw new IOException("not the usual case");
        }
        try (InputStream body = connection.getInputStream()) {
            byte[] content = body.readNBytes(LARGEST_AT_ONCE);
            if (content.length == LARGEST_AT_ONCE || content.length < length) {
                throw new IOException("too long, or cut short");
            }
            return Optional.of(content);
        }
    }

    /** Follows redirects, tries again and says what is wrong. */
    private static Optional<byte[]> getPatiently(String address) {
        try {
            Path draft = Files.createTempFile("rugwatch", "");
            try {
                int status =
                        HTTP.get().get(URI.create(address), Map.of(), draft).statusCode();
                return switch (status) {
                    case 200 -> Optional.of(Files.readAllBytes(draft));
                    // Object stores say 403 of a file that is not there.
                    case 403, 404, 410 -> Optional.empty();
                    default -> throw new IOException("the server answered " + status);
                };
            } finally {
                Files.delete(draft);
            }
        } catch (IllegalArgumentException e) {
            throw new BadInputException("'" + address + "' is not a valid address", e);
        } catch (IOException e) {
            throw new RugwatchException("cannot fetch " + address, e);
        }
    }
}
