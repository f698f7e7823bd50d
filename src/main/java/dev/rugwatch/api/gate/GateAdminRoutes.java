package dev.rugwatch.api.gate;

import dev.rugwatch.api.AdminToken;
import dev.rugwatch.api.Fields;
import dev.rugwatch.feed.Lookups;
import dev.rugwatch.gate.RequestCounter;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.store.GateRequests;
import dev.rugwatch.store.Trees;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.security.SecurityRequirement;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** What the gates have done, and what they could not. */
@Path("/v1/gate")
@Produces(MediaType.APPLICATION_JSON)
@SecurityRequirement(name = AdminToken.SCHEME)
public class GateAdminRoutes {

    private final Lookups lookups;
    private final GateRequests requests;
    private final RequestCounter counter;
    private final Trees trees;

    GateAdminRoutes(Lookups lookups, GateRequests requests, RequestCounter counter, Trees trees) {
        this.lookups = lookups;
        this.requests = requests;
        this.counter = counter;
        this.trees = trees;
    }

    @GET
    @Path("requests")
    @Operation(summary = "Which clients were offered, served or refused one release, or any of a package")
    public Map<String, List<GateRequests.Count>> requests(@RestQuery("package") @Nullable String reference) {
        PackageRef asked = Fields.required("package", reference, PackageRef::parse);
        counter.save();
        return Map.of(
                "requests",
                requests.of(
                        asked.name(),
                        asked.version().equals(PackageRef.LATEST)
                                ? null
                                : lookups.find(asked, null).subject().version()));
    }

    @GET
    @Path("failures")
    @Operation(summary = "The cleared releases whose archives could not be fetched yet")
    public Map<String, List<Trees.Failure>> failures() {
        return Map.of("failures", trees.failures());
    }
}
