package dev.rugwatch.feed;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.Digests;
import dev.rugwatch.registry.WebFiles;
import java.io.File;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What a signature vouched for.
 *
 * @param subject the release, package or files that were checked
 */
public record Verification(String keyid, String predicateType, String subject) {
    /** Checks an envelope, a whole export, or one file of an export. Throws {@link Envelope.RejectedException}. */
    public static Verification of(String given, List<VerifyingKey> keys, WebFiles files) {
        String location = (WebFiles.isUrl(given)
                        ? given
                        : Path.of(given).toAbsolutePath().normalize().toString().replace(File.separatorChar, '/'))
                .replaceFirst("/+$|/" + Mirror.INDEX + "$", "");
        int inside = location.lastIndexOf("/v1/");
        Optional<byte[]> ownIndex =
                location.matches(".*/v1/(feed|keys|packages|manifests|statements|osv|vulns|sboms).*")
                        ? Optional.empty()
                        : files.read(location + "/" + Mirror.INDEX);
        if (ownIndex.isPresent()) {
            return ofFiles(location, ownIndex.get(), null, keys, files);
        }
        byte[] content = files.read(location)
                .orElseThrow(() -> new BadInputException(given + " is neither a file nor an export"));
        Optional<byte[]> index =
                inside < 0 ? Optional.empty() : files.read(location.substring(0, inside + 1) + Mirror.INDEX);
        if (index.isPresent()) {
            return ofFiles(location.substring(0, inside), index.get(), location.substring(inside + 1), keys, files);
        }
        Envelope envelope = envelope(content);
        VerifyingKey key = envelope.verify(keys);
        Statement statement = envelope.statement();
        return new Verification(
                key.id(),
                statement.predicateType(),
                statement.subject().stream()
                        .map(Statement.Subject::name)
                        .limit(3)
                        .collect(joining(", ")));
    }

    private static Envelope envelope(byte[] content) {
        return Envelope.parse(content)
                .orElseThrow(() -> new Envelope.RejectedException("it is not a signed statement"));
    }

    /** @param only null for every file */
    private static Verification ofFiles(
            String root, byte[] index, @Nullable String only, List<VerifyingKey> keys, WebFiles files) {
        Envelope envelope = envelope(index);
        VerifyingKey key = envelope.verify(keys);
        Statement statement = envelope.statement();
        if (!statement.predicateType().equals(Statement.MIRROR)) {
            throw new Envelope.RejectedException(Mirror.INDEX + " is not a list of files");
        }
        Map<String, Statement.Subject> listed = Maps.uniqueIndex(statement.subject(), Statement.Subject::name);
        Set<String> paths = new TreeSet<>(only == null ? listed.keySet() : Set.of(only));
        if (only == null && !WebFiles.isUrl(root)) {
            paths.addAll(MirrorFolder.filesIn(Path.of(root)));
        }
        for (String path : paths) {
            Statement.Subject signed = listed.get(path);
            if (signed == null) {
                throw new Envelope.RejectedException(path + " was not exported");
            }
            byte[] content = files.read(root + "/" + path)
                    .orElseThrow(() -> new Envelope.RejectedException(path + " is missing"));
            if (!HexFormat.of()
                    .formatHex(Digests.of("SHA-256").digest(content))
                    .equals(signed.digest().get("sha256"))) {
                throw new Envelope.RejectedException(path + " has been changed");
            }
        }
        return new Verification(
                key.id(),
                Statement.MIRROR,
                (only == null ? paths.size() + " files" : only) + ", exported at "
                        + statement.predicate().path("exportedAt").asText());
    }
}
