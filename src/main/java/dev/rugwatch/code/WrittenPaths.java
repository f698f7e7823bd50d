package dev.rugwatch.code;

import dev.rugwatch.knowledge.Place;
import dev.rugwatch.knowledge.Root;
import java.util.function.BiPredicate;

/** What a path means, as code spells it: with `~` for the home and `*` for a part that is not known. */
final class WrittenPaths {
    private WrittenPaths() {}

    static boolean holdsSecrets(String path) {
        return anywhere(path, (root, below) -> Place.holdsSecrets(root, below) && !Place.loadedRoutinely(root, below));
    }

    static boolean startsThings(String path) {
        return anywhere(path, (root, below) -> Place.of(root, below) == Place.AUTOSTART);
    }

    /** An unknown start is taken for the home, which is where most such paths begin. */
    private static boolean anywhere(String path, BiPredicate<Root, String> matters) {
        return path.startsWith("/")
                ? matters.test(Root.SYSTEM, path)
                : matters.test(Root.HOME, "/" + path.replaceFirst("^[~*]/+", ""));
    }
}
