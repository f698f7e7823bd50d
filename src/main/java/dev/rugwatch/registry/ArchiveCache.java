package dev.rugwatch.registry;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/** Archives on disk, named by their digest. A file enters only after its digest has been checked. */
public final class ArchiveCache {
    private static final long KEPT_BYTES = 4L << 30;
    private static final Duration IN_USE = Duration.ofHours(2);
    private static final Duration PRUNE_EVERY = Duration.ofHours(1);

    private final Path folder;
    private final AtomicReference<Instant> pruned = new AtomicReference<>(Instant.EPOCH);

    public ArchiveCache(Path folder) {
        this.folder = folder;
    }

    public Optional<Path> find(Integrity integrity) {
        try {
            return Optional.of(Files.setLastModifiedTime(pathOf(integrity), FileTime.from(Instant.now())));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private Path pathOf(Integrity integrity) {
        return folder.resolve(integrity.digest().replace(':', '-'));
    }

    public Path newDraft() throws IOException {
        Files.createDirectories(folder);
        prune();
        return Files.createTempFile(folder, "draft", "");
    }

    /** Moves a draft in under the digest of its content. */
    public Path admit(Path draft, Integrity verified) throws IOException {
        return Files.move(draft, pathOf(verified), StandardCopyOption.ATOMIC_MOVE);
    }

    /** Drops the least recently used files beyond the size limit. */
    private void prune() throws IOException {
        Instant now = Instant.now();
        Instant last = requireNonNull(pruned.get());
        if (last.plus(PRUNE_EVERY).isAfter(now) || !pruned.compareAndSet(last, now)) {
            return;
        }
        record Entry(Path file, long used, long size) {}
        try (Stream<Path> files = Files.list(folder)) {
            long total = 0;
            for (Entry entry : files.map(file -> new Entry(
                            file, file.toFile().lastModified(), file.toFile().length()))
                    .sorted(Comparator.comparingLong(Entry::used).reversed())
                    .toList()) {
                total += entry.size();
                boolean unwanted = total > KEPT_BYTES
                        || entry.file().getFileName().toString().startsWith("draft");
                if (unwanted && entry.used() < now.minus(IN_USE).toEpochMilli()) {
                    Files.deleteIfExists(entry.file());
                }
            }
        }
    }
}
