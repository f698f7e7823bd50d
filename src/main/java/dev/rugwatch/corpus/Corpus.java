package dev.rugwatch.corpus;

import static java.util.stream.Collectors.toMap;

import com.google.common.base.Splitter;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** The releases to measure on: runs of neighbouring versions, oldest first. */
public record Corpus(List<List<PackageRef>> runs) {
    /** Each line is a package and its versions. */
    public static Corpus parse(String text) {
        return new Corpus(text.lines()
                .map(line ->
                        Splitter.onPattern("[\\s\uFEFF]+").omitEmptyStrings().splitToList(line.replaceFirst("#.*", "")))
                .filter(words -> !words.isEmpty())
                .map(words -> {
                    PackageName name = PackageName.parse(words.getFirst());
                    return words.size() == 1
                            ? List.of(name.at(PackageRef.LATEST))
                            : words.stream().skip(1).map(name::at).toList();
                })
                .toList());
    }

    public Corpus only(Predicate<String> wanted) {
        return new Corpus(runs.stream()
                .filter(run -> wanted.test(run.getFirst().name().toString()))
                .toList());
    }

    /** The last release that is named of each package. */
    List<PackageRef> servers() {
        return List.copyOf(runs.stream()
                .map(List::getLast)
                .collect(toMap(PackageRef::name, Function.identity(), (_, later) -> later, LinkedHashMap::new))
                .values());
    }
}
