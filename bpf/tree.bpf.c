/* Records some processes and all that they start, however far a descendant gets from its parent. */
#include "record.h"

#include "dns.h"

#define FIRST_PID_NAMESPACE 0xEFFFFFFC
#define DEEPEST_NAMESPACE 8
#define URING_EPOLL_CTL 29

/* The inode of Rugwatch's own process id namespace, set before the program is loaded. */
const volatile __u64 own_namespace SEC(".rodata") = 0;

struct {
    __uint(type, BPF_MAP_TYPE_HASH);
    __uint(max_entries, 1 << 15);
    __type(key, __u32);
    __type(value, __u64);
} members SEC(".maps");

static __noinline __u32 nested_id(struct task_struct *task) {
    struct pid *pid = BPF_CORE_READ(task, group_leader, thread_pid);
    void *numbers = __builtin_preserve_access_index(&pid->numbers);
    __u32 innermost = BPF_CORE_READ(pid, level);
    for (__u32 level = 1; level <= innermost && level < DEEPEST_NAMESPACE; level++) {
        struct upid *number = numbers + level * bpf_core_type_size(struct upid);
        if (BPF_CORE_READ(number, ns, ns.inum) == own_namespace)
            return BPF_CORE_READ(number, nr);
    }
    return 0;
}

/* The id that Rugwatch sees; 0 for a process that it cannot see. */
static __always_inline __u32 process_id(struct task_struct *task) {
    return own_namespace == FIRST_PID_NAMESPACE ? BPF_CORE_READ(task, tgid) : nested_id(task);
}

static __always_inline int followed(void) {
    __u32 id = own_namespace == FIRST_PID_NAMESPACE ? bpf_get_current_pid_tgid() >> 32 : nested_id(current_task());
    return bpf_map_lookup_elem(&members, &id) != 0;
}

SEC("tp_btf/sys_exit")
int on_syscall(__u64 *context) {
    if (!followed())
        return 0;
    record_any_dns(context);
    return record_syscall(context);
}

SEC("tp_btf/sched_process_exec")
int on_exec(__u64 *context) {
    return followed() ? record_exec(context) : 0;
}

/* Runs before the child does. */
SEC("tp_btf/sched_process_fork")
int on_fork(__u64 *context) {
    if (!followed())
        return 0;
    struct task_struct *child = (struct task_struct *)context[1];
    __u32 id = process_id(child);
    __u64 present = 1;
    if (child->pid == child->tgid && bpf_map_update_elem(&members, &id, &present, 0) != 0)
        count_lost();
    return 0;
}

SEC("tp_btf/sched_process_exit")
int on_exit(__u64 *context) {
    struct task_struct *task = current_task();
    __u32 id = process_id(task);
    /* Several threads may find that none is left, and only one of them succeeds in deleting. */
    if (!followed() || BPF_CORE_READ(task, signal, live.counter) != 0 || bpf_map_delete_elem(&members, &id) != 0)
        return 0;
    int status = BPF_CORE_READ(task, signal, group_exit_code);
    struct event *event = begin(EXIT_DRAFT, EXIT, status ? status : BPF_CORE_READ(task, exit_code));
    if (event)
        submit(event);
    return 0;
}

/* Node's event loop registers descriptors this way, which opens nothing. */
SEC("tp_btf/io_uring_submit_req")
int on_uring(__u64 *context) {
    struct io_kiocb *request = (struct io_kiocb *)context[0];
    __u8 opcode = BPF_CORE_READ(request, opcode);
    if (opcode != URING_EPOLL_CTL && followed())
        on_notable_call(URING, 0, opcode, 0);
    return 0;
}
