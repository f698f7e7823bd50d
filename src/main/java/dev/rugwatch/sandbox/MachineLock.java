package dev.rugwatch.sandbox;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;

/** A lock that holds across processes and ends with its process. */
public final class MachineLock implements AutoCloseable {
    private final FileChannel channel;

    private MachineLock(FileChannel channel) {
        this.channel = channel;
    }

    static MachineLock exclusive(Path file) throws IOException {
        return take(file, false);
    }

    static MachineLock shared(Path file) throws IOException {
        return take(file, true);
    }

    private static MachineLock take(Path file, boolean shared) throws IOException {
        FileChannel channel = open(file);
        channel.lock(0, Long.MAX_VALUE, shared);
        return new MachineLock(channel);
    }

    /** Empty if another process holds the lock. */
    public static Optional<MachineLock> tryExclusive(Path file) throws IOException {
        FileChannel channel = open(file);
        if (channel.tryLock() == null) {
            channel.close();
            return Optional.empty();
        }
        return Optional.of(new MachineLock(channel));
    }

    private static FileChannel open(Path file) throws IOException {
        return FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
    }

    <T> T releasingAfter(Guarded<T> work) throws IOException {
        try (channel) {
            return work.run();
        }
    }

    interface Guarded<T> {
        T run() throws IOException;
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
