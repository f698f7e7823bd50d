/* In one network namespace, hands traffic for any outside address and port to the decoy's two sockets. */
#include "kernel.h"
#include <bpf/bpf_helpers.h>

char LICENSE[] SEC("license") = "Dual BSD/GPL";

#define SK_PASS 1

/* The sandbox's own addresses in network order, set before the program is loaded. */
const volatile struct {
    __u32 ip4;
    __u32 ip6[4];
} own SEC(".rodata") = {};

struct {
    __uint(type, BPF_MAP_TYPE_SOCKMAP);
    __uint(max_entries, 2);
    __type(key, __u32);
    __type(value, __u64);
} decoy_sockets SEC(".maps");

static __always_inline int stays_inside(struct bpf_sk_lookup *lookup) {
    if (lookup->family == AF_INET) {
        __u32 address = lookup->local_ip4;
        return (address & 0xff) == 127 || address == own.ip4;
    }
    __u32 a = lookup->local_ip6[0], b = lookup->local_ip6[1], c = lookup->local_ip6[2], d = lookup->local_ip6[3];
    return ((a | b | c) == 0 && d == __builtin_bswap32(1)) ||
           (a == own.ip6[0] && b == own.ip6[1] && c == own.ip6[2] && d == own.ip6[3]);
}

SEC("sk_lookup")
int redirect(struct bpf_sk_lookup *lookup) {
    /* The package's own listeners keep working, and a closed local port still refuses. */
    if (stays_inside(lookup))
        return SK_PASS;
    __u32 slot = lookup->protocol == IPPROTO_UDP;
    void *socket = bpf_map_lookup_elem(&decoy_sockets, &slot);
    if (socket) {
        bpf_sk_assign(lookup, socket, 0);
        bpf_sk_release(socket);
    }
    return SK_PASS;
}
