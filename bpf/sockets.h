/* Fills in an event's address, from the socket where it knows and else from the syscall's argument. */
#pragma once

#define S_IFMT 0170000
#define S_IFSOCK 0140000
#define UNIX_NAME_BYTES 108

static __always_inline struct sock *socket_of(int descriptor) {
    struct file *file = file_of(descriptor);
    if (!file || (BPF_CORE_READ(file, f_inode, i_mode) & S_IFMT) != S_IFSOCK)
        return 0;
    struct socket *socket = BPF_CORE_READ(file, private_data);
    return BPF_CORE_READ(socket, sk);
}

static __always_inline int is_internet(__u16 family) {
    return family == AF_INET || family == AF_INET6;
}

static __always_inline void describe_socket(struct event *event, struct sock *sock) {
    event->family = BPF_CORE_READ(sock, __sk_common.skc_family);
    event->protocol = BPF_CORE_READ(sock, sk_protocol);
}

static __always_inline void add_peer(struct event *event, struct sock *sock) {
    event->port = BPF_CORE_READ(sock, __sk_common.skc_dport);
    if (event->family == AF_INET)
        bpf_core_read(event->address, 4, &sock->__sk_common.skc_daddr);
    else if (bpf_core_field_exists(sock->__sk_common.skc_v6_daddr))
        bpf_core_read(event->address, 16, &sock->__sk_common.skc_v6_daddr);
}

static __always_inline void add_local_address(struct event *event, struct sock *sock) {
    event->port = __builtin_bswap16(BPF_CORE_READ(sock, __sk_common.skc_num));
    if (event->family == AF_INET)
        bpf_core_read(event->address, 4, &sock->__sk_common.skc_rcv_saddr);
    else if (bpf_core_field_exists(sock->__sk_common.skc_v6_rcv_saddr))
        bpf_core_read(event->address, 16, &sock->__sk_common.skc_v6_rcv_saddr);
}

/* Returns 0 for a family that is of no interest, such as netlink. */
static __always_inline int add_user_address(struct event *event, __u64 address, __u32 length) {
    __u16 family = 0;
    bpf_probe_read_user(&family, sizeof(family), (void *)address);
    if (event->family == AF_UNIX) {
        __u64 name_length = (__u64)length - sizeof(family);
        barrier_var(name_length);
        if (name_length > UNIX_NAME_BYTES)
            return 0;
        add_base(event, 0, AT_FDCWD);
        if (bpf_probe_read_user(text_end(event), name_length, (void *)address + 2) == 0)
            end_string(event, 1, name_length + 1);
        return 1;
    }
    if (!is_internet(event->family))
        return 0;
    /* An IPv4 datagram socket also sends to an address whose family is left at zero. */
    if (family == 0 && event->kind == SEND)
        family = event->family;
    if (!is_internet(family))
        return 0;
    event->family = family;
    bpf_probe_read_user(&event->port, sizeof(event->port), (void *)address + 2);
    if (family == AF_INET)
        bpf_probe_read_user(event->address, 4, (void *)address + 4);
    else
        bpf_probe_read_user(event->address, 16, (void *)address + 8);
    return 1;
}
