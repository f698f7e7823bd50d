package dev.rugwatch.ecosystem.pypi;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.base.Splitter;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.registry.Archives;
import dev.rugwatch.registry.Release;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a wheel or source archive declares, read without running any of it. */
public final class PythonArchive {
    /** The key of a {@link Release#document} that holds what the file is called. */
    public static final String FILE_NAME = "filename";
    /** Stands in for a version that only a build would tell. */
    public static final String UNKNOWN_VERSION = "0";

    private static final Pattern DECLARING = Pattern.compile(
            "[^/]+\\.dist-info/(METADATA|WHEEL)|PKG-INFO|pyproject\\.toml|setup\\.(py|cfg)|(hatch|pdm)_build\\.py|hatch\\.toml|(src/)?[^/]+\\.egg-info/requires\\.txt");
    private static final Pattern REQUIREMENT =
            Pattern.compile("\\s*([A-Za-z0-9](?:[\\w.-]{0,200}[A-Za-z0-9])?).*", Pattern.DOTALL);

    private static final Pattern RANGE =
            Pattern.compile("([\\w.-]++)(?:\\[[^]]*+])?\\s*+\\(?([^;()]*+)\\)?\\s*+(?:;.*)?");

    /** A list with no end is passed over, or a file of them would be read again from each. */
    private static final Pattern SETUP_LIST = Pattern.compile(
            "(?:setup|install)_requires\\s*=\\s*[\\[(](?:(.{0,4000}?)[\\])]\\s*[,)]|.{0,4000}+)", Pattern.DOTALL);

    private static final Pattern SETUP_CFG_LIST =
            Pattern.compile("(?m)^(?:setup|install)_requires[ \\t]*=(.*(?:\\r?\\n[ \\t].*){0,200})");
    /** What backends ask for as they run. */
    private static final List<String> BUILD_TOOLS =
            List.of("setuptools", "wheel", "cmake", "ninja", "patchelf", "packaging");

    private static final Set<String> DECLARATIVE_BACKENDS =
            Set.of("setuptools", "wheel", "hatchling", "flit-core", "poetry-core", "uv-build", "pdm-backend");
    /** The settings through which those backends run a project's own code. */
    private static final Pattern HOOKS = Pattern.compile(
            "\"(backend-path|cmdclass|hooks|attr|ext-modules|script|build|getter|custom-hook|run-setuptools)\":(?!\\{\"(targets|sources|include|exclude|packages)\")|\"source\":\"(code|call)\"");

    private final Map<String, String> files;
    private final JsonNode pyproject;
    private final @Nullable String problem;

    private final boolean readWhole;
    private final boolean hooked;

    private PythonArchive(Map<String, String> files, boolean readWhole) {
        this.readWhole = readWhole;
        this.files = files;
        JsonNode parsed = MissingNode.getInstance();
        String settings = "";
        String failure = null;
        try {
            parsed = new com.fasterxml.jackson.dataformat.toml.TomlMapper()
                    .readTree(files.getOrDefault("pyproject.toml", ""));
            // The parser sets no limit to the depth of a dotted key, and the writer does.
            settings = Json.MAPPER.writeValueAsString(parsed);
        } catch (JsonProcessingException e) {
            failure = "pyproject.toml is not valid TOML: " + e.getOriginalMessage();
        }
        pyproject = parsed;
        hooked = HOOKS.matcher(settings).find();
        problem = failure;
    }

    public static PythonArchive read(Path archive) throws IOException {
        List<String> offered = new ArrayList<>();
        Map<String, String> files =
                Archives.texts(archive, name -> DECLARING.matcher(name).matches() && offered.add(name));
        return new PythonArchive(files, offered.size() == files.size());
    }

    /** Empty for a broken one, of which the installer will say what is wrong. */
    public static Optional<PythonArchive> readIfSound(Path archive) {
        try {
            return Optional.of(read(archive));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    Optional<String> problem() {
        return Optional.ofNullable(problem);
    }

    private String file(String pattern) {
        return files.entrySet().stream()
                .filter(file -> file.getKey().matches(pattern))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse("");
    }

    /** The core metadata, with the README as its body. */
    public String metadata() {
        return file(".*/METADATA|PKG-INFO");
    }

    private static List<String> headers(String text, String name) {
        return text.lines()
                .takeWhile(line -> !line.isEmpty())
                .filter(line -> line.regionMatches(true, 0, name + ":", 0, name.length() + 1))
                .map(line -> line.substring(name.length() + 1).strip())
                .toList();
    }

    private Optional<String> declared(String key) {
        Pattern assigned = Pattern.compile(
                "(?m)(?:^|[\\s(,])" + key + "[ \\t]*=[ \\t]*(?:[\"']([\\w.!+-]+)[\"']|([\\w.!+-]+)\\s*$)");
        return Stream.of(
                        headers(metadata(), key).stream(),
                        Stream.of(
                                pyproject.path("project").path(key).asText(),
                                pyproject.at("/tool/poetry/" + key).asText()),
                        assigned.matcher(file("setup\\.cfg"))
                                .results()
                                .map(match -> requireNonNullElse(match.group(2), "")),
                        assigned.matcher(file("setup\\.py"))
                                .results()
                                .map(match -> requireNonNullElse(match.group(1), "")))
                .flatMap(Function.identity())
                .filter(value -> !value.isEmpty())
                .findFirst();
    }

    String name() {
        return declared("name").orElse("");
    }

    String version() {
        return declared("version").orElse(UNKNOWN_VERSION);
    }

    /** What an index would call it. */
    String fileName() {
        String stem =
                Pypi.name(name()).name().replace('-', '_') + "-" + version().replace("-", "_");
        List<List<String>> tags = headers(file(".*/WHEEL"), "Tag").stream()
                .filter(tag -> tag.matches("[\\w.]+-[\\w.]+-[\\w.]+"))
                .map(Splitter.on('-')::splitToList)
                .toList();
        return tags.isEmpty()
                ? stem + ".tar.gz"
                : IntStream.range(0, 3)
                        .mapToObj(part -> tags.stream()
                                .map(tag -> tag.get(part))
                                .distinct()
                                .collect(joining(".")))
                        .collect(joining("-", stem + "-", ".whl"));
    }

    /** The optional groups of dependencies that it offers. */
    public List<String> extras() {
        return Stream.concat(
                        headers(metadata(), "Provides-Extra").stream(),
                        pyproject
                                .at("/project/optional-dependencies")
                                .propertyStream()
                                .map(Map.Entry::getKey))
                .distinct()
                .toList();
    }

    private Stream<String> requirements() {
        return Stream.of(
                        headers(metadata(), "Requires-Dist").stream(),
                        Stream.of("/project/dependencies", "/build-system/requires")
                                .flatMap(list -> pyproject.at(list).valueStream())
                                .map(JsonNode::asText),
                        pyproject
                                .at("/project/optional-dependencies")
                                .valueStream()
                                .flatMap(JsonNode::valueStream)
                                .map(JsonNode::asText),
                        pyproject
                                .at("/tool/poetry/dependencies")
                                .propertyStream()
                                .map(Map.Entry::getKey),
                        file(".*/requires\\.txt").lines(),
                        SETUP_LIST
                                .matcher(file("setup\\.py"))
                                .results()
                                .filter(list -> list.group(1) != null)
                                .flatMap(list -> Splitter.onPattern("[\"']").splitToStream(list.group(1))),
                        SETUP_CFG_LIST
                                .matcher(file("setup\\.cfg"))
                                .results()
                                .flatMap(list -> list.group(1).lines()),
                        file(".*/WHEEL").isEmpty() ? BUILD_TOOLS.stream() : Stream.<String>empty())
                .flatMap(Function.identity())
                .filter(line -> line.length() <= 2_000);
    }

    /** Every package that installing or building it may need, whatever the markers and extras. */
    public Set<PackageName> requiredNames() {
        return namesIn(requirements());
    }

    private static Set<PackageName> namesIn(Stream<String> requirements) {
        return requirements
                .map(REQUIREMENT::matcher)
                .filter(Matcher::matches)
                .map(requirement -> Pypi.name(requirement.group(1)))
                .collect(toSet());
    }

    /** The range of each package that it requires without an extra, on any system. */
    Map<String, String> rangesRequired() {
        return headers(metadata(), "Requires-Dist").stream()
                .filter(line -> line.length() <= 2_000 && !line.matches(".*\\bextra\\b.*"))
                .map(RANGE::matcher)
                .filter(Matcher::matches)
                .collect(toMap(
                        parts -> Pypi.ECOSYSTEM.normalName(parts.group(1)),
                        parts -> parts.group(2).isBlank()
                                ? ">=0"
                                : parts.group(2).strip(),
                        (first, _) -> first,
                        TreeMap::new));
    }

    /** Requirements from a URL or git, outside any extra, as `name@source`. */
    public List<String> remoteRequirements() {
        return requirements()
                .filter(line -> line.matches("[^;]*@\\s*[a-z+]+://.*") && !line.matches("[^;]*+;.*\\bextra\\b.*"))
                .map(line -> line.replaceFirst("\\s*@\\s*", "@").replaceFirst("\\s+;.*", ""))
                .distinct()
                .toList();
    }

    /** What a source build runs. */
    public String builder() {
        return files.containsKey("setup.py")
                ? "setup.py"
                : pyproject.at("/build-system/build-backend").asText("setuptools");
    }

    /** Whether a well-known backend builds it from settings alone, with no code of the project's. */
    public boolean buildsFromSettingsAlone() {
        Set<PackageName> tools =
                namesIn(pyproject.at("/build-system/requires").valueStream().map(JsonNode::asText));
        return readWhole
                && files.keySet().stream().noneMatch(name -> name.matches(".*\\.py|setup\\.cfg|hatch\\.toml"))
                && tools.stream().allMatch(tool -> DECLARATIVE_BACKENDS.contains(tool.name()))
                && problem == null
                && !hooked;
    }
}
