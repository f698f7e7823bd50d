package dev.rugwatch.ecosystem.npm;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Suppliers;
import dev.rugwatch.ecosystem.Installation;
import dev.rugwatch.ecosystem.PackageIndex;
import dev.rugwatch.ecosystem.Poll;
import dev.rugwatch.ecosystem.Registry;
import dev.rugwatch.ecosystem.gate.Tree;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.registry.ArchiveCache;
import dev.rugwatch.registry.Downloads;
import dev.rugwatch.registry.Integrity;
import dev.rugwatch.registry.Release;
import dev.rugwatch.sandbox.SandboxImage;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lists and fetches npm releases. Every request is built here, from a validated name or from the index. */
public final class NpmRegistry implements Registry {
    private static final String ACCEPT = "application/json";

    private final Supplier<NpmConfig> config;
    private final Downloads<Packument> downloads;

    public NpmRegistry(Supplier<NpmConfig> source, ArchiveCache archives) {
        config = Suppliers.memoize(source::get);
        downloads = new Downloads<>(
                archives,
                uri -> config.get().authorization(uri),
                index -> index.versions().size());
    }

    @Override
    public Optional<Packument> index(PackageName name) {
        return downloads.index(
                addressOf(name), ACCEPT, "the index of " + name, (_, content) -> Packument.read(name, content));
    }

    @Override
    public Poll poll(PackageName name, @Nullable String validator) {
        return Poll.of(downloads.indexIfChanged(
                addressOf(name),
                ACCEPT,
                "the index of " + name,
                validator,
                (_, content) -> Packument.read(name, content)));
    }

    private URI addressOf(PackageName name) {
        return URI.create(config.get().registryOf(name) + name.name().replace("/", "%2f"));
    }

    /** The verified archive of one entry of an index; empty if the registry no longer serves it. */
    public Optional<Path> archive(ObjectNode document) {
        String what =
                document.path("name").asText() + "@" + document.path("version").asText();
        Integrity expected = Packument.integrityIn(document.path("dist"))
                .orElseThrow(() -> new RugwatchException("the registry gives no digest for " + what));
        return downloads.archive(document.at("/dist/tarball").asText(), expected, what);
    }

    @Override
    public Optional<Release> release(PackageIndex index, String version) {
        Packument packument = (Packument) index;
        ObjectNode document = requireNonNull(packument.versions().get(version));
        JsonNode dist = document.path("dist");
        // Mirrors strip these fields, so their absence says nothing unless the registry's own signatures are there.
        Boolean provenance = dist.has("attestations") ? Boolean.TRUE : dist.has("signatures") ? Boolean.FALSE : null;
        String publisher = document.path("_npmUser").path("name").textValue();
        return archive(document)
                .map(archive -> new Release(
                        packument.name().at(version),
                        archive,
                        Integrity.ofCached("sha512", archive),
                        document,
                        new Manifest.Origin(
                                null,
                                packument.times().get(version),
                                publisher == null ? null : PlainText.storable(publisher),
                                provenance,
                                null)));
    }

    boolean needsLogin(PackageName name, ObjectNode document) {
        return downloads.needsLogin(
                addressOf(name), document.at("/dist/tarball").asText());
    }

    @Override
    public List<Tree.Fetched> tree(Manifest scanned) {
        return NpmTree.fetch(scanned, this);
    }

    @Override
    public Installation installation(Release release, List<String> extras, SandboxImage.Contents image) {
        NpmGateway gateway = new NpmGateway(this, Npm.builtInRegistry(image).getHost(), release);
        return new Installation(gateway, site -> new NpmInstaller(site, gateway, release));
    }
}
