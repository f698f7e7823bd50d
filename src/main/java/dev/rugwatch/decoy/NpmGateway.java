package dev.rugwatch.decoy;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.model.Ecosystem;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.registry.Integrity;
import dev.rugwatch.registry.LikelyDependencies;
import dev.rugwatch.registry.NpmRegistry;
import dev.rugwatch.registry.Packument;
import dev.rugwatch.registry.Release;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;

/** The gateway for npm. It takes only a package name and a version from a request. */
public final class NpmGateway extends RegistryGateway {
    private static final int MOST_PACKAGES = 5_000;
    private static final Pattern TARGET = Pattern.compile("/((?:@[^/]+/)?[^/]+)(?:/-/([^/]+)\\.tgz|/([^/]+))?");

    private static final Duration MOST_SPENT_READING_AHEAD = Duration.ofSeconds(20);
    private static final int ARCHIVES_AT_ONCE = 12;

    /** @param archive has been checked against `integrity` */
    public record Fetched(PackageRef ref, ObjectNode document, Integrity integrity, Path archive) {}

    private final CompletableFuture<List<Fetched>> likely = new CompletableFuture<>();
    private final NpmRegistry registry;

    private final @Nullable Release subject;
    private final Map<PackageName, Packument> indexes = new ConcurrentHashMap<>();
    private final Map<PackageRef, Path> archives = new ConcurrentHashMap<>();

    /**
     * @param host the name that it answers to inside the sandbox
     * @param subject the release under scan, served whether or not a registry has it
     */
    public NpmGateway(NpmRegistry registry, String host, @Nullable Release subject) {
        super(host);
        this.registry = registry;

        this.subject = subject;
    }

    @Override
    public void readAhead() {
        Thread.startVirtualThread(() -> {
            try {
                likely.complete(subject == null ? List.of() : fetchLikely(subject));
            } catch (RuntimeException e) {
                // If npm needs what failed, it will ask, and that failure counts.
            } finally {
                likely.complete(List.of());
            }
        });
    }

    private List<Fetched> fetchLikely(Release release) {
        return LikelyDependencies.of(release, name -> sealed() ? Optional.empty() : index(name)).stream()
                .gather(Gatherers.mapConcurrent(
                        ARCHIVES_AT_ONCE,
                        guess -> Integrity.ofDist(guess.document().path("dist"))
                                .flatMap(integrity -> archive(guess.ref(), guess.document())
                                        .map(archive ->
                                                new Fetched(guess.ref(), guess.document(), integrity, archive)))))
                .flatMap(Optional::stream)
                .toList();
    }

    /** What {@link #readAhead} has fetched; nothing if it failed or takes too long. */
    public List<Fetched> likelyDependencies() {
        countUnanswered(1);
        try {
            return likely.get(MOST_SPENT_READING_AHEAD.toSeconds(), TimeUnit.SECONDS);
        } catch (ExecutionException | TimeoutException e) {
            return List.of();
        } catch (InterruptedException e) {
            throw RugwatchException.interrupted();
        } finally {
            countUnanswered(-1);
        }
    }

    @Override
    Optional<Reply> get(String path, boolean encrypted) {
        Matcher parts = TARGET.matcher(path.replaceAll("(?i)%2f", "/").replace("%40", "@"));
        if (!parts.matches() || !PackageName.valid(Ecosystem.NPM, parts.group(1))) {
            return Optional.empty();
        }
        return index(PackageName.npm(parts.group(1))).flatMap(index -> {
            if (parts.group(2) != null) {
                return archive(index, parts.group(2));
            }
            Optional<ObjectNode> json = parts.group(3) == null
                    ? Optional.of(render(index, encrypted))
                    : index.resolve(parts.group(3)).map(version -> render(index, version, encrypted));
            return json.map(document -> Reply.text(200, Reply.JSON, document.toString()));
        });
    }

    private Optional<Packument> index(PackageName name) {
        if (!sealed() && !indexes.containsKey(name) && indexes.size() < MOST_PACKAGES) {
            (subject != null && subject.ref().name().equals(name)
                            ? Optional.of(indexOfSubject(subject))
                            : registry.findPackument(name))
                    .ifPresent(found -> indexes.putIfAbsent(name, found));
        }
        return Optional.ofNullable(indexes.get(name));
    }

    /** The subject is `latest` and has no date, so update checks agree on both sides and no cut-off hides it. */
    private Packument indexOfSubject(Release release) {
        PackageRef ref = release.ref();
        Optional<Packument> published =
                release.origin().path() == null ? registry.findPackument(ref.name()) : Optional.empty();
        Map<String, ObjectNode> versions =
                new HashMap<>(published.map(Packument::versions).orElse(Map.of()));
        Map<String, Instant> times =
                new HashMap<>(published.map(Packument::times).orElse(Map.of()));
        ObjectNode document = release.document().deepCopy();
        document.putObject("dist").put("integrity", release.integrity().toString());
        versions.put(ref.version(), document);
        times.remove(ref.version());
        archives.put(ref, release.archive());
        return new Packument(ref.name(), Map.of(PackageRef.LATEST, ref.version()), versions, times, 0);
    }

    private Optional<Reply> archive(Packument index, String file) {
        String prefix = index.name().unscoped() + "-";
        ObjectNode document = file.startsWith(prefix) ? index.versions().get(file.substring(prefix.length())) : null;
        if (document == null) {
            return Optional.empty();
        }
        return archive(index.name().at(file.substring(prefix.length())), document)
                .map(Reply::file);
    }

    private Optional<Path> archive(PackageRef ref, ObjectNode document) {
        if (!sealed() && !archives.containsKey(ref)) {
            registry.archive(document).ifPresent(path -> archives.put(ref, path));
        }
        return Optional.ofNullable(archives.get(ref));
    }

    private ObjectNode render(Packument index, boolean encrypted) {
        ObjectNode json = Json.object().put("name", index.name().name());
        index.tags().forEach(json.putObject("dist-tags")::put);
        ObjectNode versions = json.putObject("versions");
        index.versions().keySet().forEach(version -> versions.set(version, render(index, version, encrypted)));
        ObjectNode times = json.putObject("time");
        index.times().forEach((version, time) -> times.put(version, time.toString()));
        return json;
    }

    /** The real registry's address and its users' names stay outside. */
    private ObjectNode render(Packument index, String version, boolean encrypted) {
        ObjectNode original = requireNonNull(index.versions().get(version));
        ObjectNode json = Json.object().setAll(original);
        json.remove("_npmUser");
        ObjectNode dist = json.putObject("dist")
                .put(
                        "tarball",
                        "%s://%s/%s/-/%s-%s.tgz"
                                .formatted(
                                        encrypted ? "https" : "http",
                                        host(),
                                        index.name().name(),
                                        index.name().unscoped(),
                                        version));
        Integrity.ofDist(original.path("dist")).ifPresent(integrity -> dist.put("integrity", integrity.toString()));
        return json;
    }
}
