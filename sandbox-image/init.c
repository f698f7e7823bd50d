/*
 * The first process of a sandbox. It starts nothing until Rugwatch has connected and asked, so the probe
 * is in place before the first instruction of any other process, and it ends the sandbox when Rugwatch
 * goes away or the time limit passes.
 *
 * A request is a 4-byte length followed by NUL-terminated words; replies and notices are lines.
 *   pipes                           -> pipes IN OUT ERR   (descriptors that Rugwatch opens through /proc)
 *   spawn DIR ARGC ARG... K=V...    -> spawned PID | failed ERRNO
 *   signal PID NUMBER               -> signalled          (PID -1 is every process)
 *   notices: exited PID STATUS; empty (no other process is left)
 */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/timerfd.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#define MAX_REQUEST (1 << 20)
#define MAX_WORDS 4096
#define CONNECT_TIMEOUT_MS 60000

static int control;
static int pipes[3][2];

static int accept_control(void) {
    struct sockaddr_un address = {.sun_family = AF_UNIX, .sun_path = "/tmp/.init"};
    int listener = socket(AF_UNIX, SOCK_STREAM, 0);
    struct pollfd waiting = {.fd = listener, .events = POLLIN};
    if (bind(listener, (struct sockaddr *)&address, sizeof(address)) || listen(listener, 1) ||
        poll(&waiting, 1, CONNECT_TIMEOUT_MS) != 1)
        exit(1);
    int accepted = accept4(listener, NULL, NULL, SOCK_CLOEXEC);
    close(listener);
    unlink(address.sun_path);
    return accepted;
}

static void make_pipes(void) {
    for (int i = 0; i < 3; i++) {
        if (pipe2(pipes[i], O_CLOEXEC)) {
            dprintf(control, "failed %d\n", errno);
            return;
        }
    }
    dprintf(control, "pipes %d %d %d\n", pipes[0][1], pipes[1][0], pipes[2][0]);
}

static void become(char **words) {
    int argc = atoi(words[2]);
    char **argv = calloc(argc + 1, sizeof(char *));
    memcpy(argv, words + 3, argc * sizeof(char *));
    environ = words + 3 + argc;
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    setsid();
    dup2(pipes[0][0], 0);
    dup2(pipes[1][1], 1);
    dup2(pipes[2][1], 2);
    if (chdir(words[1]))
        dprintf(2, "%s: %s\n", words[1], strerror(errno));
    execvp(argv[0], argv);
    dprintf(2, "%s: %s\n", argv[0], strerror(errno));
    _exit(127);
}

static void spawn(char **words) {
    pid_t child = fork();
    int cause = errno;
    if (child == 0)
        become(words);
    for (int i = 0; i < 3; i++) {
        close(pipes[i][0]);
        close(pipes[i][1]);
    }
    dprintf(control, child > 0 ? "spawned %d\n" : "failed %d\n", child > 0 ? child : cause);
}

static void serve_request(void) {
    static char request[MAX_REQUEST];
    static char *words[MAX_WORDS + 1];
    uint32_t length;
    if (recv(control, &length, sizeof(length), MSG_WAITALL) != sizeof(length) || length == 0 || length >= MAX_REQUEST ||
        recv(control, request, length, MSG_WAITALL) != (ssize_t)length)
        exit(0);
    int count = 0;
    for (char *word = request; word < request + length && count < MAX_WORDS; word += strlen(word) + 1)
        words[count++] = word;
    words[count] = NULL;

    if (strcmp(words[0], "pipes") == 0) {
        make_pipes();
    } else if (strcmp(words[0], "spawn") == 0) {
        spawn(words);
    } else {
        kill(atoi(words[1]), atoi(words[2]));
        dprintf(control, "signalled\n");
    }
}

static void reap(int signals) {
    struct signalfd_siginfo ignored;
    if (read(signals, &ignored, sizeof(ignored)) < 0)
        return;
    int status;
    pid_t child;
    while ((child = waitpid(-1, &status, WNOHANG | __WALL)) > 0) {
        if (!WIFSTOPPED(status))
            dprintf(control, "exited %d %d\n", child, WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
    }
    if (child < 0 && errno == ECHILD)
        dprintf(control, "empty\n");
}

int main(int argc, char **argv) {
    /* The package runs as the same user: this keeps it out of our memory and descriptors. */
    if (argc != 2 || prctl(PR_SET_DUMPABLE, 0))
        return 2;
    sigset_t children;
    sigemptyset(&children);
    sigaddset(&children, SIGCHLD);
    sigprocmask(SIG_BLOCK, &children, NULL);
    int signals = signalfd(-1, &children, SFD_CLOEXEC);
    int deadline = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC);
    timerfd_settime(deadline, 0, &(struct itimerspec){.it_value.tv_sec = atoi(argv[1])}, NULL);
    control = accept_control();

    struct pollfd sources[] = {{control, POLLIN, 0}, {signals, POLLIN, 0}, {deadline, POLLIN, 0}};
    while (poll(sources, 3, -1) >= 0 && !sources[2].revents) {
        if (sources[1].revents)
            reap(signals);
        if (sources[0].revents)
            serve_request();
    }
    return 0;
}
