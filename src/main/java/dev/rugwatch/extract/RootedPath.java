package dev.rugwatch.extract;

import dev.rugwatch.fact.FactText;
import dev.rugwatch.fact.Location;
import dev.rugwatch.fact.Source;
import dev.rugwatch.knowledge.Place;
import dev.rugwatch.knowledge.Root;
import dev.rugwatch.recording.Identity;
import java.util.Map;
import java.util.stream.Stream;

/** A path in a sandbox, from the nearest folder whose place differs between sandboxes. */
public record RootedPath(Root root, String below) {
    /** @param packageName of the release under scan */
    public static RootedPath of(String path, Identity identity, String packageName) {
        String packageFolder = packageFolder(identity, packageName);
        if (within(path, packageFolder)) {
            return new RootedPath(Root.PACKAGE, path.substring(packageFolder.length()));
        }
        return Stream.of(
                        Map.entry(Root.INSTALL, identity.installFolder()),
                        Map.entry(Root.WORKSPACE, identity.workspace()),
                        Map.entry(Root.HOME, identity.home()))
                .filter(folder -> path.startsWith(folder.getValue()))
                .map(folder -> new RootedPath(
                        folder.getKey(), path.substring(folder.getValue().length())))
                .findFirst()
                .orElseGet(() -> new RootedPath(Root.SYSTEM, path));
    }

    public static String packageFolder(Identity identity, String packageName) {
        return identity.installFolder() + "/node_modules/" + packageName;
    }

    public static boolean within(String path, String folder) {
        return path.equals(folder) || path.startsWith(folder + "/");
    }

    /** As it is, with nothing in it taken for a canary or an id. */
    public Location.At location() {
        return new Location.At(root, below);
    }

    public Place place() {
        return location().place();
    }

    boolean is(Source source) {
        return source.equals(new Source.PlantedFile(root, below));
    }

    RootedPath with(String other) {
        return new RootedPath(root, other);
    }

    String text() {
        return FactText.write(root) + below;
    }
}
