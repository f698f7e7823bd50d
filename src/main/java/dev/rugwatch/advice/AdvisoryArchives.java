package dev.rugwatch.advice;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Suppliers;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimap;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.registry.WebFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** OSV's `all.zip` files, read once. Nothing is sent anywhere. */
final class AdvisoryArchives implements Advisories {
    private final String location;
    private final WebFiles web;

    /** Without their long texts, by ecosystem and name. */
    private final Supplier<Multimap<PackageName, JsonNode>> records = Suppliers.memoize(this::read);

    AdvisoryArchives(String location, WebFiles web) {
        this.web = web;
        this.location = location;
    }

    @Override
    public Map<PackageRef, List<JsonNode>> about(List<PackageRef> releases) {
        return Maps.toMap(
                releases,
                release -> records.get().get(release.name()).stream()
                        .filter(record -> AffectedVersions.include(record, release))
                        .toList());
    }

    private Multimap<PackageName, JsonNode> read() {
        Multimap<PackageName, JsonNode> all = ArrayListMultimap.create();
        for (String archive : archives()) {
            byte[] content = web.read(archive)
                    .orElseThrow(() -> new BadInputException("--osv: there is no archive at " + archive));
            try (org.apache.commons.compress.archivers.zip.ZipFile zip =
                    org.apache.commons.compress.archivers.zip.ZipFile.builder()
                            .setByteArray(content)
                            .setIgnoreLocalFileHeader(true)
                            .get()) {
                for (var entry : Collections.list(zip.getEntries())) {
                    if (entry.getName().endsWith(".json")
                            && Json.MAPPER.readTree(zip.getInputStream(entry)) instanceof ObjectNode record) {
                        record.retain("id", "aliases", "summary", "withdrawn", "affected", "database_specific");
                        record.path("affected")
                                .valueStream()
                                .flatMap(affected -> AffectedVersions.subjectOf(affected).stream())
                                .distinct()
                                .forEach(name -> all.put(name, record));
                    }
                }
            } catch (IOException e) {
                throw new BadInputException(
                        "--osv: " + archive + " is no archive of OSV records: " + RugwatchException.describe(e), e);
            }
        }
        return all;
    }

    private List<String> archives() {
        if (WebFiles.isUrl(location) || !Files.isDirectory(Path.of(location))) {
            return List.of(location);
        }
        try (Stream<Path> files = Files.walk(Path.of(location), 4)) {
            return Optional.of(files.filter(file -> file.endsWith("all.zip"))
                            .map(Path::toString)
                            .sorted()
                            .toList())
                    .filter(found -> !found.isEmpty())
                    .orElseThrow(() -> new BadInputException("--osv: " + location + " holds no all.zip"));
        } catch (IOException | UncheckedIOException e) {
            throw new BadInputException("--osv: cannot read " + location, e);
        }
    }
}
