package dev.rugwatch.api;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.feed.Lookup;
import dev.rugwatch.feed.Lookups;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.pipeline.Watcher;
import dev.rugwatch.store.JobQueue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The pre-install lookup. */
@Path("/v1/lookup")
@Produces(MediaType.APPLICATION_JSON)
@Public
public class LookupRoutes {
    private static final int MOST_LOOKUPS = 200;

    public record Results(int schemaVersion, List<Lookup> results) {}

    private final Lookups lookups;
    private final Watcher watcher;
    private final JobQueue jobs;

    LookupRoutes(Lookups lookups, Watcher watcher, JobQueue jobs) {
        this.lookups = lookups;
        this.watcher = watcher;
        this.jobs = jobs;
    }

    @GET
    @Operation(summary = "What is known about one release")
    public Lookup lookup(@RestQuery("package") @Nullable String reference, @RestQuery @Nullable String from) {
        PackageRef ref = Fields.required("package", reference, PackageRef::parse);
        return find(
                ref,
                Fields.optional("from", from, ref.name()::at)
                        .map(PackageRef::version)
                        .orElse(null));
    }

    @POST
    @Operation(summary = "The same for each of {\"packages\": [REF, …]}")
    public Results lookupMany(@Nullable String body) {
        JsonNode packages = Fields.lenientBody(body).path("packages");
        if (!packages.isArray() || packages.size() > MOST_LOOKUPS) {
            throw new BadInputException("packages: a list of at most " + MOST_LOOKUPS + " references is required");
        }
        return new Results(
                Lookup.SCHEMA_VERSION,
                Fields.each("packages", packages, PackageRef::parse).stream()
                        .map(ref -> find(ref, null))
                        .toList());
    }

    private Lookup find(PackageRef ref, @Nullable String from) {
        Lookup lookup = lookups.find(ref, from);
        if (lookup.status() == Lookup.Status.QUEUED) {
            watcher.hurryForPublic(lookup.subject());
        }
        return lookup.status() == Lookup.Status.UNKNOWN
                        && jobs.find(lookup.subject()).isEmpty()
                ? watcher.requestForPublic(ref)
                        .map(queued -> lookups.find(queued, from))
                        .orElse(lookup)
                : lookup;
    }
}
