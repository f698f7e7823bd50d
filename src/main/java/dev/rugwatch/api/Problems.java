package dev.rugwatch.api;

import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.model.RugwatchException;
import io.quarkus.logging.Log;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** Writes every error as `application/problem+json`. */
public class Problems {
    static final String TYPE = "application/problem+json";

    @ServerExceptionMapper
    public Response of(Exception failure) {
        String message = String.valueOf(failure.getMessage());
        if (failure instanceof BadInputException) {
            return problem(400, message).build();
        }
        if (failure instanceof WebApplicationException refusal) {
            return problem(refusal.getResponse().getStatus(), message).build();
        }
        if (failure instanceof RugwatchException) {
            Log.warnf("A request failed: %s", PlainText.visible(message));
        } else {
            Log.error("A request failed", failure);
        }
        return problem(
                        failure instanceof RugwatchException ? 503 : 500,
                        "Rugwatch could not do this; its log has the cause")
                .build();
    }

    static Response.ResponseBuilder problem(int status, String detail) {
        return Response.status(status).type(TYPE).entity(document(status, detail));
    }

    static String document(int status, String detail) {
        return Json.object()
                .put("type", "about:blank")
                .put("title", Response.Status.fromStatusCode(status).getReasonPhrase())
                .put("status", status)
                .put("detail", PlainText.visible(PlainText.head(detail, 500)))
                .toString();
    }
}
