package dev.rugwatch.sandbox;

import com.google.common.primitives.Longs;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;

/** Moves the time that a sandbox's programs see; `sandbox-image/clock.c` reads the same page. */
public final class SandboxClock implements AutoCloseable {
    private static final int ELAPSED = 0;
    private static final int DATE_SHIFT = 1;
    private static final int RACING = 2;

    private final Arena arena = Arena.ofShared();
    private final MemorySegment page;

    /** The sandbox can write to this file, so it is never mapped here and is taken as a hint. */
    private final RandomAccessFile nextDue;

    SandboxClock(Path file, Path dueFile) throws IOException {
        nextDue = new RandomAccessFile(dueFile.toFile(), "rw");
        forgetWaits();
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            page = channel.map(FileChannel.MapMode.READ_WRITE, 0, 3L * Long.BYTES, arena);
        }
    }

    /** How much time has been skipped so far. */
    public Duration skipped() {
        return Duration.ofNanos(page.getAtIndex(ValueLayout.JAVA_LONG, ELAPSED));
    }

    /** Lets time pass: timers that were due in it fire. */
    public void skip(Duration time) {
        page.setAtIndex(ValueLayout.JAVA_LONG, ELAPSED, skipped().plus(time).toNanos());
    }

    /** How soon the first wait ends that a program has been in since {@link #forgetWaits}. */
    public Duration untilNextWaitEnds() {
        try {
            byte[] due = new byte[Long.BYTES];
            nextDue.seek(0);
            nextDue.readFully(due);
            return Duration.ofNanos(Long.reverseBytes(Longs.fromByteArray(due))).minus(skipped());
        } catch (IOException e) {
            return Duration.ZERO;
        }
    }

    public void forgetWaits() {
        try {
            nextDue.seek(0);
            nextDue.write(Longs.toByteArray(Long.reverseBytes(Long.MAX_VALUE)));
        } catch (IOException e) {
            // Time then passes in the smallest steps.
        }
    }

    /** Sets the date relative to today. Only for a sandbox in which nothing runs. */
    public void setDate(Duration ahead) {
        page.setAtIndex(
                ValueLayout.JAVA_LONG, DATE_SHIFT, ahead.minus(skipped()).toNanos());
    }

    /** While racing, waiting programs look at the clock every millisecond. */
    public void setRacing(boolean racing) {
        page.setAtIndex(ValueLayout.JAVA_LONG, RACING, racing ? 1 : 0);
    }

    @Override
    public void close() throws IOException {
        try (nextDue) {
            arena.close();
        }
    }
}
