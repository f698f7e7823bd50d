package dev.rugwatch.ecosystem.npm;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.ecosystem.gate.Tree;
import dev.rugwatch.fact.Dependency;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.registry.Integrity;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Gatherers;
import java.util.stream.Stream;

/** Fetches what a scan installed, and describes each archive so that an installer builds the same tree. */
final class NpmTree {
    private static final int AT_ONCE = 8;
    private static final String REQUIRED = "dependencies";
    private static final String OPTIONAL = "optionalDependencies";
    private static final String PEERS = "peerDependencies";
    private static final String MODULES = "node_modules/";

    private final Manifest manifest;
    private final List<Dependency> all;

    private NpmTree(Manifest manifest) {
        this.manifest = manifest;
        all = Stream.concat(manifest.dependencies().stream(), manifest.otherSystems().stream())
                .toList();
    }

    static List<Tree.Fetched> fetch(Manifest manifest, NpmRegistry registry) {
        NpmTree tree = new NpmTree(manifest);
        Map<PackageRef, String> digests = new LinkedHashMap<>(Map.of(
                manifest.subject(),
                Integrity.ofDigest(manifest.artifactDigest()).orElseThrow().toString()));
        // One with no digest is inside another's archive.
        tree.all.stream()
                .filter(found -> !found.integrity().isEmpty())
                .forEach(found -> digests.putIfAbsent(Npm.name(found.name()).at(found.version()), found.integrity()));
        List<Tree.Fetched> fetched = digests.entrySet().stream()
                .gather(Gatherers.mapConcurrent(
                        AT_ONCE, wanted -> tree.fetch(wanted.getKey(), wanted.getValue(), registry)))
                .toList();
        tree.pin(
                fetched.getFirst().file().description(),
                fetched.stream().map(Tree.Fetched::file).toList());
        return fetched;
    }

    private Tree.Fetched fetch(PackageRef release, String digest, NpmRegistry registry) {
        Packument index = registry.index(release.name())
                .filter(found -> found.versions().containsKey(release.version()))
                .orElseThrow(() -> Tree.gone(release));
        ObjectNode document = requireNonNull(index.versions().get(release.version()));
        Integrity scanned = Integrity.parse(digest).orElseThrow(() -> Tree.gone(release));
        Path archive = registry.archive(document).filter(scanned::matches).orElseThrow(() -> Tree.gone(release));
        return Tree.Fetched.of(
                release,
                release.name().unscoped() + "-" + release.version() + ".tgz",
                Integrity.ofCached("sha512", archive),
                archive,
                index.times().get(release.version()),
                describe(document),
                registry.needsLogin(release.name(), document));
    }

    /** Without whatever would send an installer elsewhere, or make it pass this version over. */
    private ObjectNode describe(ObjectNode document) {
        ObjectNode description =
                document.deepCopy().without(List.of("dist", "_npmUser", "maintainers", "_hasShrinkwrap", "deprecated"));
        Set<String> absent = names(description.path(OPTIONAL))
                .filter(name -> installedAs(name).findAny().isEmpty())
                .collect(toSet());
        for (String section : List.of(REQUIRED, OPTIONAL, PEERS)) {
            if (description.path(section) instanceof ObjectNode needs) {
                needs.remove(absent);
                for (String name : names(needs)
                        .filter(need -> NpmInstaller.isRemote(needs.path(need).asText()))
                        .toList()) {
                    installedAs(name)
                            .findFirst()
                            .ifPresentOrElse(found -> needs.put(name, exactly(found)), () -> needs.remove(name));
                }
            }
        }
        return description;
    }

    /**
     * Makes the release ask for the exact version of all that it can load from its own folder. The gate also has other
     * releases' trees, and a range alone could lead into one of those.
     */
    private void pin(ObjectNode root, List<Tree.File> files) {
        for (String key : List.of("bundleDependencies", "bundledDependencies")) {
            if (root.path(key).asBoolean()) {
                names(root.path(REQUIRED)).forEach(root.putArray(key)::add);
            }
        }
        Set<String> required = requiredBy(root, files);
        Map<String, Dependency> visible = new TreeMap<>();
        for (String folder :
                List.of(MODULES, MODULES + manifest.subject().name().name() + "/" + MODULES)) {
            manifest.dependencies().stream()
                    .filter(found -> found.path().equals(folder + folderName(found)))
                    .forEach(found -> visible.put(folderName(found), found));
        }
        visible.values().removeIf(found -> found.integrity().isEmpty());
        visible.forEach((name, found) -> {
            Stream.of(REQUIRED, OPTIONAL, PEERS)
                    .map(root::path)
                    .filter(JsonNode::isObject)
                    .forEach(needs -> ((ObjectNode) needs).remove(name));
            String section = required.contains(name) ? REQUIRED : OPTIONAL;
            (root.path(section) instanceof ObjectNode needs ? needs : root.putObject(section))
                    .put(name, exactly(found));
        });
    }

    /** What every system installs. The rest may be for Linux alone. */
    private Set<String> requiredBy(ObjectNode root, List<Tree.File> files) {
        Set<String> required = new HashSet<>();
        Deque<JsonNode> waiting = new ArrayDeque<>(List.of(root));
        while (!waiting.isEmpty()) {
            JsonNode document = waiting.remove();
            Stream.of(REQUIRED, PEERS)
                    .flatMap(section -> names(document.path(section)))
                    .filter(name -> !Packument.isOptional(document, name) && required.add(name))
                    .flatMap(this::installedAs)
                    .forEach(found -> files.stream()
                            .filter(file -> file.release().name().name().equals(found.name())
                                    && file.release().version().equals(found.version()))
                            .forEach(file -> waiting.add(file.description())));
        }
        return required;
    }

    private Stream<Dependency> installedAs(String name) {
        return all.stream().filter(found -> found.path().endsWith(MODULES + name));
    }

    private static Stream<String> names(JsonNode needs) {
        return needs.propertyStream().map(Map.Entry::getKey);
    }

    /** It differs from the package's name under an alias. */
    private static String folderName(Dependency found) {
        return found.path().replaceFirst("(?s).*" + MODULES, "");
    }

    private static String exactly(Dependency found) {
        return (folderName(found).equals(found.name()) ? "" : "npm:" + found.name() + "@") + found.version();
    }
}
