package dev.rugwatch.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import dev.rugwatch.ecosystem.VersionScheme;
import dev.rugwatch.feed.Clearance;
import dev.rugwatch.feed.ClearedReleases;
import dev.rugwatch.feed.FeedSettings;
import dev.rugwatch.feed.RenovatePreset;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.Settings;
import dev.rugwatch.store.Watches;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.UriInfo;
import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Cleared releases as a Renovate datasource, and the preset that uses it. */
@Path("/v1")
@Produces(MediaType.APPLICATION_JSON)
@Public
public class RenovateRoutes {
    private final ClearedReleases cleared;
    private final Watches watches;
    private final Optional<String> publicUrl;

    RenovateRoutes(ClearedReleases cleared, Watches watches, Settings settings) {
        this.cleared = cleared;
        this.watches = watches;
        publicUrl = FeedSettings.of(settings).publicUrl();
    }

    @GET
    @Path("releases")
    @Operation(summary = "A package's cleared releases, oldest first")
    public ObjectNode releases(@RestQuery("package") @Nullable String reference, UriInfo address) {
        PackageName name = Fields.required("package", reference, PackageName::parse);
        List<Clearance> releases =
                cleared.of(name).reversed().stream().filter(Clearance::cleared).toList();
        ObjectNode answer = Json.object();
        ArrayNode listed = answer.putArray("releases");
        releases.forEach(release -> listed.addObject()
                .put("version", release.version())
                .put("releaseTimestamp", String.valueOf(release.releasedAt()))
                .put(
                        "changelogUrl",
                        site(address) + "/diff?package="
                                + URLEncoder.encode(name.at(release.version()).toString(), UTF_8)));
        VersionScheme scheme = VersionScheme.of(name);
        Optional.ofNullable(watches.tags(name).get(PackageRef.LATEST))
                .filter(scheme::valid)
                .flatMap(latest -> scheme.inPlaceOf(latest, Lists.transform(releases, Clearance::version)))
                .ifPresent(latest -> answer.putObject("tags").put(PackageRef.LATEST, latest));
        return answer;
    }

    @GET
    @Path("renovate.json")
    @Operation(summary = "A Renovate preset that moves pins in MCP settings to cleared releases")
    public ObjectNode preset(UriInfo address) {
        return RenovatePreset.of(site(address));
    }

    private String site(UriInfo address) {
        return publicUrl.orElse(address.getBaseUri().toString().replaceFirst("/$", ""));
    }
}
