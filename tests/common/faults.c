// Preloaded into the command, this makes its hidden files behave as on a bad network file system.
// FAULT is "fsync" or "close", for the call that reports a full disk, or "flock" for a slow one
// that has no locks.
#define _GNU_SOURCE
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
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
    return is_fault("fsync") && is_hidden(fd) ? fail(ENOSPC) : syscall(SYS_fsync, fd);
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
