package dev.rugwatch.probe;

import com.google.common.base.Suppliers;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.model.Setting;
import dev.rugwatch.model.Settings;
import java.util.function.Supplier;
import jnr.ffi.LibraryLoader;
import jnr.ffi.Pointer;
import jnr.ffi.annotations.Delegate;
import jnr.ffi.types.size_t;
import org.jspecify.annotations.Nullable;

/** The C functions that tracing needs. */
final class Native {
    public interface Libbpf {
        @Nullable
        Pointer bpf_object__open_file(String path, @Nullable Pointer options);

        int bpf_object__load(Pointer object);

        void bpf_object__close(Pointer object);

        @Nullable
        Pointer bpf_object__find_map_by_name(Pointer object, String name);

        @Nullable
        Pointer bpf_object__find_program_by_name(Pointer object, String name);

        int bpf_map__set_initial_value(Pointer map, byte[] value, @size_t long size);

        int bpf_map__set_max_entries(Pointer map, int entries);

        int bpf_map__fd(Pointer map);

        int bpf_map_lookup_elem(int map, int[] key, long[] value);

        int bpf_map_update_elem(int map, int[] key, long[] value, long flags);

        int bpf_map_delete_elem(int map, int[] key);

        int bpf_map_get_next_key(int map, int @Nullable [] key, int[] next);

        int bpf_program__set_autoload(Pointer program, boolean load);

        int libbpf_find_vmlinux_btf_id(String name, int attachType);

        int bpf_program__fd(Pointer program);

        @Nullable
        Pointer bpf_program__attach(Pointer program);

        @Nullable
        Pointer bpf_program__attach_netns(Pointer program, int namespace);

        int bpf_link__destroy(Pointer link);

        @Nullable
        Pointer ring_buffer__new(int map, Sample callback, @Nullable Pointer context, @Nullable Pointer options);

        int ring_buffer__consume(Pointer ring);

        void ring_buffer__free(Pointer ring);

        @Nullable
        Pointer libbpf_set_print(@Nullable Pointer printer);
    }

    public interface Sample {
        @Delegate
        int accept(@Nullable Pointer context, Pointer data, @size_t long size);
    }

    public interface Libc {
        int open(String path, int flags);

        int close(int descriptor);

        int setns(int descriptor, int type);

        int setfsuid(int user);

        int setfsgid(int group);

        String strerror(int errno);
    }

    static final Libc LIBC = LibraryLoader.create(Libc.class).load("libc.so.6");

    private static final Supplier<Libbpf> LIBBPF = Suppliers.memoize(() -> {
        try {
            Libbpf library =
                    LibraryLoader.create(Libbpf.class).failImmediately().load("libbpf.so.1");
            if (!Settings.fromEnvironment().get(Setting.DEBUG)) {
                library.libbpf_set_print(null);
            }
            return library;
        } catch (UnsatisfiedLinkError e) {
            throw new RugwatchException("libbpf 1.x is not installed (see `rugwatch doctor`)", e);
        }
    });

    private Native() {}

    static Libbpf libbpf() {
        return LIBBPF.get();
    }

    /** A null pointer passed on to libbpf would end the JVM. */
    static Pointer checked(@Nullable Pointer pointer, String action) {
        if (pointer == null) {
            throw failure(action);
        }
        return pointer;
    }

    static int checked(int result, String action) {
        if (result < 0) {
            throw failure(action);
        }
        return result;
    }

    private static RugwatchException failure(String action) {
        int errno = jnr.ffi.Runtime.getSystemRuntime().getLastError();
        return new RugwatchException("cannot " + action + ": " + LIBC.strerror(errno) + " (see `rugwatch doctor`)");
    }
}
