// Has Node load hook.cjs while /run/code/plan exists. It is done from here, and undone by the hook, so that no process
// sees a variable that it was not given.
#define _GNU_SOURCE
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

__attribute__((constructor)) static void load_hook(void) {
    if (strcmp(program_invocation_short_name, "node") == 0 && access("/run/code/plan", F_OK) == 0)
        setenv("NODE_OPTIONS", "--require=/usr/local/libexec/code/hook.cjs", 0);
}
