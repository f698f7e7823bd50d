package dev.rugwatch.ecosystem;

import dev.rugwatch.ecosystem.gate.GateProtocol;
import dev.rugwatch.fact.Dependency;
import dev.rugwatch.model.Ecosystem;
import dev.rugwatch.model.Ecosystems;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.Settings;
import dev.rugwatch.recording.Identity;
import dev.rugwatch.registry.ArchiveCache;
import dev.rugwatch.registry.NetworkSetting;
import dev.rugwatch.sandbox.SandboxImage;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * All that differs between ecosystems. Each has one implementation, in a package of its own, listed in
 * `META-INF/services`. Loading one must need only the libraries of a client that scans nothing.
 */
public interface PackageManager extends Ecosystem {
    static PackageManager of(PackageName name) {
        return (PackageManager) name.ecosystem();
    }

    static List<PackageManager> all() {
        return Ecosystems.all().stream().map(PackageManager.class::cast).toList();
    }

    VersionScheme versions();

    /** @param image asked for only where the machine names no registry, since it takes an engine */
    Registry registry(Settings settings, ArchiveCache archives, Supplier<SandboxImage.Contents> image);

    /** Throws if Rugwatch's own setting for the registry is malformed. Asks no other program. */
    void checkSettings(Settings settings);

    /** The proxies and authorities that the user has given it. Asks no other program, and reads no project's files. */
    default List<NetworkSetting> networkSettings(Settings settings) {
        return List.of();
    }

    PackageFormat format();

    Runners runners();

    GateProtocol gate();

    /** Its name in OSV's records. */
    String osvName();

    Identity.Layout layout();

    /**
     * Where a file of an archive is installed, below {@link Installer#codeFolder}.
     *
     * @param dependency null for the subject's own archive
     */
    String installedPath(PackageName subject, @Nullable Dependency dependency, String file);

    /** What its servers run on, as a manifest's harness names it. */
    String runtime(SandboxImage.Contents image);

    /** Variables that every sandbox gets, since any package may call this ecosystem's tools. */
    default Map<String, String> shellEnvironment(SandboxImage.Contents image) {
        return Map.of();
    }
}
