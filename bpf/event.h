/* What the probe sends to user space. EventDecoder.java reads the same layout. */
#pragma once

enum kind {
    EXEC = 1, /* real executable, working directory, name as typed, argv */
    EXIT,     /* result is the wait status */
    OPEN,     /* real path if it succeeded and else the base directory, name as typed */
    UNLINK,   /* base directory, name */
    RENAME,   /* base directory, name, new base directory, new name */
    LINK,     /* as RENAME */
    SYMLINK,  /* nothing, target, base directory, name */
    MKDIR,    /* base directory, name */
    MKNOD,    /* base directory, name */
    TRUNCATE, /* base directory, name */
    CHMOD,    /* base directory, name */
    CONNECT,  /* for a unix socket: working directory, name */
    SEND,     /* as CONNECT */
    BIND,     /* as CONNECT */
    LISTEN,   /* no text */
    PTRACE,   /* flags is the syscall, descriptor the target */
    FOREIGN,  /* a 32-bit syscall; flags is its number */
    DNS,      /* the message; flags is 1 if it was received */
    URING,    /* a request through io_uring; flags is its opcode */
};

enum mark {
    PATH_CUT = 1,
    ARGUMENTS_CUT = 2,
    NO_MOUNT = 4, /* the first path is on no mounted file system: a memfd, pipe or socket */
    SCRIPT = 8,
    REAL_PATH = 16,
};

#define PATH_BYTES 4096
#define ARGUMENT_BYTES 12288
/* A text may start below this offset. The buffer goes on far enough for the longest one. */
#define TEXT_START_LIMIT 16384

struct event {
    __u64 time;
    __u64 flags;
    __u32 kind;
    __u32 pid;
    __u32 parent;
    __s32 result;
    __s32 descriptor;
    __u16 mode;
    __u16 marks;
    __u16 family;
    __u16 protocol;
    __be16 port;
    __u16 used;
    __u8 address[16];
    __u16 lengths[4];
    char text[TEXT_START_LIMIT + ARGUMENT_BYTES];
};

#define HEADER_BYTES 72
_Static_assert(__builtin_offsetof(struct event, address) == 48, "no implicit padding");
_Static_assert(__builtin_offsetof(struct event, text) == HEADER_BYTES, "no implicit padding");
