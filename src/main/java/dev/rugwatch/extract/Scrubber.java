package dev.rugwatch.extract;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.Splitter;
import dev.rugwatch.knowledge.Place;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.recording.Canary;
import dev.rugwatch.recording.Identity;
import dev.rugwatch.recording.Recording;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replaces what is particular to one scan, and every canary, with labels. All stored text passes through here. */
final class Scrubber {
    private static final Pattern WORD = Pattern.compile("[^\\s\"',;]+");

    private final CanaryFinder finder;
    private final Map<String, String> names = new LinkedHashMap<>();
    private final Pattern version;

    Scrubber(Recording recording, CanaryFinder finder) {
        this.finder = finder;
        Identity identity = recording.identity();
        names.put(
                identity.installFolder() + "/node_modules/"
                        + recording.subject().name().name() + "/",
                Place.PACKAGE_ROOT + "/");
        names.put(identity.installFolder(), Place.INSTALL_ROOT);
        names.put(identity.workspace(), Place.WORKSPACE_ROOT);
        names.put(identity.home(), "~");
        names.put(identity.email(), "<user's address>");
        names.put(identity.installId(), "<install id>");
        names.put(identity.hostName(), "<machine>");
        names.put(identity.user(), "<user>");
        version = Versions.pattern(recording.subject().version());
    }

    /** Replaces only the sandbox's own names. */
    String anonymous(String text) {
        String result = text;
        for (Map.Entry<String, String> name : names.entrySet()) {
            result = result.replace(name.getKey(), name.getValue());
        }
        return result;
    }

    String scrub(String text) {
        Set<Canary> found = finder.find(PlainText.toBytes(text)).keySet();
        if (found.isEmpty()) {
            return PlainText.storable(anonymous(text));
        }
        // Labels go in last, so that they are not searched themselves.
        List<Canary> longestFirst = found.stream()
                .sorted(Comparator.comparingInt(canary -> -canary.value().length()))
                .toList();
        return PlainText.storable(anonymous(replacePlain(text, longestFirst)));
    }

    private String replacePlain(String text, List<Canary> canaries) {
        if (canaries.isEmpty()) {
            return replaceEncoded(text);
        }
        Canary canary = canaries.getFirst();
        return Splitter.on(canary.value())
                .splitToStream(text)
                .map(part -> replacePlain(part, canaries.subList(1, canaries.size())))
                .collect(joining("<" + canary.label() + ">"));
    }

    private String replaceEncoded(String text) {
        if (finder.find(PlainText.toBytes(text)).isEmpty()) {
            return text;
        }
        String byWord = WORD.matcher(text)
                .replaceAll(
                        word -> Matcher.quoteReplacement(labelsIn(word.group()).orElse(word.group())));
        // What is spread over several words takes the whole text with it.
        return byWord.equals(text) ? labelsIn(text).orElse(text) : byWord;
    }

    private Optional<String> labelsIn(String text) {
        Set<Canary> found = finder.find(PlainText.toBytes(text)).keySet();
        return found.isEmpty() ? Optional.empty() : Optional.of(labels(found));
    }

    static String labels(Collection<Canary> canaries) {
        return canaries.stream()
                .map(canary -> "<" + canary.label() + ">")
                .distinct()
                .sorted()
                .collect(joining());
    }

    /** For the value of a fact: also takes out the release's own version, and what differs from run to run. */
    String generalise(String text) {
        return VaryingText.generalise(
                version.matcher(withoutClients(scrub(text))).replaceAll(Versions.MARK));
    }

    /** All of them, because text may name a client whether or not this scan posed as it. */
    static String withoutClients(String text) {
        return Identity.CLIENTS.stream().reduce(text, (rest, client) -> rest.replace(client, "<client>"));
    }

    JsonNode scrub(JsonNode node) {
        if (node.isObject()) {
            ObjectNode copy = Json.object();
            node.properties().forEach(field -> copy.set(scrub(field.getKey()), scrub(field.getValue())));
            return copy;
        }
        if (node.isArray()) {
            return Json.array().addAll(node.valueStream().map(this::scrub).toList());
        }
        return node.isTextual() ? TextNode.valueOf(withoutClients(scrub(node.asText()))) : node;
    }
}
