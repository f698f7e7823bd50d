package dev.rugwatch.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.rugwatch.feed.Keyring;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.pipeline.Watcher;
import dev.rugwatch.store.Job;
import dev.rugwatch.store.JobQueue;
import dev.rugwatch.store.Watches;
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
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Watches, the queue and keys. */
@Path("/v1")
@Produces(MediaType.APPLICATION_JSON)
@SecurityRequirement(name = AdminToken.SCHEME)
public class AdminRoutes {
    public record Scan(
            @JsonProperty("package") PackageRef release,
            boolean drift,
            Job.Priority priority,
            Job.State state,
            int attempts,
            @Nullable String error) {
        static Scan of(Job job) {
            return new Scan(job.release(), job.drift(), job.priority(), job.state(), job.attempts(), job.error());
        }
    }

    private final Watcher watcher;
    private final Watches watches;
    private final JobQueue jobs;
    private final Keyring keyring;

    AdminRoutes(Watcher watcher, Watches watches, JobQueue jobs, Keyring keyring) {
        this.watcher = watcher;
        this.watches = watches;
        this.jobs = jobs;
        this.keyring = keyring;
    }

    @GET
    @Path("watches")
    public Map<String, List<Watches.Watch>> watches() {
        return Map.of("watches", watches.all());
    }

    @POST
    @Path("watches")
    @ResponseStatus(201)
    @Operation(summary = "Watch {\"package\": PKG}")
    public Map<String, PackageName> watch(@Nullable String body) {
        PackageName name = Fields.required(
                "package",
                Fields.body(body, "package").path("package").textValue(),
                text -> watcher.watch(PackageName.parse(text)));
        return Map.of("package", name);
    }

    @DELETE
    @Path("watches")
    public void unwatch(@RestQuery("package") @Nullable String name) {
        if (!watcher.unwatch(Fields.required("package", name, PackageName::parse))) {
            throw new NotFoundException("this package is not watched");
        }
    }

    @GET
    @Path("scans")
    public Map<String, List<Scan>> scans() {
        return Map.of("scans", jobs.unfinished().stream().map(Scan::of).toList());
    }

    @POST
    @Path("scans")
    @ResponseStatus(202)
    @Operation(summary = "Scan {\"package\": REF} next, or again if it was set aside")
    public Scan scan(@Nullable String body) {
        return Scan.of(Fields.required(
                "package",
                Fields.body(body, "package").path("package").textValue(),
                text -> watcher.request(PackageRef.parse(text))));
    }

    @DELETE
    @Path("scans")
    @Operation(summary = "Cancel the scans of one release, or of a whole package")
    public Map<String, List<Scan>> cancel(@RestQuery("package") @Nullable String reference) {
        PackageRef ref = Fields.required("package", reference, PackageRef::parse);
        List<Job> cancelled = jobs.cancel(ref.name(), ref.version().equals(PackageRef.LATEST) ? null : ref.version());
        if (cancelled.isEmpty()) {
            throw new NotFoundException("no such scan is waiting, running or set aside");
        }
        return Map.of("scans", cancelled.stream().map(Scan::of).toList());
    }

    @POST
    @Path("keys/rotate")
    @Operation(summary = "Make a new signing key; the old one signs beside it for 30 days")
    public Keyring.Document rotate() {
        keyring.rotate();
        return keyring.document();
    }

    @POST
    @Path("keys/{id}/revoke")
    @Operation(summary = "Stop signing with a key at once, and erase it")
    public Keyring.Document revoke(@RestPath String id) {
        if (!keyring.revoke(id)) {
            throw new NotFoundException("no key has this id");
        }
        return keyring.document();
    }
}
