package dev.rugwatch.registry;

import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import java.util.Optional;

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

    public Release release(PackageRef ref) {
        PackageIndex index = index(ref.name());
        String version = index.require(ref.version());
        Optional<Release> release = switch (index) {
            case Packument packument -> npm.release(packument, version);
            case PypiProject project -> pypi.release(project, version);
        };
        return release.orElseThrow(
                () -> new BadInputException("the registry lists " + ref.name().at(version) + " but does not serve it"));
    }
}
