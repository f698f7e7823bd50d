/* Copies messages to and from port 53, from which user space learns the names of addresses. */
#pragma once

#define DNS_PORT __builtin_bswap16(53)
#define DNS_BYTES 4096

struct transfer {
    __u64 headers; /* an array of struct mmsghdr, for the calls that take one */
    long result;
    int descriptor, received, batched;
};

struct buffer {
    __u64 start, size;
};

static __noinline void record_dns(struct transfer *transfer, struct buffer *buffer, __u64 length, __u64 address) {
    /* With MSG_TRUNC a call reports more than it wrote, and the rest would be the caller's own invention. */
    if (transfer->received && length > buffer->size)
        return;
    if (length > buffer->size)
        length = buffer->size;
    struct sock *sock = socket_of(transfer->descriptor);
    if (!sock || !is_internet(BPF_CORE_READ(sock, __sk_common.skc_family)))
        return;
    __be16 connected = BPF_CORE_READ(sock, __sk_common.skc_dport), port = connected;
    if (!connected)
        bpf_probe_read_user(&port, sizeof(port), (void *)address + 2);
    struct event *event = port == DNS_PORT ? begin(SYSCALL_DRAFT, DNS, 0) : 0;
    if (!event)
        return;
    event->flags = transfer->received;
    describe_socket(event, sock);
    if (connected)
        add_peer(event, sock);
    else if (!add_user_address(event, address, 0))
        return;
    barrier_var(length);
    if (length > DNS_BYTES)
        length = DNS_BYTES;
    if (bpf_probe_read_user(text_end(event), length, (void *)buffer->start) == 0)
        end_string(event, 0, length + 1);
    submit(event);
}

/* Takes the first buffer of a vector, or the second after the length that comes first over TCP. */
static __always_inline void record_vector(struct transfer *transfer, __u64 vector, __u64 length, __u64 address) {
    struct buffer buffer = {};
    bpf_probe_read_user(&buffer, sizeof(buffer), (void *)vector);
    if (buffer.size == 2 && length > 2 && !transfer->received)
        bpf_probe_read_user(&buffer, sizeof(buffer), (void *)vector + sizeof(buffer));
    record_dns(transfer, &buffer, length, address);
}

static long on_dns_message(__u32 index, struct transfer *transfer) {
    struct {
        __u64 address, address_length, vector, unused[4];
        __u32 length, padding;
    } header = {};

    bpf_probe_read_user(&header, transfer->batched ? sizeof(header) : 3 * sizeof(__u64),
                        (void *)transfer->headers + (__u64)index * MMSGHDR_BYTES);
    record_vector(transfer, header.vector, transfer->batched ? header.length : transfer->result, header.address);
    return 0;
}

static __always_inline void record_any_dns(__u64 *context) {
    struct pt_regs *regs = (struct pt_regs *)context[0];
    int number = regs->orig_ax;
    struct transfer transfer = {
        .headers = regs->si,
        .result = context[1],
        .descriptor = regs->di,
        .received = number == SYS_read || number == SYS_recvfrom || number == SYS_recvmsg || number == SYS_recvmmsg,
        .batched = number == SYS_sendmmsg || number == SYS_recvmmsg,
    };
    struct buffer buffer = {regs->si, regs->dx};
    if (transfer.result <= 0)
        return;
    if (number == SYS_read || number == SYS_write || number == SYS_sendto || number == SYS_recvfrom)
        record_dns(&transfer, &buffer, transfer.result, number > SYS_write ? regs->r8 : 0);
    else if (number == SYS_writev)
        record_vector(&transfer, transfer.headers, transfer.result, 0);
    else if (number == SYS_sendmsg || number == SYS_recvmsg || transfer.batched)
        bpf_loop(transfer.batched ? transfer.result : 1, on_dns_message, &transfer, 0);
}
