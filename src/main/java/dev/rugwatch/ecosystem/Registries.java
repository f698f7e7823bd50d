package dev.rugwatch.ecosystem;

import static java.util.Objects.requireNonNull;

import dev.rugwatch.ecosystem.gate.Tree;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.Ecosystem;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.Settings;
import dev.rugwatch.registry.ArchiveCache;
import dev.rugwatch.registry.Release;
import dev.rugwatch.sandbox.SandboxImage;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Every ecosystem's registry, chosen by a package's name. */
public final class Registries {
    private final Map<Ecosystem, Registry> registries = new HashMap<>();

    public Registries(Settings settings, ArchiveCache archives, Supplier<SandboxImage.Contents> image) {
        PackageManager.all().forEach(manager -> registries.put(manager, manager.registry(settings, archives, image)));
    }

    private Registry of(PackageName name) {
        return requireNonNull(registries.get(name.ecosystem()));
    }

    public PackageIndex index(PackageName name) {
        Optional<? extends PackageIndex> index = of(name).index(name);
        index.flatMap(PackageIndex::takedown).ifPresent(takedown -> {
            throw new TakenDownException(takedown);
        });
        return index.filter(found -> !found.orderedVersions().isEmpty())
                .orElseThrow(() -> new BadInputException("the registry has no package " + name));
    }

    /** @param validator from the last poll, if any */
    public Poll poll(PackageName name, @Nullable String validator) {
        return of(name).poll(name, validator);
    }

    public Release release(PackageRef ref) {
        PackageIndex index = index(ref.name());
        return release(index, index.require(ref.version()));
    }

    public Release release(PackageIndex index, String version) {
        return of(index.name())
                .release(index, version)
                .orElseThrow(() -> new BadInputException(
                        "the registry lists " + index.name().at(version) + " but does not serve it"));
    }

    public List<Tree.Fetched> tree(Manifest scanned) {
        return of(scanned.subject().name()).tree(scanned);
    }

    public Map<String, Path> forOtherSystems(PackageRef release) {
        return of(release.name()).forOtherSystems(release);
    }

    public Installation installation(Release release, List<String> extras, SandboxImage.Contents image) {
        return of(release.ref().name()).installation(release, extras, image);
    }
}
