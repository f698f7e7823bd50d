package dev.rugwatch.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Strings;
import com.google.common.base.Suppliers;
import dev.rugwatch.ecosystem.PackageManager;
import dev.rugwatch.feed.OsvRecords;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

/** OSV's API, for the scanners that speak it. */
@Path("/v1")
@Produces(MediaType.APPLICATION_JSON)
@Public
public class OsvRoutes {
    private static final int MOST_QUERIES = 1_000;

    private final OsvRecords records;
    private final Supplier<Map<String, byte[]>> archives;

    OsvRoutes(OsvRecords records) {
        this.records = records;
        archives = Suppliers.memoizeWithExpiration(() -> OsvRecords.archives(records.all()), Duration.ofSeconds(5));
    }

    @POST
    @Path("query")
    @Operation(summary = "The open alerts of {\"package\": {\"name\", \"ecosystem\"} or {\"purl\"}, \"version\"}")
    public ObjectNode query(@Nullable String body) {
        return answer(matching(Fields.lenientBody(body)));
    }

    @POST
    @Path("querybatch")
    @Operation(summary = "Their ids, for each of {\"queries\": […]}")
    public ObjectNode queryMany(@Nullable String body) {
        JsonNode queries = Fields.lenientBody(body).path("queries");
        if (!queries.isArray() || queries.size() > MOST_QUERIES) {
            throw new BadInputException("queries: a list of at most " + MOST_QUERIES + " is required");
        }
        ObjectNode answer = Json.object();
        answer.putArray("results")
                .addAll(queries.valueStream()
                        .map(query -> answer(matching(query).stream()
                                .map(record -> record.retain("id", "modified"))
                                .toList()))
                        .toList());
        return answer;
    }

    @GET
    @Path("vulns/{id}")
    @Operation(summary = "One record, even if it is withdrawn")
    public ObjectNode record(@RestPath String id) {
        return records.find(id).orElseThrow(() -> new NotFoundException("no record has this id"));
    }

    @GET
    @Path("osv/{path:.+}")
    @Produces("application/zip")
    @Operation(summary = "All records, as all.zip, npm/all.zip or PyPI/all.zip")
    public byte[] archive(@RestPath String path) {
        return Optional.ofNullable(archives.get().get(path))
                .orElseThrow(() -> new NotFoundException("there is no such archive"));
    }

    /** OSV leaves out an empty list. */
    private static ObjectNode answer(List<ObjectNode> found) {
        return found.isEmpty()
                ? Json.object()
                : Json.object().set("vulns", Json.array().addAll(found));
    }

    /** A scanner asks about all that it finds, so a commit or another ecosystem matches nothing and is no error. */
    private List<ObjectNode> matching(JsonNode query) {
        JsonNode subject = query.path("package");
        String version = Strings.emptyToNull(query.path("version").textValue());
        String purl = subject.path("purl").asText();
        if (!purl.isEmpty()) {
            if (PackageManager.all().stream().noneMatch(manager -> purl.startsWith("pkg:" + manager.label() + "/"))) {
                return List.of();
            }
            PackageRef release = Fields.required("package.purl", purl, PackageRef::parse);
            boolean versioned = !release.version().equals(PackageRef.LATEST);
            if (versioned && version != null) {
                throw new BadInputException("version: the purl has one already");
            }
            return records.open(release.name(), versioned ? release.version() : version);
        }
        if (!query.hasNonNull("commit")
                && !(subject.path("name").isTextual()
                        && subject.path("ecosystem").isTextual())) {
            throw new BadInputException("package: a purl, or a name and an ecosystem, is required");
        }
        String name = subject.path("name").asText();
        return PackageManager.all().stream()
                .filter(manager ->
                        manager.osvName().equals(subject.path("ecosystem").asText())
                                && PackageName.valid(manager, name))
                .flatMap(manager -> records.open(new PackageName(manager, name), version).stream())
                .toList();
    }
}
