package dev.rugwatch.sandbox;

import com.google.common.base.Strings;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Moves the time that a sandbox's programs see; `sandbox-image/clock.c` reads the same page. */
public final class SandboxClock implements AutoCloseable {
    private static final int ELAPSED = 0;
    private static final int DATE_SHIFT = 1;
    private static final int RACING = 2;

    /** A program touches file N of the folder while it is in a wait that ends within N seconds, if N is less than this. */
    private static final int SIGNALS = 30;

    private static final FileTime UNTOUCHED = FileTime.fromMillis(0);

    private final Arena arena = Arena.ofShared();
    private final MemorySegment page;

    /** Only their owner can set their times back. So a package can ask for finer steps, and cannot hide a wait. */
    private final List<Path> signals = new ArrayList<>();

    SandboxClock(Path file, Path signalFolder) throws IOException {
        for (int number = 1; number < SIGNALS; number++) {
            signals.add(Files.setPosixFilePermissions(
                    Files.createFile(signalFolder.resolve(Strings.padStart(String.valueOf(number), 2, '0'))),
                    PosixFilePermissions.fromString("rw-rw-rw-")));
        }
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

    /** How much time can pass before the first wait ends that a program has been in since {@link #forgetWaits}; at least a second. */
    public Duration untilNextWaitEnds() {
        return Duration.ofSeconds(IntStream.range(1, SIGNALS)
                .filter(number -> touched(signals.get(number - 1)))
                .findFirst()
                .orElse(SIGNALS));
    }

    private static boolean touched(Path signal) {
        try {
            return !Files.getLastModifiedTime(signal).equals(UNTOUCHED);
        } catch (IOException e) {
            return true;
        }
    }

    public void forgetWaits() {
        try {
            for (Path signal : signals) {
                if (touched(signal)) {
                    Files.setLastModifiedTime(signal, UNTOUCHED);
                }
            }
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
    public void close() {
        arena.close();
    }
}
