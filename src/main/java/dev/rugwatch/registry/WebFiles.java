package dev.rugwatch.registry;

import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.RugwatchException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Reads a file from a web server that the user named. */
public final class WebFiles {
    private static final RegistryHttp HTTP = new RegistryHttp("the server");

    private WebFiles() {}

    /** Empty if the server has no such file. */
    public static Optional<byte[]> get(String address) {
        try {
            Path draft = Files.createTempFile("rugwatch", "");
            try {
                int status = HTTP.get(URI.create(address), Map.of(), draft, RegistryHttp.ARCHIVE_TIME)
                        .statusCode();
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
