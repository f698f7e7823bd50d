package dev.rugwatch.decoy;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.model.Ecosystem;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.registry.Integrity;
import dev.rugwatch.registry.NpmRegistry;
import dev.rugwatch.registry.Packument;
import dev.rugwatch.registry.Release;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The one relay out of a sandbox. It takes only a package name and a version from a request, and once
 * sealed it serves only what it has already fetched.
 */
public final class RegistryGateway {
    private static final int MOST_PACKAGES = 5_000;
    private static final Pattern TARGET = Pattern.compile("/((?:@[^/]+/)?[^/]+)(?:/-/([^/]+)\\.tgz|/([^/]+))?");

    private final NpmRegistry registry;
    private final String host;
    private final @Nullable Release subject;
    private final Map<PackageName, Packument> indexes = new ConcurrentHashMap<>();
    private final Map<PackageRef, Path> archives = new ConcurrentHashMap<>();
    private volatile boolean sealed;
    private volatile @Nullable RuntimeException failure;

    /**
     * @param host the name that it answers to inside the sandbox
     * @param subject the release under scan, served whether or not a registry has it
     */
    public RegistryGateway(NpmRegistry registry, String host, @Nullable Release subject) {
        this.registry = registry;
        this.host = host;
        this.subject = subject;
    }

    /** Must be called before any package code runs. */
    public void seal() {
        sealed = true;
    }

    /** A registry that failed is Rugwatch's problem, and must not be recorded against the package. */
    public void requireNoFailure() {
        RuntimeException cause = failure;
        if (cause != null) {
            throw cause;
        }
    }

    boolean answersAt(String name) {
        return host.equals(name);
    }

    boolean isInstallTraffic(String name) {
        return !sealed && answersAt(name);
    }

    Reply answer(String method, String target, boolean encrypted) {
        Matcher parts = TARGET.matcher(
                target.replaceFirst("\\?.*", "").replaceAll("(?i)%2f", "/").replace("%40", "@"));
        Reply notFound = Reply.text(404, Reply.JSON, "{\"error\":\"Not found\"}");
        if (!method.equals("GET") || !parts.matches() || !PackageName.valid(Ecosystem.NPM, parts.group(1))) {
            return notFound;
        }
        try {
            return index(PackageName.npm(parts.group(1)))
                    .flatMap(index -> {
                        if (parts.group(2) != null) {
                            return archive(index, parts.group(2));
                        }
                        Optional<ObjectNode> json = parts.group(3) == null
                                ? Optional.of(render(index, encrypted))
                                : index.resolve(parts.group(3)).map(version -> render(index, version, encrypted));
                        return json.map(document -> Reply.text(200, Reply.JSON, document.toString()));
                    })
                    .orElse(notFound);
        } catch (RuntimeException e) {
            failure = e;
            return notFound;
        }
    }

    private Optional<Packument> index(PackageName name) {
        if (!sealed && !indexes.containsKey(name) && indexes.size() < MOST_PACKAGES) {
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
        return new Packument(ref.name(), Map.of(PackageRef.LATEST, ref.version()), versions, times);
    }

    private Optional<Reply> archive(Packument index, String file) {
        String prefix = index.name().unscoped() + "-";
        ObjectNode document = file.startsWith(prefix) ? index.versions().get(file.substring(prefix.length())) : null;
        if (document == null) {
            return Optional.empty();
        }
        PackageRef ref = index.name().at(file.substring(prefix.length()));
        if (!sealed && !archives.containsKey(ref)) {
            registry.archive(document).ifPresent(path -> archives.put(ref, path));
        }
        return Optional.ofNullable(archives.get(ref)).map(path -> {
            try (FileChannel channel = FileChannel.open(path)) {
                return new Reply(
                        200, "application/octet-stream", channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size()));
            } catch (IOException e) {
                throw new RugwatchException("cannot read the archive of " + ref, e);
            }
        });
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
                                        host,
                                        index.name().name(),
                                        index.name().unscoped(),
                                        version));
        Integrity.ofDist(original.path("dist")).ifPresent(integrity -> dist.put("integrity", integrity.toString()));
        return json;
    }
}
