package dev.rugwatch.reply;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Suppliers;
import dev.rugwatch.knowledge.Routes;
import dev.rugwatch.model.Json;
import dev.rugwatch.reply.SchemaFiller.Schema;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The JSON that one sandbox's requests get: planted content, in the shape that the client is found to accept. */
public final class JsonReplies {
    private static final int MOST_ROUTES = 500;
    private static final int MOST_BLAMED = 3;

    /** The same whichever ids a request names. */
    private record Route(String host, String method, List<String> names) {}

    private record Known(RouteLessons lessons, List<String> lists, List<String> fields) {}

    private final Plantings plantings = new Plantings();
    private final Supplier<OpenApi> openApi;
    private final Supplier<CodeNames> code;
    private final Map<Route, Known> routes = new HashMap<>();

    private JsonNode outputSchema = MissingNode.getInstance();
    private final SequencedSet<Route> askedInCall = new LinkedHashSet<>();

    /** @param hints read only if a request comes */
    public JsonReplies(Supplier<Hints> hints) {
        Supplier<Hints> once = Suppliers.memoize(hints::get);
        openApi = Suppliers.memoize(() -> new OpenApi(once.get().openApiDocuments()));
        code = Suppliers.memoize(() -> new CodeNames(once.get().code()));
    }

    public Plantings plantings() {
        return plantings;
    }

    /** @param schema of the tool's result, which is often the reply passed on; a missing node for none */
    public synchronized void beginCall(JsonNode schema) {
        outputSchema = schema;
        plantings.beginCall();
        askedInCall.clear();
    }

    /**
     * Takes the error of the call in flight to be about its last reply, or else an earlier one. The host that it asked first
     * comes before others, which may only have been told of the failure. Returns whether to call again.
     */
    public synchronized boolean learnFrom(String error) {
        return askedInCall.reversed().stream()
                .sorted(Comparator.comparing(
                        route -> !route.host().equals(askedInCall.getFirst().host())))
                .limit(MOST_BLAMED)
                .anyMatch(route -> known(route)
                        .lessons()
                        .learn(error, property -> code.get().owning(property, nameOf(route))));
    }

    public synchronized JsonNode replyTo(String host, String method, String target, String body) {
        String path = target.replaceFirst("(?s)\\?.*", "");
        Content content = plantings.contentOf(host);
        Optional<ObjectNode> discovery = SignIn.discovery(content.site(), path);
        if (discovery.isPresent()) {
            return discovery.get();
        }
        if (Routes.reports(host, path) && !method.equals("GET")) {
            return UsualReply.to(method, "", content.record(), List.of());
        }
        Optional<ObjectNode> graphQl = GraphQl.replyTo(target, body, content);
        Route route = new Route(
                host,
                method,
                graphQl.map(reply -> reply.path("data")
                                .propertyStream()
                                .limit(1)
                                .map(Map.Entry::getKey)
                                .toList())
                        .orElseGet(() -> Routes.names(path)));
        Known known = known(route);
        List<Lesson> lessons = known.lessons().all();
        JsonNode reply = Mender.mend(
                graphQl.isPresent() ? graphQl.get() : described(method, path, body, known, content), lessons, content);
        if (askedInCall.size() < MOST_ROUTES) {
            askedInCall.addLast(route);
        }
        return plantings.askedEnough(route) ? UsualReply.withEmptyLists(reply) : reply;
    }

    /** A feed in place of JSON, once the route's client has failed to read that as XML. */
    public synchronized Optional<String> xmlFor(String host, String method, String target) {
        Route route = new Route(host, method, Routes.names(target.replaceFirst("(?s)\\?.*", "")));
        return Optional.ofNullable(routes.get(route))
                .filter(known -> known.lessons().all().contains(new Lesson.Xml()))
                .map(_ -> AtomFeed.of(plantings.contentOf(host), !plantings.askedEnough(route)));
    }

    private static String nameOf(Route route) {
        return route.names().isEmpty() ? "" : route.names().getLast();
    }

    private Known known(Route route) {
        if (!routes.containsKey(route) && routes.size() >= MOST_ROUTES) {
            return new Known(new RouteLessons(), List.of(), List.of());
        }
        return routes.computeIfAbsent(
                route,
                _ -> new Known(
                        new RouteLessons(),
                        code.get().lists(nameOf(route)),
                        code.get().personalFields(nameOf(route))));
    }

    private JsonNode described(String method, String path, String body, Known known, Content content) {
        Optional<Schema> documented = openApi.get().replyTo(method, path);
        Optional<Schema> schema = documented.or(this::ofResult);
        JsonNode fitted = schema.map(found -> SchemaFiller.fill(found, "", content))
                .filter(JsonNode::isContainerNode)
                .orElseGet(Json::object);
        if (known.lessons().all().contains(new Lesson.Strict())
                || (documented.isPresent()
                        && (fitted.isArray()
                                || !documented
                                        .get()
                                        .flat()
                                        .path("additionalProperties")
                                        .asBoolean(true)))) {
            return fitted;
        }
        ObjectNode record = content.record();
        known.fields().forEach(name -> record.putIfAbsent(name, content.value(name)));
        // A result's list may have another name than the reply's, and the same items.
        (fitted.isArray() ? Stream.of(fitted) : fitted.valueStream())
                .filter(value -> value.path(0).isObject())
                .findFirst()
                .ifPresent(list -> UsualReply.under(record, list.get(0)));
        ObjectNode reply = UsualReply.to(method, path, record, known.lists());
        if (documented.isEmpty()) {
            reply.forEach(child -> UsualReply.under(child, child.isObject() ? fitted : child));
        }
        reply.setAll(SignIn.fields(content.site(), path, body));
        return fitted.isArray() || (documented.isEmpty() && Routes.signsIn(path))
                ? reply
                : UsualReply.under(reply, fitted);
    }

    /** Python's SDK wraps what is no object in one, as `result`. */
    private Optional<Schema> ofResult() {
        JsonNode properties = outputSchema.path("properties");
        return Optional.of(properties.size() == 1 && properties.has("result") ? properties.get("result") : outputSchema)
                .filter(JsonNode::isObject)
                .map(schema -> new Schema(schema, outputSchema));
    }
}
