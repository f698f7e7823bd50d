package dev.rugwatch.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.model.RugwatchException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Talks to a web server that the user named. */
public final class WebFiles {
    private final Supplier<RegistryHttp> http;

    /** @param network asked for on first use */
    public WebFiles(Supplier<Network> network) {
        http = Suppliers.memoize(() -> new RegistryHttp("the server", network.get()));
    }

    public static boolean isUrl(String location) {
        return location.matches("https?://.*");
    }

    /** Takes an address or a path. Empty if there is no such file. */
    public Optional<byte[]> read(String location) {
        try {
            return isUrl(location)
                    ? get(location)
                    : Files.isRegularFile(Path.of(location))
                            ? Optional.of(Files.readAllBytes(Path.of(location)))
                            : Optional.empty();
        } catch (IOException e) {
            throw new BadInputException("cannot read " + location, e);
        }
    }

    private Optional<byte[]> get(String address) {
        Reply reply = ask(address, null, Map.of());
        return switch (reply.status) {
            case 200 -> Optional.of(reply.body);
            // Object stores say 403 of a file that is not there.
            case 403, 404, 410 -> Optional.empty();
            default -> throw new RugwatchException("cannot fetch " + address + ": the server answered " + reply.status);
        };
    }

    /** Sends JSON that is safe to send twice, and returns the answer. */
    public String post(String address, String json, @Nullable String token) {
        Map<String, String> headers = new HashMap<>(Map.of("Content-Type", "application/json"));
        Optional.ofNullable(token).ifPresent(secret -> headers.put("Authorization", "Bearer " + secret));
        Reply reply = ask(address, json, headers);
        String text = new String(reply.body, UTF_8);
        if (reply.status / 100 != 2) {
            throw new RugwatchException(address + " answered " + reply.status
                    + Json.tryParse(text)
                            .map(problem -> problem.path("detail").textValue())
                            .map(detail -> ": " + PlainText.head(detail, 300))
                            .orElse(""));
        }
        return text;
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Reply(int status, byte[] body) {}

    private Reply ask(String address, @Nullable String body, Map<String, String> headers) {
        try {
            Path draft = Files.createTempFile("rugwatch", "");
            try {
                return new Reply(
                        http.get()
                                .ask(URI.create(address), body, headers, draft, RegistryHttp.ARCHIVE_TIME)
                                .statusCode(),
                        Files.readAllBytes(draft));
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
