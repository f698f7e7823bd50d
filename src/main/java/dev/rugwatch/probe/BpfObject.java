package dev.rugwatch.probe;

import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.model.Setting;
import dev.rugwatch.model.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jnr.ffi.Pointer;

/** A compiled eBPF object and its attachments, which end when it is closed. */
final class BpfObject implements AutoCloseable {
    private final Native.Libbpf libbpf = Native.libbpf();
    private final Pointer object;
    private final List<Pointer> links = new ArrayList<>();

    BpfObject(Settings settings, String name) {
        Path file = settings.get(Setting.INSTALLATION).resolve("target/bpf/" + name + ".bpf.o");
        object = Native.checked(libbpf.bpf_object__open_file(file.toString(), null), "open " + file);
    }

    void resize(String map, int entries) {
        Native.checked(libbpf.bpf_map__set_max_entries(map(map), entries), "size the map " + map);
    }

    /** @param constants the whole of the object's read-only data */
    void load(byte[] constants) {
        Native.checked(
                libbpf.bpf_map__set_initial_value(map(".rodata"), constants, constants.length), "configure the probe");
        Native.checked(libbpf.bpf_object__load(object), "load the eBPF probe");
    }

    void leaveOut(String program) {
        Native.checked(libbpf.bpf_program__set_autoload(program(program), false), "leave out " + program);
    }

    void attach(String program) {
        links.add(Native.checked(libbpf.bpf_program__attach(program(program)), "attach " + program));
    }

    void attachToNamespace(String program, int namespace) {
        links.add(Native.checked(libbpf.bpf_program__attach_netns(program(program), namespace), "attach " + program));
    }

    int mapDescriptor(String name) {
        return Native.checked(libbpf.bpf_map__fd(map(name)), "use the map " + name);
    }

    /** How often the kernel skipped a program because it was already running on that CPU. */
    long skippedRuns(String program) {
        Path info = Path.of("/proc/self/fdinfo/" + libbpf.bpf_program__fd(program(program)));
        try (Stream<String> lines = Files.lines(info)) {
            return lines.filter(line -> line.startsWith("recursion_misses:"))
                    .mapToLong(line ->
                            Long.parseLong(line.substring(line.indexOf(':') + 1).strip()))
                    .sum();
        } catch (IOException e) {
            throw new RugwatchException("cannot read the probe's statistics", e);
        }
    }

    private Pointer map(String name) {
        return Native.checked(libbpf.bpf_object__find_map_by_name(object, name), "find the map " + name);
    }

    private Pointer program(String name) {
        return Native.checked(libbpf.bpf_object__find_program_by_name(object, name), "find the program " + name);
    }

    @Override
    public void close() {
        links.forEach(libbpf::bpf_link__destroy);
        libbpf.bpf_object__close(object);
    }
}
