// Preloaded into the command, this makes its hidden files behave as on a bad network file system.
// FAULT is one of these:
//
//   fsync, first-fsync, close   That call reports a full disk.
//   no-full-sync                The C library's sync is refused, as on a share under macOS.
//   flock                       It is slow, and has no locks.
//   rename                      It refuses that.
//   smb                         A rename onto an open file deletes that file, and then fails.
//   late-signal                 SIGTERM comes just after a rename.
//   bare                        It has no modes, owners, hard links, exclusive renames or syncing.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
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
    if (is_fault("no-full-sync")) {
        return fail(ENOTSUP);
    }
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

// SMB keeps the name of a deleted file taken for as long as that file is open.
static int is_open_in(pid_t process, const char *path) {
    char pattern[32], deleted[4096];
    snprintf(pattern, sizeof pattern, "/proc/%d/fd/*", process);
    snprintf(deleted, sizeof deleted, "%s (deleted)", path);
    glob_t links;
    if (glob(pattern, 0, NULL, &links) != 0) {
        abort();
    }
    int is_open = 0;
    for (size_t index = 0; index < links.gl_pathc; index++) {
        char target[4096] = {0};
        if (readlink(links.gl_pathv[index], target, sizeof target - 1) > 0) {
            is_open |= strcmp(target, path) == 0 || strcmp(target, deleted) == 0;
        }
    }
    globfree(&links);
    return is_open;
}

int rename(const char *from, const char *to) {
    if (is_fault("rename") && strstr(from, "/.queens-")) {
        return fail(EIO);
    }
    if (is_fault("smb") && (is_open_in(getpid(), to) || is_open_in(getppid(), to))) {
        unlink(to);
        return fail(EACCES);
    }
    int renamed = renameat(AT_FDCWD, from, AT_FDCWD, to);
    if (is_fault("late-signal")) {
        raise(SIGTERM);
        // This lets the thread that watches for signals see it.
        usleep(200000);
    }
    return renamed;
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
