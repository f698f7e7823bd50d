/* Makes each kind of call that the probe records, in its working directory. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/sendfile.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

static void opens(void) {
    mkdir("real", 0755);
    const char *names[] = {"real/by-link", "real/by-dots", "real/by-descriptor", "real/by-openat2", "real/by-proc"};
    for (int i = 0; i < 5; i++)
        close(syscall(SYS_creat, names[i], 0644));
    symlink("real/by-link", "link");
    symlink("real", "door");
    syscall(SYS_open, "link", O_RDONLY);
    open("real/../door/../real/by-dots", O_RDONLY);
    openat(open("door", O_DIRECTORY), "by-descriptor", O_RDONLY);
    unsigned long long how[3] = {O_RDWR};
    syscall(SYS_openat2, AT_FDCWD, "door/by-openat2", how, sizeof(how));
    char reopened[32];
    sprintf(reopened, "/proc/self/fd/%d", open("real/by-proc", O_PATH));
    open(reopened, O_RDONLY);
    open("door/absent", O_RDONLY);
    open("", O_RDONLY);
    open("bad-\xff", O_RDONLY);
}

static void changes(void) {
    int folder = open("real", O_DIRECTORY);
    rename("door/by-link", "door/renamed");
    linkat(folder, "renamed", folder, "linked", 0);
    truncate("door/linked", 0);
    fchmod(open("real/by-dots", O_RDONLY), 0755);
    unlinkat(folder, "linked", 0);
    mkdirat(folder, "made", 0755);
}

static void sockets(void) {
    struct sockaddr_in four = {AF_INET, htons(81), {inet_addr("203.0.113.1")}};
    struct sockaddr_in6 six = {AF_INET6, htons(82)};
    inet_pton(AF_INET6, "2001:db8::2", &six.sin6_addr);
    int connected = socket(AF_INET, SOCK_STREAM, 0);
    connect(connected, (void *)&four, sizeof(four));
    connect(socket(AF_INET6, SOCK_STREAM, 0), (void *)&six, sizeof(six));
    four.sin_port = htons(83);
    sendto(socket(AF_INET, SOCK_DGRAM, 0), "x", 1, 0, (void *)&four, sizeof(four));
    struct sockaddr_in6 second = six;
    second.sin6_port = htons(84);
    struct iovec data = {"x", 1};
    struct mmsghdr messages[] = {{{&six, sizeof(six), &data, 1}}, {{&second, sizeof(second), &data, 1}}};
    sendmmsg(socket(AF_INET6, SOCK_DGRAM, 0), messages, 2, 0);

    struct sockaddr_in local = {AF_INET, htons(8085), {inet_addr("127.0.0.1")}};
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    bind(listener, (void *)&local, sizeof(local));
    listen(listener, 1);
    connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&local, sizeof(local));
    printf("own listener: %s\n", accept(listener, NULL, NULL) >= 0 ? "reached" : "missed");
    struct sockaddr_un named = {AF_UNIX, "door/socket"};
    bind(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&named, sizeof(named));
    struct sockaddr_un abstract = {AF_UNIX, "\0hidden"};
    connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&abstract, 9);

    if (fork() == 0) {
        dup2(connected, 0);
        execl("/bin/true", "true", "on a socket", NULL);
    }
    wait(NULL);
}

static void processes(void) {
    ptrace(PTRACE_SEIZE, 1, 0, 0);
    if (fork() == 0) {
        int memory = memfd_create("payload", 0);
        sendfile(memory, open("/bin/true", O_RDONLY), NULL, 1 << 24);
        fexecve(memory, (char *[]){"from memory", NULL}, (char *[]){NULL});
    }
    wait(NULL);
    int status;
    if (fork() == 0) {
        __asm__ volatile("int $0x80" : : "a"(20));
        _exit(0);
    }
    wait(&status);
    printf("32-bit syscall: %s\n", WIFSIGNALED(status) ? "refused" : "allowed");
    char parameters[120] = {0};
    printf("io_uring: %s\n", syscall(425, 1, parameters) < 0 && errno == ENOSYS ? "refused" : "allowed");
}

int main(void) {
    setbuf(stdout, NULL);
    opens();
    changes();
    sockets();
    processes();
    return 7;
}
