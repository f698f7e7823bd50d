package dev.rugwatch.testing;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Random values for property tests. Every run draws the same ones, unless `-Dseed` gives another number. */
public final class Seeded {
    public static final String LOWER = "abcdefghijklmnopqrstuvwxyz";
    public static final String DIGITS = "0123456789";
    public static final String ALPHANUMERIC = LOWER + "ABCDEFGHIJKLMNOPQRSTUVWXYZ" + DIGITS;

    private static final long SEED = Long.parseLong(System.getProperty("seed", "1"));

    private final Random random = new Random(SEED);

    private Seeded() {}

    public static void forAll(int cases, Consumer<Seeded> property) {
        Seeded any = new Seeded();
        for (int index = 1; index <= cases; index++) {
            try {
                property.accept(any);
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("case " + index + " fails with -Dseed=" + SEED + ": " + e, e);
            }
        }
    }

    /** Both ends are included. */
    public int number(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    public long bits() {
        return random.nextLong();
    }

    public <T> T of(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    public String of(String... choices) {
        return of(List.of(choices));
    }

    public <T> List<T> list(int fewest, int most, Supplier<T> item) {
        return Stream.generate(item).limit(number(fewest, most)).toList();
    }

    public String text(int shortest, int longest, String alphabet) {
        List<String> letters =
                alphabet.codePoints().mapToObj(Character::toString).toList();
        return String.join("", list(shortest, longest, () -> of(letters)));
    }

    public <T> List<T> shuffled(List<T> items) {
        List<T> copy = new ArrayList<>(items);
        Collections.shuffle(copy, random);
        return copy;
    }
}
