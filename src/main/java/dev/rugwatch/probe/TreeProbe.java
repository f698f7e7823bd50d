package dev.rugwatch.probe;

import dev.rugwatch.model.Settings;
import dev.rugwatch.recording.KernelEvent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** A probe on processes outside any sandbox, and on all that they start from then on. */
public final class TreeProbe implements AutoCloseable {
    private static final int TRACE_RAW_TP = 23;

    private final Probe probe;
    private final int members;

    public TreeProbe(Settings settings, Consumer<KernelEvent> sink) {
        BpfObject object = new BpfObject(settings, "tree");
        List<String> programs = new ArrayList<>(List.of("on_fork", "on_exit", "on_syscall", "on_exec"));
        // Linux has this tracepoint from 6.4 on, unless it was built without io_uring.
        if (Native.libbpf().libbpf_find_vmlinux_btf_id("io_uring_submit_req", TRACE_RAW_TP) > 0) {
            programs.add("on_uring");
        } else {
            object.leaveOut("on_uring");
        }
        probe = new Probe(object, programs, Path.of("/proc/self/ns/pid"), Probe.DEFAULT_RING_BYTES, sink);
        members = object.mapDescriptor("members");
    }

    public void follow(int pid) {
        Native.checked(
                Native.libbpf().bpf_map_update_elem(members, new int[] {pid}, new long[] {1}, 0),
                "follow process " + pid);
    }

    /** For one that had ended before it was followed, and whose id another process could be given. */
    public void forget(int pid) {
        Native.libbpf().bpf_map_delete_elem(members, new int[] {pid});
    }

    public boolean follows(int pid) {
        return Native.libbpf().bpf_map_lookup_elem(members, new int[] {pid}, new long[1]) == 0;
    }

    /** Those that are still running. */
    public Set<Integer> members() {
        Set<Integer> found = new TreeSet<>();
        int[] next = new int[1];
        for (int[] key = null; Native.libbpf().bpf_map_get_next_key(members, key, next) == 0; key = next.clone()) {
            found.add(next[0]);
        }
        return found;
    }

    /** Delivers what has happened so far, and nothing after that. */
    public void stop() {
        probe.cutOff();
        probe.drain();
    }

    public long lostEvents() {
        return probe.lostEvents();
    }

    @Override
    public void close() {
        probe.close();
    }
}
