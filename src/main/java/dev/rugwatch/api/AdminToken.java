package dev.rugwatch.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.rugwatch.pipeline.Service;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import java.security.MessageDigest;
import java.util.Optional;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/** Requires the admin token for every route that is not one of {@link PublicRoutes}. */
public class AdminToken {
    private final Service service;

    AdminToken(Service service) {
        this.service = service;
    }

    @ServerRequestFilter
    public Optional<Response> check(ResourceInfo route, HttpHeaders headers) {
        String given = requireNonNullElse(headers.getHeaderString(HttpHeaders.AUTHORIZATION), "")
                .replaceFirst("^(?i:bearer) +", "Bearer ");
        if (PublicRoutes.class.equals(route.getResourceClass())
                || MessageDigest.isEqual(given.getBytes(UTF_8), ("Bearer " + service.adminToken()).getBytes(UTF_8))) {
            return Optional.empty();
        }
        return Optional.of(Problems.problem(401, "this route needs the admin token as `Authorization: Bearer TOKEN`")
                .header(HttpHeaders.WWW_AUTHENTICATE, "Bearer")
                .build());
    }
}
