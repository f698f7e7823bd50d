package dev.rugwatch.ecosystem.pypi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Strings;
import dev.rugwatch.ecosystem.gate.GateProtocol;
import dev.rugwatch.ecosystem.gate.Offer;
import dev.rugwatch.ecosystem.gate.Tree;
import dev.rugwatch.mcp.Answer;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageName;
import java.net.URLEncoder;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

/** The gate as a simple index, in JSON and in HTML. */
final class PypiGate implements GateProtocol {
    private static final Pattern PATH = Pattern.compile("simple/([^/]+)(?:/|/([^/]+?)(\\.metadata)?)?");
    private static final String JSON = "application/vnd.pypi.simple.v1+json";

    /** They take a yanked file only for an exact version, and then show why it was yanked. */
    private static final Set<String> SHOW_REASONS = Set.of("uv", "pip");

    @Override
    public String indexPath() {
        return "simple/";
    }

    @Override
    public Answer answer(Offer offer, Question question) {
        Matcher parts = PATH.matcher(question.path());
        if (!parts.matches() || !PackageName.valid(Pypi.ECOSYSTEM, parts.group(1))) {
            return new Outside();
        }
        PackageName name = Pypi.name(parts.group(1));
        List<Tree.File> files = offered(offer, name);
        String wanted = parts.group(2);
        if (wanted == null) {
            return files.isEmpty() && !name.equals(offer.server()) ? new Outside() : page(offer, name, files, question);
        }
        Optional<Tree.File> file =
                files.stream().filter(found -> found.name().equals(wanted)).findFirst();
        if (file.isPresent()) {
            JsonNode metadata = file.get().description().path(PythonTree.METADATA);
            return parts.group(3) == null
                    ? new Archive(file.get())
                    : metadata.isTextual()
                            ? new Document("text/plain; charset=utf-8", metadata.asText(), false)
                            : new Outside();
        }
        return PypiFile.versionIn(wanted, name)
                .filter(version -> name.equals(offer.server())
                        && files.stream()
                                .noneMatch(found ->
                                        Pypi.VERSIONS.compare(found.release().version(), version) == 0))
                .<Answer>map(version -> new Refused(
                        Pypi.VERSIONS.find(offer.refusals().keySet(), version).orElse(version)))
                .orElseGet(Outside::new);
    }

    /**
     * An installer takes the highest version that fits, and an index may not edit what a wheel requires. So nothing is
     * listed above what the newest tree has, and a version has the files of one tree alone.
     */
    private static List<Tree.File> offered(Offer offer, PackageName name) {
        NavigableMap<String, List<Tree.File>> versions = new TreeMap<>(Pypi.VERSIONS);
        for (Tree tree : offer.trees()) {
            Optional<String> highest = versions.isEmpty() || name.equals(offer.server())
                    ? Optional.empty()
                    : Optional.of(versions.lastKey());
            tree.filesOf(name)
                    .filter(file -> highest.filter(
                                    top -> Pypi.VERSIONS.compare(file.release().version(), top) > 0)
                            .isEmpty())
                    .collect(groupingBy(file -> file.release().version()))
                    .forEach(versions::putIfAbsent);
        }
        return versions.values().stream().flatMap(List::stream).distinct().toList();
    }

    private static Document page(Offer offer, PackageName name, List<Tree.File> offered, Question question) {
        String folder = question.gate() + "simple/" + name.name() + "/";
        ObjectNode page = Json.object().put("name", name.name());
        page.putObject("meta").put("api-version", "1.1");
        offered.stream().map(file -> file.release().version()).distinct().forEach(page.putArray("versions")::add);
        ArrayNode files = page.putArray("files");
        for (Tree.File file : offered) {
            ObjectNode entry = entry(folder, file.name(), file.size())
                    .put(
                            "requires-python",
                            Strings.emptyToNull(file.description()
                                    .path(PythonTree.REQUIRES_PYTHON)
                                    .asText()))
                    .put("core-metadata", file.description().has(PythonTree.METADATA));
            entry.withObjectProperty("hashes").put("sha256", file.integrity().hex());
            Optional.ofNullable(file.publishedAt())
                    .ifPresent(time -> entry.put(
                            "upload-time", time.truncatedTo(ChronoUnit.MICROS).toString()));
            files.add(entry);
        }
        if (name.equals(offer.server()) && SHOW_REASONS.contains(question.installer())) {
            // Under a name that no cache has, so that a version which was cleared before has to be asked for.
            offer.refusals()
                    .keySet()
                    .forEach(version -> files.add(entry(
                                    folder,
                                    "%s-%s-0refused-py3-none-any.whl"
                                            .formatted(name.name().replace('-', '_'), version.replace('-', '_')),
                                    0)
                            .put("core-metadata", true)
                            .put("yanked", offer.refusal(version, question.site()))));
        }
        boolean ofServer = name.equals(offer.server());
        return question.accept().contains(JSON)
                ? new Document(JSON, page.toString(), ofServer)
                : new Document("text/html; charset=utf-8", html(files), ofServer);
    }

    private static ObjectNode entry(String folder, String file, long size) {
        ObjectNode entry = Json.object()
                .put("filename", file)
                .put("url", folder + URLEncoder.encode(file, UTF_8))
                .put("size", size);
        entry.putObject("hashes");
        return entry;
    }

    private static String html(ArrayNode files) {
        org.jsoup.nodes.Document page = Jsoup.parse("<!DOCTYPE html>");
        for (JsonNode file : files) {
            JsonNode digest = file.at("/hashes/sha256");
            org.jsoup.nodes.Element link = page.body()
                    .appendElement("a")
                    .text(file.path("filename").asText())
                    .attr("href", file.path("url").asText() + (digest.isTextual() ? "#sha256=" + digest.asText() : ""));
            Stream.of("requires-python", "core-metadata", "upload-time", "yanked")
                    .filter(key -> file.path(key).isTextual() || file.path(key).asBoolean())
                    .forEach(key -> link.attr("data-" + key, file.path(key).asText()));
            page.body().appendElement("br");
        }
        return page.outerHtml();
    }
}
