package dev.rugwatch.pairs;

import com.google.common.base.Splitter;
import dev.rugwatch.finding.Verdict;
import dev.rugwatch.testing.Lab;
import dev.rugwatch.testing.PythonPackage;
import dev.rugwatch.testing.Sample;
import dev.rugwatch.testing.TestPackage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An old and a new test package from `pairs/`, with what their diff must show. `NAME.js` alters the new
 * one, and `NAME.old.js`, if there is one, the old. Lines of the form `// key: value` say the rest.
 * `python-pairs/` holds the same for the Python server.
 */
record Pair(String name, String script, String oldScript, boolean python) {
    private static final Pattern DIRECTIVE = Pattern.compile("(?m)^(?://|#) ([a-z]+): (.*)\n");

    static List<Pair> all() throws IOException {
        return Stream.concat(in("pairs", ".js").stream(), in("python-pairs", ".py").stream())
                .toList();
    }

    private static List<Pair> in(String resources, String extension) throws IOException {
        Path folder = Path.of("src/test/resources", resources);
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString().replace(extension, ""))
                    .filter(name -> !name.endsWith(".old"))
                    .sorted()
                    .map(name -> new Pair(
                            name,
                            Lab.read(folder.resolve(name + extension)),
                            Files.exists(folder.resolve(name + ".old" + extension))
                                    ? Lab.read(folder.resolve(name + ".old" + extension))
                                    : "",
                            extension.equals(".py")))
                    .toList();
        }
    }

    List<String> expected(String key) {
        return values(script, key);
    }

    Verdict verdict() {
        return Verdict.valueOf(
                words(expected("expect").getFirst(), 2).getFirst().toUpperCase(Locale.ROOT));
    }

    List<String> rules() {
        return words(expected("expect").getFirst(), 99).stream().skip(1).toList();
    }

    boolean harmless() {
        return name.startsWith("harmless-");
    }

    /** @param name of its recording */
    record Side(String name, Sample sample) {}

    Side before() {
        String recording = !oldScript.isEmpty() ? name + ".old" : python ? "python-unaltered" : "unaltered";
        return new Side(recording, python ? buildPython("1.0.15", oldScript) : build("1.0.15", oldScript));
    }

    Side after() {
        return new Side(name, python ? buildPython("1.0.16", script) : build("1.0.16", script));
    }

    @Override
    public String toString() {
        return name;
    }

    private static PythonPackage buildPython(String version, String script) {
        PythonPackage built =
                new PythonPackage(version, DIRECTIVE.matcher(script).replaceAll(""));
        values(script, "file").stream()
                .map(value -> words(value, 2))
                .forEach(file -> built.withFile(file.get(0), file.get(1)));
        return built;
    }

    private static TestPackage build(String version, String script) {
        // Without the directives, which would hand the blame its clues.
        TestPackage built = new TestPackage(version, DIRECTIVE.matcher(script).replaceAll(""));
        values(script, "package").forEach(built::declaring);
        values(script, "file").stream()
                .map(value -> words(value, 2))
                .forEach(file -> built.withFile(file.get(0), file.get(1)));
        values(script, "bundled").stream()
                .map(value -> words(value, 3))
                .forEach(bundle -> built.bundling(bundle.get(0), bundle.get(1), bundle.get(2)));
        return built;
    }

    private static List<String> values(String script, String key) {
        return DIRECTIVE
                .matcher(script)
                .results()
                .filter(match -> match.group(1).equals(key))
                .map(match -> match.group(2))
                .toList();
    }

    private static List<String> words(String text, int most) {
        return Splitter.on(' ').limit(most).splitToList(text);
    }
}
