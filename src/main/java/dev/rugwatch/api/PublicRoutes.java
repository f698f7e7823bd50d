package dev.rugwatch.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.feed.JsonFeed;
import dev.rugwatch.feed.Lookup;
import dev.rugwatch.feed.Lookups;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.Level;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.store.Manifests;
import dev.rugwatch.store.Publications;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.UriInfo;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The feed, the lookup and manifests. */
@Path("/v1")
@Produces(MediaType.APPLICATION_JSON)
public class PublicRoutes {
    private static final int PAGE = 100;
    private static final int MOST_LOOKUPS = 200;

    private final Publications publications;
    private final Lookups lookups;
    private final Manifests manifests;

    PublicRoutes(Publications publications, Lookups lookups, Manifests manifests) {
        this.publications = publications;
        this.lookups = lookups;
        this.manifests = manifests;
    }

    @GET
    @Path("feed.json")
    @Produces({JsonFeed.MEDIA_TYPE, MediaType.APPLICATION_JSON})
    public JsonNode feed(
            @RestQuery @Nullable String after,
            @RestQuery @Nullable String before,
            @RestQuery("package") @Nullable String name,
            @RestQuery @Nullable String min,
            UriInfo request) {
        Optional<Long> since = Fields.optional("after", after, PublicRoutes::cursor);
        List<Publications.Item> found = publications.page(new Publications.Range(
                since.orElse(0L),
                Fields.optional("before", before, PublicRoutes::cursor).orElse(Long.MAX_VALUE),
                since.isPresent(),
                Fields.optional("package", name, PackageName::parse).orElse(null),
                Fields.optional("min", min, Level::parse).orElse(null),
                PAGE + 1));
        List<Publications.Item> page = found.subList(0, Math.min(PAGE, found.size()));
        URI next = found.size() <= PAGE
                ? null
                : request.getRequestUriBuilder()
                        .replaceQueryParam(
                                since.isPresent() ? "after" : "before",
                                page.getLast().cursor())
                        .build();
        return JsonFeed.render(page, request.getAbsolutePath(), next);
    }

    private static long cursor(String text) {
        if (!text.matches("\\d{1,18}")) {
            throw new BadInputException("'" + text + "' is not a cursor from this feed");
        }
        return Long.parseLong(text);
    }

    @GET
    @Path("lookup")
    public Lookup lookup(@RestQuery("package") @Nullable String reference, @RestQuery @Nullable String from) {
        PackageRef ref = Fields.required("package", reference, PackageRef::parse);
        return lookups.find(
                ref,
                Fields.optional("from", from, ref.name()::at)
                        .map(PackageRef::version)
                        .orElse(null));
    }

    @POST
    @Path("lookup")
    public Map<String, Object> lookupMany(@Nullable String body) {
        JsonNode packages = Fields.body(body).path("packages");
        if (!packages.isArray() || packages.size() > MOST_LOOKUPS) {
            throw new BadInputException("packages: a list of at most " + MOST_LOOKUPS + " references is required");
        }
        List<PackageRef> refs = IntStream.range(0, packages.size())
                .mapToObj(index -> Fields.required(
                        "packages[" + index + "]", packages.get(index).textValue(), PackageRef::parse))
                .toList();
        return Map.of(
                "schemaVersion",
                1,
                "results",
                refs.stream().map(ref -> lookups.find(ref, null)).toList());
    }

    @GET
    @Path("manifests/{id}")
    public byte[] manifest(@RestPath String id) {
        return Optional.of(id)
                .filter(text -> text.matches("[0-9a-f]{64}"))
                .flatMap(manifests::document)
                .orElseThrow(() -> new NotFoundException("no manifest has this id"))
                .getBytes(UTF_8);
    }
}
