package dev.rugwatch.api.gate;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.api.AdminToken;
import dev.rugwatch.api.Fields;
import dev.rugwatch.feed.Lookups;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.store.Blocks;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.security.SecurityRequirement;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Releases that the operator keeps out of the gate. */
@Path("/v1/reviews/blocks")
@Produces(MediaType.APPLICATION_JSON)
@SecurityRequirement(name = AdminToken.SCHEME)
public class BlockRoutes {
    private final Blocks blocks;
    private final Lookups lookups;

    private final InstantSource clock;

    BlockRoutes(Blocks blocks, Lookups lookups, InstantSource clock) {
        this.blocks = blocks;
        this.lookups = lookups;

        this.clock = clock;
    }

    @GET
    public Map<String, List<Blocks.Block>> blocks() {
        return Map.of("blocks", blocks.all());
    }

    @POST
    @ResponseStatus(201)
    @Operation(summary = "Keep {\"package\": REF, \"reason\"} out of the gate, whatever its verdict")
    public Blocks.Block block(@Nullable String body) {
        JsonNode json = Fields.body(body, "package", "reason");
        Blocks.Block block = new Blocks.Block(
                release(json.path("package").textValue()),
                Fields.reason(json),
                clock.instant().truncatedTo(ChronoUnit.SECONDS));
        blocks.put(block);
        return block;
    }

    @DELETE
    public void unblock(@RestQuery("package") @Nullable String reference) {
        if (!blocks.remove(release(reference))) {
            throw new NotFoundException("this release is not blocked");
        }
    }

    private PackageRef release(@Nullable String reference) {
        return lookups.find(Fields.required("package", reference, Lookups::exact), null)
                .subject();
    }
}
