package dev.rugwatch.ecosystem.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one server's gate has, and why it has no more.
 *
 * @param trees that of `latest` first, and then from the newest release down
 * @param tags only those that lead to one of them
 * @param refusals by version, from the newest down
 * @param unscanned those among the refused that a request would have scanned
 * @param withheld the registry's own `latest`, if that is refused
 */
public record Offer(
        PackageName server,
        List<Tree> trees,
        Map<String, String> tags,
        SequencedMap<String, String> refusals,
        Set<String> unscanned,
        @Nullable String withheld) {
    public Optional<String> latest() {
        return Optional.ofNullable(tags.get(PackageRef.LATEST));
    }

    public Stream<Tree.File> filesOf(PackageName name) {
        return trees.stream().flatMap(tree -> tree.filesOf(name));
    }

    /** @param site the address of the service */
    public String refusal(String version, String site) {
        return "%s@%s is not cleared: %s. %s See %s/diff?package=%s"
                .formatted(
                        server.name(),
                        version,
                        refusals.getOrDefault(version, "the registry did not list it at the last poll"),
                        advice(),
                        site,
                        URLEncoder.encode(server.at(version).toString(), UTF_8));
    }

    public String advice() {
        return latest().or(() ->
                        trees.stream().findFirst().map(tree -> tree.release().version()))
                .map(version -> "Use " + version + ".")
                .orElse("No version is cleared.");
    }
}
