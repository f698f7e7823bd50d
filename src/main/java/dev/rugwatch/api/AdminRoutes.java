package dev.rugwatch.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.rugwatch.model.Acknowledgement;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.pipeline.Watcher;
import dev.rugwatch.store.Acknowledgements;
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
import java.util.function.Function;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** What only the operator may do; {@link AdminToken} guards every route here. */
@Path("/v1")
@Produces(MediaType.APPLICATION_JSON)
public class AdminRoutes {
    public record Scan(
            @JsonProperty("package") PackageRef release,
            Job.State state,
            int attempts,
            @Nullable String error) {
        static Scan of(Job job) {
            return new Scan(job.release(), job.state(), job.attempts(), job.error());
        }
    }

    private final Watcher watcher;
    private final Watches watches;
    private final JobQueue jobs;
    private final Acknowledgements acknowledgements;

    AdminRoutes(Watcher watcher, Watches watches, JobQueue jobs, Acknowledgements acknowledgements) {
        this.watcher = watcher;
        this.watches = watches;
        this.jobs = jobs;
        this.acknowledgements = acknowledgements;
    }

    @GET
    @Path("watches")
    public Map<String, List<Watches.Watch>> watches() {
        return Map.of("watches", watches.all());
    }

    @POST
    @Path("watches")
    @ResponseStatus(201)
    public Map<String, PackageName> watch(@Nullable String body) {
        PackageName name =
                Fields.required("package", Fields.body(body).path("package").textValue(), PackageName::parse);
        watcher.watch(name);
        return Map.of("package", name);
    }

    @DELETE
    @Path("watches")
    public void unwatch(@RestQuery("package") @Nullable String name) {
        if (!watches.remove(Fields.required("package", name, PackageName::parse))) {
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
    public Scan scan(@Nullable String body) {
        return Scan.of(watcher.request(
                Fields.required("package", Fields.body(body).path("package").textValue(), PackageRef::parse)));
    }

    @GET
    @Path("reviews/acknowledgements")
    public Map<String, List<Acknowledgement>> acknowledgements() {
        return Map.of("acknowledgements", acknowledgements.all());
    }

    @POST
    @Path("reviews/acknowledgements")
    @ResponseStatus(201)
    public Acknowledgement acknowledge(@Nullable String body) {
        Acknowledgement acknowledgement = Acknowledgement.from(Fields.body(body));
        acknowledgements.put(acknowledgement);
        return acknowledgement;
    }

    @DELETE
    @Path("reviews/acknowledgements")
    public void withdraw(@RestQuery("package") @Nullable String name, @RestQuery @Nullable String finding) {
        if (!acknowledgements.remove(
                Fields.required("package", name, PackageName::parse),
                Fields.required("finding", finding, Function.identity()))) {
            throw new NotFoundException("this finding is not acknowledged");
        }
    }
}
