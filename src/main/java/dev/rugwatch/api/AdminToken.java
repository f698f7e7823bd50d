package dev.rugwatch.api;

import dev.rugwatch.model.Digests;
import dev.rugwatch.pipeline.Role;
import dev.rugwatch.pipeline.Service;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import java.util.Optional;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;
import org.jspecify.annotations.Nullable;

/** Requires the admin token for every route that is not {@link Public}. */
public class AdminToken {
    public static final String SCHEME = "adminToken";

    private final Service service;

    AdminToken(Service service) {
        this.service = service;
    }

    static boolean isIn(@Nullable String authorization, Service service) {
        return authorization != null
                && !service.adminToken().isEmpty()
                && Digests.sameSecret(
                        authorization.replaceFirst("^(?i:bearer) +", "Bearer "), "Bearer " + service.adminToken());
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
