/* Records the processes of one cgroup. */
#include "record.h"

/* Set before the program is loaded. */
const volatile __u64 watched_cgroup SEC(".rodata") = 0;

/* The id that the process sees itself, in its own namespace. */
static __always_inline __u32 process_id(struct task_struct *task) {
    struct pid *pid = BPF_CORE_READ(task, group_leader, thread_pid);
    void *numbers = __builtin_preserve_access_index(&pid->numbers);
    struct upid *innermost = numbers + BPF_CORE_READ(pid, level) * bpf_core_type_size(struct upid);
    return BPF_CORE_READ(innermost, nr);
}

SEC("tp_btf/sys_exit")
int on_syscall(__u64 *context) {
    return bpf_get_current_cgroup_id() == watched_cgroup ? record_syscall(context) : 0;
}

SEC("tp_btf/sched_process_exec")
int on_exec(__u64 *context) {
    return bpf_get_current_cgroup_id() == watched_cgroup ? record_exec(context) : 0;
}

SEC("tp_btf/sched_process_exit")
int on_exit(__u64 *context) {
    if (bpf_get_current_cgroup_id() != watched_cgroup)
        return 0;
    struct task_struct *task = current_task();
    int status = BPF_CORE_READ(task, exit_code);
    /* Of other threads only one that seccomp ended is of interest: it tried a 32-bit syscall. */
    int refused = (status & 0x7f) == 31 /* SIGSYS */;
    if (!refused && BPF_CORE_READ(task, pid) != BPF_CORE_READ(task, tgid))
        return 0;
    struct event *event = begin(EXIT_DRAFT, refused ? FOREIGN : EXIT, status);
    if (event)
        submit(event);
    return 0;
}
