package dev.rugwatch.api;

import com.google.common.net.InetAddresses;
import dev.rugwatch.model.Setting;
import dev.rugwatch.model.Settings;
import io.vertx.core.http.HttpServerRequest;
import java.util.Optional;

/** Tells where a request comes from. */
public record ClientAddresses(Optional<String> header) {
    public static ClientAddresses of(Settings settings) {
        return new ClientAddresses(settings.get(Setting.CLIENT_HEADER));
    }

    /** A proxy adds its client to the end of the header. What stands before that, the client wrote. */
    public String addressOf(HttpServerRequest request) {
        return header.map(name -> String.join(",", request.headers().getAll(name))
                        .replaceFirst("(?s).*,", "")
                        .strip())
                .filter(InetAddresses::isInetAddress)
                .orElseGet(() -> request.remoteAddress().hostAddress());
    }
}
