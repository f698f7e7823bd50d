package dev.rugwatch.ecosystem.npm;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toCollection;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.ecosystem.gate.GateProtocol;
import dev.rugwatch.ecosystem.gate.Offer;
import dev.rugwatch.ecosystem.gate.Tree;
import dev.rugwatch.mcp.Answer;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Document;

/** The gate as an npm registry. */
final class NpmGate implements GateProtocol {
    private static final Pattern PATH =
            Pattern.compile("((?:@[^/]+/)?[^/]+)(?:/-/(?:\\p{XDigit}+/)?([^/]+)\\.tgz|/([^/]+)|/)?");
    private static final String JSON = "application/json";
    private static final int MOST_REASONS = 5;

    @Override
    public String indexPath() {
        return "";
    }

    @Override
    public Answer answer(Offer offer, Question question) {
        Matcher parts = PATH.matcher(question.path());
        if (!parts.matches() || !PackageName.valid(Npm.ECOSYSTEM, parts.group(1))) {
            return new Outside();
        }
        PackageName name = Npm.name(parts.group(1));
        if (parts.group(2) != null) {
            String file = parts.group(2);
            return offer.filesOf(name)
                    .filter(found -> found.name().equals(file + ".tgz"))
                    .findFirst()
                    .<Answer>map(Archive::new)
                    .orElseGet(() ->
                            refused(offer, name, file.replaceFirst("^" + Pattern.quote(name.unscoped() + "-"), "")));
        }
        ObjectNode index = index(offer, name, question);
        if (parts.group(3) != null) {
            String version = index.path("dist-tags").path(parts.group(3)).asText(parts.group(3));
            return offer.filesOf(name).anyMatch(file -> file.release().version().equals(version))
                    ? new Document(JSON, index.path("versions").path(version).toString(), false)
                    : refused(offer, name, version);
        }
        if (index.path("versions").isEmpty()) {
            return refused(
                    offer,
                    name,
                    offer.refusals().keySet().stream()
                            .findFirst()
                            .map(newest -> requireNonNullElse(offer.withheld(), newest))
                            .orElse(""));
        }
        if (name.equals(offer.server())) {
            explain(index, offer, question);
        }
        return new Document(JSON, index.toString(), name.equals(offer.server()));
    }

    private static Answer refused(Offer offer, PackageName name, String version) {
        return name.equals(offer.server()) && Npm.VERSIONS.valid(version) ? new Refused(version) : new Outside();
    }

    private static ObjectNode index(Offer offer, PackageName name, Question question) {
        ObjectNode index = Json.object().put("name", name.name());
        ObjectNode tags = index.putObject("dist-tags");
        ObjectNode versions = index.putObject("versions");
        ObjectNode times = index.putObject("time");
        for (Tree tree : offer.trees()) {
            // npx installs again when the address of the server's archive has changed, and so gets the new tree.
            String folder = name.equals(offer.server()) ? tree.manifest().substring(0, 12) + "/" : "";
            tree.filesOf(name)
                    .filter(file -> !versions.has(file.release().version()))
                    .forEach(file -> {
                        ObjectNode document =
                                versions.putObject(file.release().version()).setAll(file.description());
                        document.putObject("dist")
                                .put("tarball", question.gate() + name.name() + "/-/" + folder + file.name())
                                .put("integrity", file.integrity().toString());
                        Optional.ofNullable(file.publishedAt())
                                .ifPresent(time -> times.put(file.release().version(), time.toString()));
                    });
        }
        if (name.equals(offer.server())) {
            offer.tags().forEach(tags::put);
        } else {
            // Installers take `latest` for any range that allows it, so it is the one in the newest tree.
            offer.trees().stream()
                    .flatMap(tree ->
                            tree.filesOf(name).map(file -> file.release().version()).max(Npm.VERSIONS).stream())
                    .findFirst()
                    .ifPresent(version -> tags.put(PackageRef.LATEST, version));
        }
        return index;
    }

    /** Adds why the other versions are missing, in the one place where this installer will show it. */
    private static void explain(ObjectNode index, Offer offer, Question question) {
        if (offer.refusals().isEmpty()) {
            return;
        }
        List<String> reasons = offer.refusals().keySet().stream()
                .limit(MOST_REASONS)
                .map(version -> offer.refusal(version, question.site()))
                .collect(toCollection(ArrayList::new));
        if (offer.refusals().size() > MOST_REASONS) {
            reasons.add("Other versions are not cleared either. %s See %s/packages/npm/%s"
                    .formatted(offer.advice(), question.site(), offer.server().name()));
        }
        ObjectNode restricted = index.putObject("policyRestrictions")
                .put("message", String.join("\n", reasons))
                .putObject("versions");
        for (String version : offer.refusals().keySet()) {
            ObjectNode document =
                    Json.object().put("name", offer.server().name()).put("version", version);
            // Only a request for its archive tells which version was asked for. pnpm and Bun would keep this entry for
            // good.
            if (offer.unscanned().contains(version) && question.installer().equals("npm")) {
                // So that no range prefers it to a cleared version.
                document.putObject("engines").put("node", "0");
                document.put("deprecated", "not cleared")
                        .putObject("bin")
                        .put(offer.server().unscoped(), "absent");
                document.putObject("dist")
                        .put(
                                "tarball",
                                "%s%s/-/%s-%s.tgz"
                                        .formatted(
                                                question.gate(),
                                                offer.server().name(),
                                                offer.server().unscoped(),
                                                version));
                index.withObjectProperty("versions").set(version, document);
            } else {
                restricted.set(version, document);
            }
        }
        // Of all that a registry says, pnpm shows only the tags when it finds no version.
        if (question.installer().equals("pnpm")) {
            reasons.forEach(reason -> index.withObjectProperty("dist-tags")
                    .put(reason + " ", offer.trees().getFirst().release().version()));
        }
    }
}
