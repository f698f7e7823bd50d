package dev.rugwatch.api;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.feed.Lookup;
import dev.rugwatch.feed.Lookups;
import dev.rugwatch.feed.MaintainerNote;
import dev.rugwatch.finding.Acknowledgement;
import dev.rugwatch.finding.Diff;
import dev.rugwatch.finding.Finding;
import dev.rugwatch.finding.Verdict;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.pipeline.Assessor;
import dev.rugwatch.store.Acknowledgements;
import dev.rugwatch.store.Assessment;
import dev.rugwatch.store.Assessments;
import dev.rugwatch.store.Manifests;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.security.SecurityRequirement;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Held alerts, and acknowledgements. */
@Path("/v1/reviews")
@Produces(MediaType.APPLICATION_JSON)
@SecurityRequirement(name = AdminToken.SCHEME)
public class ReviewRoutes {
    private static final Instant LAST_EXPIRY = Instant.parse("9999-12-31T23:59:59Z");

    /** @param draft a note to the maintainer */
    public record Review(
            String id,
            @JsonProperty("package") PackageRef release,
            @Nullable PackageRef from,
            Verdict verdict,
            Instant heldUntil,
            List<Finding> findings,
            String draft) {
        static Review of(long id, Assessment held) {
            Instant until = requireNonNull(held.heldUntil());
            Diff diff = held.effective();
            return new Review(
                    String.valueOf(id),
                    diff.to(),
                    diff.from(),
                    diff.verdict(),
                    until,
                    diff.findings(),
                    MaintainerNote.draft(diff, until));
        }
    }

    private final Assessments assessments;
    private final Acknowledgements acknowledgements;
    private final Assessor assessor;
    private final Manifests manifests;
    private final Lookups lookups;
    private final InstantSource clock;

    ReviewRoutes(
            Assessments assessments,
            Acknowledgements acknowledgements,
            Assessor assessor,
            Manifests manifests,
            Lookups lookups,
            InstantSource clock) {
        this.clock = clock;
        this.assessments = assessments;
        this.acknowledgements = acknowledgements;
        this.assessor = assessor;
        this.manifests = manifests;
        this.lookups = lookups;
    }

    @GET
    @Operation(summary = "The releases that are held, each with a draft note to its maintainer")
    public Map<String, List<Review>> reviews() {
        return Map.of(
                "reviews",
                assessments.held().entrySet().stream()
                        .map(held -> Review.of(held.getKey(), held.getValue()))
                        .toList());
    }

    private Assessment held(long id) {
        return Optional.ofNullable(assessments.held().get(id))
                .orElseThrow(() -> new NotFoundException("no held release has this id"));
    }

    @GET
    @Path("{id:\\d+}")
    public Review review(@RestPath long id) {
        return Review.of(id, held(id));
    }

    @GET
    @Path("{id:\\d+}/manifest")
    public Manifest manifest(@RestPath long id) {
        return manifests.get(held(id).scans().currentId());
    }

    @POST
    @Path("{id:\\d+}/publish")
    @Operation(summary = "End the hold on a release's alerts")
    public Lookup publish(@RestPath long id) {
        return end(held(id), null);
    }

    @POST
    @Path("{id:\\d+}/dismiss")
    @Operation(summary = "Acknowledge a release's alerts with {\"reason\"}, which becomes public, and end their hold")
    public Lookup dismiss(@RestPath long id, @Nullable String body) {
        return end(held(id), Fields.reason(Fields.body(body, "reason")));
    }

    private Lookup end(Assessment held, @Nullable String dismissal) {
        assessor.endHold(held, dismissal);
        return lookups.find(held.release(), null);
    }

    @GET
    @Path("acknowledgements")
    public Map<String, List<Acknowledgement>> acknowledgements() {
        return Map.of("acknowledgements", acknowledgements.all());
    }

    @POST
    @Path("acknowledgements")
    @ResponseStatus(201)
    @Operation(summary = "Acknowledge {\"package\", \"finding\", \"reason\", \"expires\"}")
    public Acknowledgement acknowledge(@Nullable String body) {
        // A listed one may be sent back as it is. Its scope is worked out again.
        JsonNode json = Fields.body(body, "package", "finding", "reason", "expires", "scope");
        Acknowledgement given = Acknowledgement.from(json);
        Fields.reason(json);

        Instant expires = given.expires();
        if (expires != null && (!expires.isAfter(clock.instant()) || expires.isAfter(LAST_EXPIRY))) {
            throw new BadInputException("expires: a time between now and the end of 9999 is required");
        }
        return assessor.acknowledge(given);
    }

    @DELETE
    @Path("acknowledgements")
    public void withdraw(@RestQuery("package") @Nullable String name, @RestQuery @Nullable String finding) {
        if (!assessor.withdrawAcknowledgement(
                Fields.required("package", name, PackageName::parse),
                Fields.required("finding", finding, Function.identity()))) {
            throw new NotFoundException("this finding is not acknowledged");
        }
    }
}
