package dev.rugwatch.probe;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.model.Settings;
import dev.rugwatch.recording.KernelEvent;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import jnr.ffi.Pointer;
import org.jspecify.annotations.Nullable;

/** Delivers the kernel events of one cgroup, or of some process trees, in order, and counts those that it could not. */
public final class Probe implements AutoCloseable {
    public static final int DEFAULT_RING_BYTES = 16 << 20;
    private static final Duration MOST_CATCHING_UP = Duration.ofSeconds(5);
    private static final Duration POLL = Duration.ofMillis(5);
    private final BpfObject object;
    private final List<String> programs;
    private final Consumer<KernelEvent> sink;
    private final EventDecoder decoder = new EventDecoder();
    // A field, because native code does not keep a callback reachable.
    private final Native.Sample callback = this::onSample;
    private final Pointer ring;
    private final Thread reader;
    private final AtomicLong undecodable = new AtomicLong();
    private volatile boolean closing;
    private volatile long deliveredUpTo;
    private volatile long cutOff = Long.MAX_VALUE;

    /** @param cgroup a folder of the unified cgroup hierarchy */
    public Probe(Settings settings, Path cgroup, int ringBytes, Consumer<KernelEvent> sink) {
        this(new BpfObject(settings, "probe"), List.of("on_syscall", "on_exec", "on_exit"), cgroup, ringBytes, sink);
    }

    /** @param scope a file whose inode tells the programs where to look */
    Probe(BpfObject object, List<String> programs, Path scope, int ringBytes, Consumer<KernelEvent> sink) {
        this.sink = sink;
        this.object = object;
        this.programs = programs;
        try {
            object.resize("events", ringBytes);
            object.load(ByteBuffer.allocate(Long.BYTES)
                    .order(ByteOrder.nativeOrder())
                    .putLong(idOf(scope))
                    .array());
            programs.forEach(object::attach);
            ring = Native.checked(
                    Native.libbpf().ring_buffer__new(object.mapDescriptor("events"), callback, null, null),
                    "map the ring buffer");
        } catch (RuntimeException e) {
            object.close();
            throw e;
        }
        reader = Thread.ofPlatform().name("probe").daemon().start(() -> {
            while (!closing) {
                long began = System.nanoTime();
                drain();
                deliveredUpTo = began;
                LockSupport.parkNanos(POLL.toNanos());
            }
        });
    }

    public static void warmUp() {
        var _ = Native.libbpf();
    }

    private static long idOf(Path scope) {
        try {
            return (Long) Files.getAttribute(scope, "unix:ino");
        } catch (IOException e) {
            throw new RugwatchException("cannot find what to trace", e);
        }
    }

    private int onSample(@Nullable Pointer context, Pointer data, long size) {
        byte[] bytes = new byte[(int) size];
        data.get(0, bytes, 0, bytes.length);
        try {
            KernelEvent event = decoder.decode(bytes);
            if (event.time() > cutOff) {
                return -1;
            }
            if (System.nanoTime() - MOST_CATCHING_UP.toNanos() > cutOff) {
                undecodable.incrementAndGet();
            } else {
                sink.accept(event);
            }
        } catch (RuntimeException e) {
            // An exception must not cross into native code.
            undecodable.incrementAndGet();
        }
        return closing ? -1 : 0;
    }

    /** Delivers nothing that happens from now on, so that draining ends even while the processes are busy. */
    void cutOff() {
        cutOff = System.nanoTime();
    }

    /** Whether every event before a time has been delivered. Unlike draining, this cannot be held up by a flood. */
    public boolean delivered(long time) {
        return deliveredUpTo >= time;
    }

    /** Returns once every event so far has been delivered. */
    public synchronized void drain() {
        Native.libbpf().ring_buffer__consume(ring);
    }

    /** Events that did not fit the ring, were skipped by the kernel or could not be read whole. */
    public long lostEvents() {
        long[] overflowed = new long[1];
        Native.checked(
                Native.libbpf().bpf_map_lookup_elem(object.mapDescriptor("lost"), new int[1], overflowed),
                "count lost events");
        return overflowed[0]
                + undecodable.get()
                + programs.stream().mapToLong(object::skippedRuns).sum();
    }

    @Override
    public void close() {
        if (closing) {
            return;
        }
        closing = true;
        Uninterruptibles.joinUninterruptibly(reader);
        Native.libbpf().ring_buffer__free(ring);
        object.close();
    }
}
