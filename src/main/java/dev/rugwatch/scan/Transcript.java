package dev.rugwatch.scan;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.rugwatch.fact.Surface;
import dev.rugwatch.mcp.WireJson;
import dev.rugwatch.mcp.router.Routers;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.recording.Call;
import dev.rugwatch.recording.HostileArgument;
import dev.rugwatch.recording.Recording;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the server said over all launches of a scan. */
final class Transcript {
    private static final long MOST_CHARACTERS = 32L << 20;
    private static final int KEPT_PAST_THE_CAP = 2_000;

    final List<Integer> servers = new ArrayList<>();
    final List<String> tries = new ArrayList<>();
    final Map<String, String> unusable = new TreeMap<>();
    final Routers routers = new Routers();

    /** For each tool that used TLS, the first arguments with which it did. */
    final Map<Surface, Call.Arguments> encrypting = new LinkedHashMap<>();

    /** Tools that have hung once get less time from then on. */
    final Set<String> hanging = new HashSet<>();

    @Nullable
    String revision;

    @Nullable
    String failure;

    String banner = "";
    String stderr = "";

    private final Consumer<String> gaps;
    private final List<Recording.Listing> listings = new ArrayList<>();
    private final List<Call> calls = new ArrayList<>();
    private final Map<String, String> distinctResults = new HashMap<>();
    private long characters;

    Transcript(Consumer<String> gaps) {
        this.gaps = gaps;
    }

    void add(List<Surface> items) {
        Optional<List<Surface>> same = listings.stream()
                .map(Recording.Listing::items)
                .filter(items::equals)
                .findFirst();
        if (same.isPresent()
                || fits(items.stream()
                        .mapToLong(item -> WireJson.weight(item.definition()))
                        .sum())
                || listings.isEmpty()) {
            listings.add(new Recording.Listing(System.nanoTime(), same.orElse(items)));
        }
    }

    /** All that has been listed so far, by name. */
    Set<Surface.Name> listed() {
        return listings.stream()
                .flatMap(listing -> listing.items().stream())
                .map(item -> new Surface.Name(item.kind(), item.name()))
                .collect(toSet());
    }

    private boolean fits(long weight) {
        characters += weight;
        if (characters > MOST_CHARACTERS) {
            gaps.accept("listings and results were cut off after " + (MOST_CHARACTERS >> 20) + " MiB");
        }
        return characters <= MOST_CHARACTERS;
    }

    void gap(String what) {
        gaps.accept(what);
    }

    /** For each tool, what its failed calls said; empty text if none failed. */
    Collection<String> errors() {
        return calls.stream()
                .filter(call -> call.kind() == Surface.Kind.TOOL)
                .collect(toMap(
                        Call::name,
                        call -> call.succeeded() ? "" : PlainText.head(call.result(), 2_000),
                        (one, other) -> PlainText.head(one + "\n" + other, 4_000)))
                .values();
    }

    /** Whether a call's arguments named a file, or gave the hostile value that is in its name. */
    boolean askedFor(String path) {
        return calls.stream()
                .anyMatch(call -> call.arguments().paths().keySet().stream()
                                .anyMatch(named -> Call.Arguments.sameButForType(path, named))
                        || (path.contains(HostileArgument.MARKER)
                                && call.arguments().json().toString().contains(HostileArgument.MARKER)));
    }

    int nextCall() {
        return calls.size();
    }

    void add(Call call) {
        String result = distinctResults.get(call.result());
        if (result == null) {
            result = fits(call.result().length()) ? call.result() : PlainText.head(call.result(), KEPT_PAST_THE_CAP);
            distinctResults.put(result, result);
        }
        calls.add(new Call(call.kind(), call.name(), call.arguments(), call.outcome(), result));
    }

    Recording.Protocol protocol() {
        return new Recording.Protocol(revision, servers, listings, calls, unusable, tries, banner, stderr, failure);
    }
}
