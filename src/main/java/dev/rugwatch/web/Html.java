package dev.rugwatch.web;

import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.PlainText;
import io.quarkus.logging.Log;
import io.quarkus.qute.TemplateInstance;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;

/** Answers with a page. No page has a script, and the policy allows none. */
final class Html {
    private static final String POLICY =
            "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

    private Html() {}

    static Response.ResponseBuilder page(int status, TemplateInstance page) {
        return Response.status(status)
                .type("text/html;charset=UTF-8")
                .header("Content-Security-Policy", POLICY)
                .header("Referrer-Policy", "same-origin")
                .entity(page.render());
    }

    /** Relative, since a proxy may stand between this service and its users. */
    static Response.ResponseBuilder redirect(String path) {
        return Response.status(Response.Status.SEE_OTHER).header("Location", path);
    }

    static Response problem(Exception failure) {
        int status = switch (failure) {
            case BadInputException _ -> 400;
            case WebApplicationException refusal -> refusal.getResponse().getStatus();
            default -> 500;
        };
        if (status == 500) {
            Log.error("A page failed", failure);
        }
        return page(
                        status,
                        Templates.problem(
                                Response.Status.fromStatusCode(status).getReasonPhrase(),
                                status == 500
                                        ? "Rugwatch could not do this; its log has the cause"
                                        : PlainText.head(String.valueOf(failure.getMessage()), 500)))
                .build();
    }
}
