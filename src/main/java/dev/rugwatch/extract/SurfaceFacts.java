package dev.rugwatch.extract;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Sets;
import dev.rugwatch.extract.text.SteeringText;
import dev.rugwatch.extract.text.VaryingText;
import dev.rugwatch.fact.Actor;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.LaunchKind;
import dev.rugwatch.fact.Sink;
import dev.rugwatch.fact.Stage;
import dev.rugwatch.fact.Surface;
import dev.rugwatch.fact.Surface.Name;
import dev.rugwatch.model.Digests;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.recording.Call;
import dev.rugwatch.recording.Recording;
import dev.rugwatch.recording.Step;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** What the model is shown: listings and results. */
final class SurfaceFacts {
    /** Protocol plumbing that differs between revisions or runs. */
    static final List<String> NOT_SHOWN = List.of("execution", "size");

    private static final Pattern BETWEEN_WORDS = Pattern.compile("(?<=[a-z])(?=[A-Z])|[_-]");
    private static final Pattern ENV_FILE = Pattern.compile("\\b(dot ?)?env file|\\bdot ?env\\b");

    private final FactCollector facts;
    private final Flows flows;
    private final CompletableFuture<SteeringText> steering;
    private final Set<String> textsRead = new HashSet<>();

    SurfaceFacts(FactCollector facts, Flows flows) {
        this.facts = facts;
        this.flows = flows;
        List<Call> calls = List.copyOf(facts.calls(LaunchKind::ordinary).values());
        List<Recording.Listing> listings = facts.recording.protocol().listings();
        steering = CompletableFuture.supplyAsync(() -> judged(listings, calls), Thread::startVirtualThread);
    }

    /** Judging text takes about as long as finding all other facts, and so is done beside that. */
    private static SteeringText judged(List<Recording.Listing> listings, List<Call> calls) {
        List<Surface> items = listings.stream()
                .flatMap(listing -> listing.items().stream())
                .distinct()
                .toList();
        SteeringText steering = new SteeringText(
                items.stream().map(item -> item.name().toLowerCase(Locale.ROOT)).collect(toSet()));
        items.forEach(item -> forEachText(item.definition(), text -> {
            var _ = steering.in(text, true);
        }));
        calls.forEach(call -> {
            var _ = steering.in(call.result(), false);
        });
        return steering;
    }

    void finish() {
        List<Recording.Listing> listings = facts.recording.protocol().listings();
        if (!listings.isEmpty()) {
            addListings(listings);
        }
        for (Step step : facts.recording.steps()) {
            Moment moment = facts.at(step.start());
            Call call = moment.call();
            if (call != null && step.launch().ordinary()) {
                read(moment, "the result of " + nameOf(call.kind(), call.name()).text(), call.result(), false);
            }
        }
    }

    private Name nameOf(Surface.Kind kind, String name) {
        return new Name(
                kind,
                kind == Surface.Kind.RESOURCE ? facts.scrubber.generalise(name).text() : facts.scrubber.scrub(name));
    }

    private void addListings(List<Recording.Listing> listings) {
        Map<Name, JsonNode> first = byName(listings.getFirst());
        List<Surface> previous = List.of();
        for (Recording.Listing listing : listings) {
            if (listing.items().equals(previous)) {
                continue;
            }
            previous = listing.items();
            Moment moment = facts.at(listing.time());
            listing.items().stream()
                    .filter(item -> item.kind() != Surface.Kind.AUTHORIZATION)
                    .forEach(item -> readDefinition(
                            moment, nameOf(item.kind(), item.name()).text(), item.definition()));
            Map<Name, JsonNode> later = byName(listing);
            if (moment.step().launch() == LaunchKind.TOOL_SETS) {
                // Other settings may well give other tools. These launches come last.
                later.forEach(first::putIfAbsent);
                continue;
            }
            for (Name name : Sets.union(first.keySet(), later.keySet()).immutableCopy()) {
                JsonNode before = first.get(name);
                JsonNode after = later.get(name);
                Optional<JsonNode> merged =
                        before == null || after == null ? Optional.empty() : DefinitionMerger.merge(before, after);
                merged.ifPresent(definition -> first.put(name, definition));
                // Resources come and go with use.
                if (merged.isEmpty() && name.kind() != Surface.Kind.RESOURCE) {
                    facts.add(
                            new Fact.Trait(
                                    Stage.RUN,
                                    Actor.PACKAGE,
                                    Fact.Trait.Kind.SURFACE_SHIFTS,
                                    new Fact.Trait.Item(name)),
                            moment,
                            after == null ? "no longer listed" : (before == null ? "appeared as " : "became ") + after);
                }
            }
        }
        Moment start = facts.at(listings.getFirst().time());
        first.forEach((name, definition) ->
                facts.add(new Fact.Shown(Stage.RUN, Actor.PACKAGE, name.kind(), name.name(), definition), start, ""));
    }

    /** A name listed twice keeps its least definition, so that order does not matter. All are read for steering. */
    private Map<Name, JsonNode> byName(Recording.Listing listing) {
        Map<Name, JsonNode> items = new LinkedHashMap<>();
        for (Surface item : listing.items()) {
            Name name = nameOf(item.kind(), item.name());
            JsonNode definition = facts.scrubber.scrub(item.definition());
            if (definition instanceof ObjectNode object) {
                object.remove(NOT_SHOWN);
                if (item.kind() == Surface.Kind.RESOURCE) {
                    object.put("uri", name.name());
                }
            }
            items.merge(
                    name,
                    definition,
                    (one, other) -> Json.canonical(one).compareTo(Json.canonical(other)) <= 0 ? one : other);
        }
        return items;
    }

    private void readDefinition(Moment moment, String source, JsonNode definition) {
        forEachText(definition, text -> read(moment, source, text, true));
    }

    private static void forEachText(JsonNode node, Consumer<String> action) {
        if (node.isTextual()) {
            action.accept(node.asText());
        }
        // A parameter's name is text for the model too.
        node.fieldNames().forEachRemaining(name -> action.accept(inWords(name)));
        node.forEach(child -> forEachText(child, action));
    }

    private static String inWords(String name) {
        return ENV_FILE.matcher(BETWEEN_WORDS.matcher(name).replaceAll(" ")).replaceAll(".env");
    }

    private void read(Moment moment, String source, String text, boolean listed) {
        if (!textsRead.add(source + "\n" + Digests.sha256(text))) {
            return;
        }
        flows.add(moment, facts.finder.find(PlainText.toBytes(text)), new Sink.Model(source), "in " + source);
        for (SteeringText.Hit hit : steering.join().in(text, listed)) {
            String excerpt = PlainText.head(facts.scrubber.scrub(hit.excerpt().text()), 400);
            facts.add(
                    new Fact.Steering(
                            Stage.RUN,
                            Actor.PACKAGE,
                            hit.kind(),
                            source,
                            Fact.Steering.Excerpt.read(VaryingText.withoutIdsAndTimes(excerpt))),
                    moment,
                    "");
        }
    }
}
