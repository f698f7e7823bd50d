package dev.rugwatch.api;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.feed.Sender;
import dev.rugwatch.feed.Targets;
import dev.rugwatch.feed.WebhookHeaders;
import dev.rugwatch.finding.Level;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.Labelled;
import dev.rugwatch.model.PackagePattern;
import dev.rugwatch.model.Settings;
import dev.rugwatch.pipeline.AlertDelivery;
import dev.rugwatch.store.Outbox;
import dev.rugwatch.store.Subscription;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.security.SecurityRequirement;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

/** Where alerts go, and how their delivery went. */
@Path("/v1/subscriptions")
@Produces(MediaType.APPLICATION_JSON)
@SecurityRequirement(name = AdminToken.SCHEME)
public class SubscriptionRoutes {
    private static final int MOST_PATTERNS = 500;

    /** The secret is shown this once. */
    public record Created(String id, String secret) {}

    /**
     * @param url for Slack only the origin, since the rest is its credential
     * @param headers their names alone
     */
    public record Listed(
            String id,
            String url,
            Subscription.Kind kind,
            List<PackagePattern> packages,
            Level min,
            List<String> headers,
            boolean disabled,
            boolean reminders) {
        static Listed of(Subscription it) {
            String url = (it.kind() == Subscription.Kind.SLACK ? it.url().resolve("/") : it.url()).toString();
            return new Listed(
                    it.id(),
                    url,
                    it.kind(),
                    it.packages(),
                    it.min(),
                    it.headers().keySet().stream().sorted().toList(),
                    it.disabled(),
                    it.reminders());
        }
    }

    private final Outbox outbox;
    private final AlertDelivery courier;
    private final Targets targets;

    SubscriptionRoutes(Outbox outbox, AlertDelivery courier, Settings settings) {
        this.outbox = outbox;
        this.courier = courier;
        targets = Targets.of(settings);
    }

    @GET
    public Map<String, List<Listed>> list() {
        return Map.of(
                "subscriptions", outbox.subscriptions().stream().map(Listed::of).toList());
    }

    @POST
    @ResponseStatus(201)
    @Operation(
            summary =
                    "Subscribe {\"url\", \"kind\": webhook or slack, \"packages\": [PATTERN, …], \"min\", \"headers\", \"reminders\"}")
    public Created subscribe(@Nullable String body) {
        JsonNode json = Fields.body(body, "url", "kind", "packages", "min", "headers", "reminders");
        if (json.hasNonNull("reminders") && !json.get("reminders").isBoolean()) {
            throw new BadInputException("reminders: true or false is required");
        }
        JsonNode packages =
                json.path("packages").isTextual() ? Json.array().add(json.get("packages")) : json.path("packages");
        if (!(packages.isArray() || packages.isMissingNode() || packages.isNull()) || packages.size() > MOST_PATTERNS) {
            throw new BadInputException("packages: a list of at most " + MOST_PATTERNS + " patterns is required");
        }
        Subscription subscription = new Subscription(
                "sub_" + UUID.randomUUID().toString().replace("-", ""),
                Fields.required("url", json.path("url").textValue(), targets::parse),
                Labelled.parse(
                        Subscription.Kind.class, "kind", json.path("kind").asText("webhook")),
                packages.isEmpty()
                        ? List.of(PackagePattern.ALL)
                        : Fields.each("packages", packages, PackagePattern::parse),
                Fields.required("min", json.path("min").asText("review"), Level::parse),
                Sender.newSecret(),
                WebhookHeaders.parse(json.path("headers")),
                false,
                json.path("reminders").asBoolean());
        outbox.subscribe(subscription);
        return new Created(subscription.id(), subscription.secret());
    }

    private Subscription find(String id) {
        return outbox.subscriptions().stream()
                .filter(subscription -> subscription.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new NotFoundException("no subscription has this id"));
    }

    @DELETE
    @Path("{id}")
    public void unsubscribe(@RestPath String id) {
        outbox.unsubscribe(find(id).id());
    }

    @GET
    @Path("{id}/deliveries")
    @Operation(summary = "The newest deliveries, each with its attempts")
    public Map<String, List<Outbox.Delivery>> deliveries(@RestPath String id) {
        return Map.of("deliveries", outbox.log(find(id)));
    }

    @POST
    @Path("{id}/test")
    @Operation(summary = "Send a test message now")
    public Outbox.Delivery test(@RestPath String id) {
        return courier.test(find(id));
    }

    @POST
    @Path("{id}/retry")
    @Operation(summary = "Enable it again, and send all that it has not received")
    public void retry(@RestPath String id) {
        outbox.retry(find(id));
    }
}
