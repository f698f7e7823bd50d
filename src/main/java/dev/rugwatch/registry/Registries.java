package dev.rugwatch.registry;

import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The package registries, behind one door. */
public record Registries(NpmRegistry npm, PypiRegistry pypi) {
    public PackageIndex index(PackageName name) {
        Optional<? extends PackageIndex> index = switch (name.ecosystem()) {
            case NPM -> npm.findPackument(name);
            case PYPI -> pypi.findProject(name);
        };
        return index.filter(found -> !found.orderedVersions().isEmpty())
                .orElseThrow(() -> new BadInputException("the registry has no package " + name));
    }

    /** @param validator from the last poll, if any */
    public Poll poll(PackageName name, @Nullable String validator) {
        return switch (name.ecosystem()) {
            case NPM -> outcome(npm.poll(name, validator));
            case PYPI -> outcome(pypi.poll(name, validator));
        };
    }

    private static <I extends PackageIndex> Poll outcome(Optional<Optional<Downloads.Tagged<I>>> reply) {
        if (reply.isEmpty() || reply.get().isEmpty()) {
            return reply.isEmpty() ? new Poll.Gone() : new Poll.Unchanged();
        }
        Downloads.Tagged<I> tagged = reply.get().get();
        if (!tagged.index().orderedVersions().isEmpty()) {
            return new Poll.Listed(tagged.index(), tagged.validator());
        }
        if (tagged.index().malformed() > 0) {
            throw new MalformedReplyException(
                    "the index of " + tagged.index().name(), new IOException("no entry is readable"));
        }
        return new Poll.Gone();
    }

    public Release release(PackageRef ref) {
        PackageIndex index = index(ref.name());
        return release(index, index.require(ref.version()));
    }

    public Release release(PackageIndex index, String version) {
        Optional<Release> release = switch (index) {
            case Packument packument -> npm.release(packument, version);
            case PypiProject project -> pypi.release(project, version);
        };
        return release.orElseThrow(() ->
                new BadInputException("the registry lists " + index.name().at(version) + " but does not serve it"));
    }
}
