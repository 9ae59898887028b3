// Preloaded into the command, this makes its hidden files behave as on a bad network file system.
// FAULT is "fsync", "first-fsync" or "close", for the call that reports a full disk; "flock" for a
// slow one that has no locks; "rename" for one that refuses that; and "bare" for one with no modes,
// owners, hard links, exclusive renames or syncing.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

static int is_fault(const char *name) {
    return strcmp(getenv("FAULT"), name) == 0;
}

static int is_hidden(int fd) {
    char link[32], path[4096] = {0};
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    return readlink(link, path, sizeof path - 1) > 0 && strstr(path, "/.queens-");
}

static int fail(int reason) {
    errno = reason;
    return -1;
}

int fsync(int fd) {
    static int calls = 0;
    int is_full = is_fault("fsync") || (is_fault("first-fsync") && calls++ == 0);
    return is_full && is_hidden(fd) ? fail(ENOSPC) : syscall(SYS_fsync, fd);
}

int close(int fd) {
    int is_full = is_fault("close") && is_hidden(fd);
    int closed = syscall(SYS_close, fd);
    return is_full ? fail(ENOSPC) : closed;
}

int flock(int fd, int operation) {
    return is_fault("flock") ? fail(ENOSYS) : syscall(SYS_flock, fd, operation);
}

ssize_t write(int fd, const void *bytes, size_t length) {
    if (is_fault("flock") && is_hidden(fd)) {
        usleep(200000);
    }
    return syscall(SYS_write, fd, bytes, length);
}

int rename(const char *from, const char *to) {
    int is_refused = is_fault("rename") && strstr(from, "/.queens-");
    return is_refused ? fail(EIO) : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

#define REFUSE(call, reason)                           \
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1), \
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | reason)

// Some of these calls are made without the C library, so only the kernel can refuse them.
__attribute__((constructor)) static void become_bare(void) {
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        REFUSE(SYS_fchmod, EPERM),
        REFUSE(SYS_fchown, EPERM),
        REFUSE(SYS_linkat, EPERM),
        REFUSE(SYS_renameat2, EINVAL),
        REFUSE(SYS_fsync, EINVAL),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {sizeof rules / sizeof *rules, rules};
    if (is_fault("bare") && (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) ||
                             prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter))) {
        abort();
    }
}
