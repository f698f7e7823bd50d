package dev.rugwatch.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.rugwatch.model.Digests;
import dev.rugwatch.pipeline.Role;
import dev.rugwatch.pipeline.Service;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import java.security.MessageDigest;
import java.util.Optional;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/** Requires the admin token for every route that is not {@link Public}. */
public class AdminToken {
    static final String SCHEME = "adminToken";

    private final Service service;

    AdminToken(Service service) {
        this.service = service;
    }

    @ServerRequestFilter
    public Optional<Response> check(ResourceInfo route, HttpHeaders headers) {
        if (!service.roles().contains(Role.API)) {
            return Optional.of(Problems.problem(404, "this process does not have the api role")
                    .build());
        }
        String given = requireNonNullElse(headers.getHeaderString(HttpHeaders.AUTHORIZATION), "")
                .replaceFirst("^(?i:bearer) +", "Bearer ");
        // Digests, so that the time taken tells nothing, not even the length.
        if (route.getResourceClass().isAnnotationPresent(Public.class)
                || MessageDigest.isEqual(
                        Digests.sha256(given).getBytes(UTF_8),
                        Digests.sha256("Bearer " + service.adminToken()).getBytes(UTF_8))) {
            return Optional.empty();
        }
        return Optional.of(Problems.problem(401, "this route needs the admin token as `Authorization: Bearer TOKEN`")
                .header(HttpHeaders.WWW_AUTHENTICATE, "Bearer")
                .build());
    }
}
