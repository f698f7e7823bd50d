package dev.rugwatch.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterators;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.PlainText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A fuzzer's bytes as sections, with a line of `====` between them, so that seeds can be read and written by hand. */
public final class FuzzInput {
    /** `<<<3` repeats the three bytes before it: deep recursion and backtracking need more than a fuzzer would type. */
    private static final Pattern STRETCHED = Pattern.compile("<<<([1-9])");

    private static final int REPEATS = 4_000;

    private final Iterator<String> sections;

    public FuzzInput(byte[] data) {
        String typed = new String(data, ISO_8859_1);
        String bytes = STRETCHED.matcher(typed).replaceFirst(mark -> {
            int start = Math.max(0, mark.start() - Integer.parseInt(mark.group(1)));
            return Matcher.quoteReplacement(typed.substring(start, mark.start()).repeat(REPEATS));
        });
        sections = Splitter.on("\n====\n").split(bytes).iterator();
    }

    public boolean hasMore() {
        return sections.hasNext();
    }

    /** The next section, as one character for each byte; empty after the last. */
    public String raw() {
        return Iterators.getNext(sections, "");
    }

    public byte[] bytes() {
        return raw().getBytes(ISO_8859_1);
    }

    public String text() {
        return PlainText.fromBytes(raw());
    }

    /** The next section in this process's one scratch file, for a parser that takes a path. */
    public Path file() throws IOException {
        return Files.write(Scratch.FOLDER.resolve("input"), bytes());
    }

    /** Empty if a parser refuses its input in the way that it should. */
    public static <T> Optional<T> unlessRefused(Supplier<T> parser) {
        try {
            return Optional.of(parser.get());
        } catch (BadInputException e) {
            assertThat(e.getMessage()).isNotBlank();
            return Optional.empty();
        }
    }

    private static final class Scratch {
        static final Path FOLDER = create();

        private static Path create() {
            try {
                Path folder = Files.createTempDirectory("rugwatch-fuzz");
                folder.toFile().deleteOnExit();
                folder.resolve("input").toFile().deleteOnExit();
                return folder;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
