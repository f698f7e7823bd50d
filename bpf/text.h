/* Appends paths and strings to an event. */
#pragma once

#define AT_FDCWD (-100)
#define MAX_PATH_STEPS 2048
#define NAME_BYTES 256

static __always_inline struct task_struct *current_task(void) {
    return (struct task_struct *)bpf_get_current_task();
}

static __always_inline char *text_end(struct event *event) {
    return &event->text[event->used & (TEXT_START_LIMIT - 1)];
}

static __always_inline struct file *file_of(int descriptor) {
    struct task_struct *task = current_task();
    struct fdtable *table = BPF_CORE_READ(task, files, fdt);
    struct file *file = 0;
    if ((unsigned int)descriptor < BPF_CORE_READ(table, max_fds))
        bpf_probe_read_kernel(&file, sizeof(file), BPF_CORE_READ(table, fd) + descriptor);
    return file;
}

struct walk {
    struct event *event;
    struct dentry *dentry, *root;
    struct vfsmount *mount, *root_mount;
    __u32 start, finished, unmounted;
};

static long walk_up(__u32 step, struct walk *walk) {
    struct event *event = walk->event;
    struct dentry *dentry = walk->dentry;
    struct vfsmount *vfsmount = walk->mount;
    if (dentry == walk->root && vfsmount == walk->root_mount)
        return walk->finished = 1;
    if (dentry == BPF_CORE_READ(vfsmount, mnt_root)) {
        struct mount *mount = (void *)vfsmount - __builtin_preserve_field_info(((struct mount *)0)->mnt, 0);
        struct mount *parent = BPF_CORE_READ(mount, mnt_parent);
        if (parent == mount)
            return walk->finished = 1;
        walk->dentry = BPF_CORE_READ(mount, mnt_mountpoint);
        walk->mount = __builtin_preserve_access_index(&parent->mnt);
        return 0;
    }
    if (event->used - walk->start > PATH_BYTES - NAME_BYTES)
        return 1;
    long length = bpf_probe_read_kernel_str(text_end(event), NAME_BYTES, BPF_CORE_READ(dentry, d_name.name));
    if (length < 0)
        return 1;
    event->used += length;
    walk->dentry = BPF_CORE_READ(dentry, d_parent);
    if (walk->dentry == dentry)
        return walk->finished = walk->unmounted = 1;
    return 0;
}

/* Writes the names of a path from the leaf up, each ended by a NUL. */
static __noinline void add_path(struct event *event, __u32 slot, struct path *path) {
    struct task_struct *task = current_task();
    struct fs_struct *fs = BPF_CORE_READ(task, fs);
    struct walk walk = {
        .event = event,
        .dentry = BPF_CORE_READ(path, dentry),
        .mount = BPF_CORE_READ(path, mnt),
        .root = BPF_CORE_READ(fs, root.dentry),
        .root_mount = BPF_CORE_READ(fs, root.mnt),
        .start = event->used,
    };
    bpf_loop(MAX_PATH_STEPS, walk_up, &walk, 0);
    event->lengths[slot & 3] = event->used - walk.start;
    if (!walk.finished)
        event->marks |= PATH_CUT;
    if (walk.unmounted && slot == 0)
        event->marks |= NO_MOUNT;
}

static __always_inline void add_file(struct event *event, __u32 slot, struct file *file) {
    add_path(event, slot, __builtin_preserve_access_index(&file->f_path));
}

/* The directory that a relative name starts from, or the file itself where the name is empty. */
static __always_inline void add_base(struct event *event, __u32 slot, int descriptor) {
    struct task_struct *task = current_task();
    struct fs_struct *fs = BPF_CORE_READ(task, fs);
    struct file *file = descriptor == AT_FDCWD ? 0 : file_of(descriptor);
    add_path(event, slot,
             file ? __builtin_preserve_access_index(&file->f_path) : __builtin_preserve_access_index(&fs->pwd));
}

static __always_inline void end_string(struct event *event, __u32 slot, long length_with_nul) {
    if (length_with_nul > 0) {
        event->lengths[slot & 3] = length_with_nul - 1;
        event->used += length_with_nul - 1;
    }
}

static __always_inline void add_user_string(struct event *event, __u32 slot, __u64 address) {
    end_string(event, slot, bpf_probe_read_user_str(text_end(event), PATH_BYTES, (void *)address));
}
