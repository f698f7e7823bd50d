package dev.rugwatch.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rugwatch.model.Digests;
import dev.rugwatch.pipeline.Role;
import dev.rugwatch.pipeline.Service;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import java.security.MessageDigest;
import java.util.Optional;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;
import org.jspecify.annotations.Nullable;

/** Requires the admin token for every route that is not {@link Public}. */
public class AdminToken {
    static final String SCHEME = "adminToken";

    private final Service service;

    AdminToken(Service service) {
        this.service = service;
    }

    static boolean isIn(@Nullable String authorization, Service service) {
        // Digests, so that the time taken tells nothing, not even the length.
        return authorization != null
                && !service.adminToken().isEmpty()
                && MessageDigest.isEqual(
                        Digests.sha256(authorization.replaceFirst("^(?i:bearer) +", "Bearer "))
                                .getBytes(UTF_8),
                        Digests.sha256("Bearer " + service.adminToken()).getBytes(UTF_8));
    }

    @ServerRequestFilter
    public Optional<Response> check(ResourceInfo route, HttpHeaders headers) {
        if (!service.roles().contains(Role.API)) {
            return Optional.of(Problems.problem(404, "this process does not have the api role")
                    .build());
        }
        if (route.getResourceClass().isAnnotationPresent(Public.class)
                || isIn(headers.getHeaderString(HttpHeaders.AUTHORIZATION), service)) {
            return Optional.empty();
        }
        return Optional.of(Problems.problem(401, "this route needs the admin token as `Authorization: Bearer TOKEN`")
                .header(HttpHeaders.WWW_AUTHENTICATE, "Bearer")
                .build());
    }
}
