package dev.rugwatch.api;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.feed.Lookup;
import dev.rugwatch.feed.Lookups;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.pipeline.Assessor;
import dev.rugwatch.store.Approvals;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.security.SecurityRequirement;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Releases that a person trusts. */
@Path("/v1/reviews/approvals")
@Produces(MediaType.APPLICATION_JSON)
@SecurityRequirement(name = AdminToken.SCHEME)
public class ApprovalRoutes {
    private final Approvals approvals;
    private final Assessor assessor;
    private final Lookups lookups;

    ApprovalRoutes(Approvals approvals, Assessor assessor, Lookups lookups) {
        this.approvals = approvals;
        this.assessor = assessor;
        this.lookups = lookups;
    }

    @GET
    public Map<String, List<Approvals.Approval>> list() {
        return Map.of("approvals", approvals.all());
    }

    @POST
    @ResponseStatus(201)
    @Operation(
            summary =
                    "Approve {\"package\": REF, \"reason\"}: the gate offers it, and later releases are measured from it")
    public Approvals.Approval approve(@Nullable String body) {
        JsonNode json = Fields.body(body, "package", "reason");
        String reason = Fields.reason(json);
        Lookup lookup =
                lookups.find(Fields.required("package", json.path("package").textValue(), Lookups::exact), null);
        if (lookup.status() != Lookup.Status.DONE) {
            throw new BadInputException("package: " + lookup.subject() + " cannot be approved yet: " + lookup.reason());
        }
        return assessor.approve(lookup.subject(), reason);
    }

    @DELETE
    public void withdraw(@RestQuery("package") @Nullable String reference) {
        if (!assessor.withdrawApproval(lookups.find(Fields.required("package", reference, Lookups::exact), null)
                .subject())) {
            throw new NotFoundException("this release is not approved");
        }
    }
}
