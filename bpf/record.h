/*
 * Records what the current process does, on x86-64 and Linux 5.17 or later.
 * Syscalls are read at their exit, where the result is known and their arguments are paged in.
 */
#pragma once

#include "kernel.h"
#include <bpf/bpf_helpers.h>
#include <bpf/bpf_core_read.h>
#include "event.h"
#include "text.h"
#include "sockets.h"

/* The kernel lends its memory-reading helpers only to programs that declare a GPL-compatible licence. */
char LICENSE[] SEC("license") = "Dual BSD/GPL";

#define TS_COMPAT 2
#define X32_SYSCALL_BIT 0x40000000
#define ENOSPC 28
#define EINPROGRESS 115
#define CREAT_FLAGS 01101
#define WRITING_FLAGS 01103
#define RECENT_READ_BITS 14
#define MMSGHDR_BYTES 64

enum syscall {
    SYS_read = 0,
    SYS_write = 1,
    SYS_open = 2,
    SYS_pwrite64 = 18,
    SYS_writev = 20,
    SYS_sendfile = 40,
    SYS_connect = 42,
    SYS_sendto = 44,
    SYS_recvfrom = 45,
    SYS_sendmsg = 46,
    SYS_recvmsg = 47,
    SYS_bind = 49,
    SYS_listen = 50,
    SYS_execve = 59,
    SYS_truncate = 76,
    SYS_ftruncate = 77,
    SYS_rename = 82,
    SYS_mkdir = 83,
    SYS_rmdir = 84,
    SYS_creat = 85,
    SYS_link = 86,
    SYS_unlink = 87,
    SYS_symlink = 88,
    SYS_chmod = 90,
    SYS_fchmod = 91,
    SYS_ptrace = 101,
    SYS_mknod = 133,
    SYS_openat = 257,
    SYS_mkdirat = 258,
    SYS_mknodat = 259,
    SYS_unlinkat = 263,
    SYS_renameat = 264,
    SYS_linkat = 265,
    SYS_symlinkat = 266,
    SYS_fchmodat = 268,
    SYS_fallocate = 285,
    SYS_pwritev = 296,
    SYS_recvmmsg = 299,
    SYS_open_by_handle_at = 304,
    SYS_sendmmsg = 307,
    SYS_process_vm_readv = 310,
    SYS_process_vm_writev = 311,
    SYS_renameat2 = 316,
    SYS_execveat = 322,
    SYS_openat2 = 437,
    SYS_pidfd_getfd = 438,
    SYS_fchmodat2 = 452,
};

struct {
    __uint(type, BPF_MAP_TYPE_RINGBUF);
    __uint(max_entries, 1 << 24);
} events SEC(".maps");

struct {
    __uint(type, BPF_MAP_TYPE_ARRAY);
    __uint(max_entries, 1);
    __type(key, __u32);
    __type(value, __u64);
} lost SEC(".maps");

struct {
    __uint(type, BPF_MAP_TYPE_ARRAY);
    __uint(max_entries, 1 << RECENT_READ_BITS);
    __type(key, __u32);
    __type(value, __u64);
} recent_reads SEC(".maps");

/* One draft for each program, in case one interrupts another. */
enum draft { SYSCALL_DRAFT, EXEC_DRAFT, EXIT_DRAFT, DRAFTS };

struct {
    __uint(type, BPF_MAP_TYPE_PERCPU_ARRAY);
    __uint(max_entries, DRAFTS);
    __type(key, __u32);
    __type(value, struct event);
} drafts SEC(".maps");

/* The id by which events name a process. */
static __always_inline __u32 process_id(struct task_struct *task);

static __noinline struct event *begin(__u32 draft, enum kind kind, long result) {
    struct event *event = bpf_map_lookup_elem(&drafts, &draft);
    if (!event)
        return 0;
    struct task_struct *task = current_task();
    __builtin_memset(event, 0, HEADER_BYTES);
    event->time = bpf_ktime_get_ns();
    event->kind = kind;
    event->result = result;
    event->pid = process_id(task);
    event->parent = process_id(BPF_CORE_READ(task, real_parent));
    return event;
}

static __always_inline void count_lost(void) {
    __u32 only = 0;
    __u64 *count = bpf_map_lookup_elem(&lost, &only);
    if (count)
        __sync_fetch_and_add(count, 1);
}

static __noinline void submit(struct event *event) {
    __u64 size = HEADER_BYTES + event->used;
    barrier_var(size);
    /* The reader polls on a short timer, which costs the traced process less than waking it. */
    if (size <= sizeof(*event) && bpf_ringbuf_output(&events, event, size, 1 /* BPF_RB_NO_WAKEUP */) != 0)
        count_lost();
}

/* Once the ring is half full, reads that failed or are repeats make way, so that a flood cannot push out the rest. */
static __always_inline int makes_way(__u64 flags, struct file *opened) {
    if ((flags & WRITING_FLAGS) || bpf_ringbuf_query(&events, 0 /* BPF_RB_AVAIL_DATA */) <
                                       bpf_ringbuf_query(&events, 1 /* BPF_RB_RING_SIZE */) / 2)
        return 0;
    if (!opened)
        return 1;
    __u64 inode = (__u64)BPF_CORE_READ(opened, f_inode);
    __u32 slot = (inode * 0x9E3779B97F4A7C15) >> (64 - RECENT_READ_BITS);
    __u64 *recent = bpf_map_lookup_elem(&recent_reads, &slot);
    if (!recent || *recent == inode)
        return 1;
    *recent = inode;
    return 0;
}

/* The arguments of one syscall, in the form of its most general variant. */
struct call {
    long result;
    __u64 name, new_name, flags;
    int base, new_base;
    __u32 kind, mode;
};

static __noinline void on_path_call(struct call *call) {
    struct file *opened = call->kind == OPEN ? file_of(call->result) : 0;
    if (call->kind == OPEN && makes_way(call->flags, opened))
        return count_lost();
    struct event *event = begin(SYSCALL_DRAFT, call->kind, call->result);
    if (!event)
        return;
    event->flags = call->flags;
    event->mode = call->mode;
    if (opened) {
        event->marks = REAL_PATH;
        event->mode = BPF_CORE_READ(opened, f_inode, i_mode);
        add_file(event, 0, opened);
    } else {
        add_base(event, 0, call->base);
    }
    add_user_string(event, 1, call->name);
    if (call->new_name) {
        add_base(event, 2, call->new_base);
        add_user_string(event, 3, call->new_name);
    }
    submit(event);
}

static __noinline void on_failed_exec(struct call *call) {
    struct event *event = begin(SYSCALL_DRAFT, EXEC, call->result);
    if (!event)
        return;
    add_base(event, 1, call->base);
    add_user_string(event, 2, call->name);
    submit(event);
}

static __noinline void on_socket_call(enum kind kind, long result, int descriptor, __u64 address, __u32 length) {
    struct sock *sock = socket_of(descriptor);
    struct event *event = sock ? begin(SYSCALL_DRAFT, kind, result) : 0;
    if (!event)
        return;
    event->descriptor = descriptor;
    describe_socket(event, sock);
    int connected = kind == CONNECT && (result == 0 || result == -EINPROGRESS) && is_internet(event->family) &&
                    BPF_CORE_READ(sock, __sk_common.skc_dport);
    if (connected)
        add_peer(event, sock);
    else if (kind == LISTEN && is_internet(event->family))
        add_local_address(event, sock);
    else if (kind != LISTEN && !add_user_address(event, address, length))
        return;
    submit(event);
}

struct messages {
    __u64 first;
    long result;
    int descriptor;
};

static long on_message(__u32 index, struct messages *messages) {
    struct {
        __u64 address;
        __u32 length, padding;
    } name = {};
    bpf_probe_read_user(&name, sizeof(name), (void *)messages->first + (__u64)index * MMSGHDR_BYTES);
    if (name.address)
        on_socket_call(SEND, messages->result, messages->descriptor, name.address, name.length);
    return 0;
}

static __always_inline void on_notable_call(enum kind kind, long result, __u64 number, int target) {
    struct event *event = begin(SYSCALL_DRAFT, kind, result);
    if (!event)
        return;
    event->flags = number;
    event->descriptor = target;
    submit(event);
}

#define PATH_CALL(...)                                                                                                 \
    call = (struct call){.result = result, __VA_ARGS__};                                                               \
    break

static __always_inline int record_syscall(__u64 *context) {
    struct pt_regs *regs = (struct pt_regs *)context[0];
    long result = context[1];
    int number = regs->orig_ax;
    __u64 a = regs->di, b = regs->si, c = regs->dx, d = regs->r10, e = regs->r8;
    struct task_struct *task = current_task();
    if (number < 0)
        return 0;
    if ((BPF_CORE_READ(task, thread_info.status) & TS_COMPAT) || (number & X32_SYSCALL_BIT)) {
        on_notable_call(FOREIGN, result, number, 0);
        return 0;
    }

    struct call call;
    __u64 how = 0;
    switch (number) {
    case SYS_open:
        PATH_CALL(.kind = OPEN, .base = AT_FDCWD, .name = a, .flags = b);
    case SYS_creat:
        PATH_CALL(.kind = OPEN, .base = AT_FDCWD, .name = a, .flags = CREAT_FLAGS);
    case SYS_openat:
        PATH_CALL(.kind = OPEN, .base = a, .name = b, .flags = c);
    case SYS_openat2:
        bpf_probe_read_user(&how, sizeof(how), (void *)c);
        PATH_CALL(.kind = OPEN, .base = a, .name = b, .flags = how);
    case SYS_open_by_handle_at:
        PATH_CALL(.kind = OPEN, .base = a, .flags = c);
    case SYS_unlink:
    case SYS_rmdir:
        PATH_CALL(.kind = UNLINK, .base = AT_FDCWD, .name = a);
    case SYS_unlinkat:
        PATH_CALL(.kind = UNLINK, .base = a, .name = b);
    case SYS_rename:
        PATH_CALL(.kind = RENAME, .base = AT_FDCWD, .name = a, .new_base = AT_FDCWD, .new_name = b);
    case SYS_renameat:
        PATH_CALL(.kind = RENAME, .base = a, .name = b, .new_base = c, .new_name = d);
    case SYS_renameat2:
        PATH_CALL(.kind = RENAME, .base = a, .name = b, .new_base = c, .new_name = d, .flags = e);
    case SYS_link:
        PATH_CALL(.kind = LINK, .base = AT_FDCWD, .name = a, .new_base = AT_FDCWD, .new_name = b);
    case SYS_linkat:
        PATH_CALL(.kind = LINK, .base = a, .name = b, .new_base = c, .new_name = d, .flags = e);
    case SYS_symlink:
        PATH_CALL(.kind = SYMLINK, .base = AT_FDCWD, .name = a, .new_base = AT_FDCWD, .new_name = b);
    case SYS_symlinkat:
        PATH_CALL(.kind = SYMLINK, .base = AT_FDCWD, .name = a, .new_base = b, .new_name = c);
    case SYS_mkdir:
        PATH_CALL(.kind = MKDIR, .base = AT_FDCWD, .name = a);
    case SYS_mkdirat:
        PATH_CALL(.kind = MKDIR, .base = a, .name = b);
    case SYS_mknod:
        PATH_CALL(.kind = MKNOD, .base = AT_FDCWD, .name = a);
    case SYS_mknodat:
        PATH_CALL(.kind = MKNOD, .base = a, .name = b);
    case SYS_truncate:
        PATH_CALL(.kind = TRUNCATE, .base = AT_FDCWD, .name = a);
    case SYS_ftruncate:
        PATH_CALL(.kind = TRUNCATE, .base = a);
    case SYS_write:
    case SYS_pwrite64:
    case SYS_writev:
    case SYS_sendfile:
    case SYS_fallocate:
    case SYS_pwritev:
        /* Of writes, only one that found no space is of interest. */
        if (result != -ENOSPC)
            return 0;
        PATH_CALL(.kind = TRUNCATE, .base = a);
    case SYS_chmod:
        PATH_CALL(.kind = CHMOD, .base = AT_FDCWD, .name = a, .mode = b);
    case SYS_fchmod:
        PATH_CALL(.kind = CHMOD, .base = a, .mode = b);
    case SYS_fchmodat:
    case SYS_fchmodat2:
        PATH_CALL(.kind = CHMOD, .base = a, .name = b, .mode = c);
    case SYS_execve:
    case SYS_execveat:
        call = (struct call){.result = result, .base = AT_FDCWD, .name = a};
        if (number == SYS_execveat) {
            call.base = a;
            call.name = b;
        }
        if (result < 0)
            on_failed_exec(&call);
        return 0;
    case SYS_connect:
    case SYS_bind:
    case SYS_listen:
        on_socket_call(number == SYS_connect ? CONNECT : number == SYS_bind ? BIND : LISTEN, result, a, b, c);
        return 0;
    case SYS_sendto:
        if (e)
            on_socket_call(SEND, result, a, e, regs->r9);
        return 0;
    case SYS_sendmsg:
    case SYS_sendmmsg: {
        struct messages messages = {.first = b, .result = result, .descriptor = a};
        bpf_loop(number == SYS_sendmmsg && result > 1 ? result : 1, on_message, &messages, 0);
        return 0;
    }
    case SYS_ptrace:
    case SYS_process_vm_readv:
    case SYS_process_vm_writev:
    case SYS_pidfd_getfd:
        on_notable_call(PTRACE, result, number, number == SYS_ptrace ? b : a);
        return 0;
    default:
        return 0;
    }
    on_path_call(&call);
    return 0;
}

static __always_inline int record_exec(__u64 *context) {
    struct linux_binprm *program = (struct linux_binprm *)context[2];
    struct event *event = begin(EXEC_DRAFT, EXEC, 0);
    if (!event)
        return 0;
    const char *typed = BPF_CORE_READ(program, filename);
    event->marks = REAL_PATH | (BPF_CORE_READ(program, interp) != typed ? SCRIPT : 0);
    for (int descriptor = 0; descriptor <= 2; descriptor++) {
        struct sock *sock = socket_of(descriptor);
        if (sock && is_internet(BPF_CORE_READ(sock, __sk_common.skc_family))) {
            describe_socket(event, sock);
            add_peer(event, sock);
            break;
        }
    }
    add_file(event, 0, BPF_CORE_READ(program, file));
    add_base(event, 1, AT_FDCWD);
    end_string(event, 2, bpf_probe_read_kernel_str(text_end(event), PATH_BYTES, typed));

    struct task_struct *task = current_task();
    __u64 start = BPF_CORE_READ(task, mm, arg_start);
    __u64 length = BPF_CORE_READ(task, mm, arg_end) - start;
    if (length > ARGUMENT_BYTES) {
        length = ARGUMENT_BYTES;
        event->marks |= ARGUMENTS_CUT;
    }
    if (bpf_probe_read_user(text_end(event), length, (void *)start) == 0)
        end_string(event, 3, length + 1);
    else
        event->marks |= ARGUMENTS_CUT;
    submit(event);
    return 0;
}
