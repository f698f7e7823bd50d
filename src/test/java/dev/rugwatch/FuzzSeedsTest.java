package dev.rugwatch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Replays each fuzzer's seeds and past crashes, without mutating them. */
class FuzzSeedsTest {
    private static final Path SOURCES = Path.of("src/test/java");
    private static final Path SEEDS = Path.of("src/test/resources/fuzz");

    static List<String> fuzzers() throws IOException {
        try (Stream<Path> files = Files.walk(SOURCES)) {
            return files.map(file -> SOURCES.relativize(file).toString())
                    .filter(file -> file.endsWith("Fuzzer.java"))
                    .map(file -> file.replace(".java", "").replace('/', '.'))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("fuzzers")
    void everySeedPasses(String fuzzer) throws IOException, ReflectiveOperationException {
        Class<?> type = Class.forName(fuzzer);
        Method target = type.getMethod("fuzzerTestOneInput", byte[].class);
        try (Stream<Path> seeds = Files.list(SEEDS.resolve(type.getSimpleName().replace("Fuzzer", "")))) {
            assertThat(seeds)
                    .isNotEmpty()
                    .allSatisfy(seed -> assertThatCode(() -> target.invoke(null, (Object) Files.readAllBytes(seed)))
                            .doesNotThrowAnyException());
        }
    }
}
