/* Preloaded, this gives a process the Pi that gpiochip.py plays in the folder $STAND_IN_PI.
 * The Pi's files are opened in that folder, and every GPIO ioctl is answered over the socket there. */
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/gpio.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static void require(int holds, const char *what) {
    if (!holds) {
        perror(what);
        abort();
    }
}

static int starts(const char *path, const char *prefix) { return strncmp(path, prefix, strlen(prefix)) == 0; }

static const char *on_the_pi(const char *path) {
    static __thread char moved[PATH_MAX];
    if (strcmp(path, "/dev") != 0 && !starts(path, "/dev/gpiochip") && !starts(path, "/proc/device-tree/"))
        return path;
    snprintf(moved, sizeof moved, "%s%s", getenv("STAND_IN_PI"), path);
    return moved;
}

DIR *opendir(const char *path) { return REAL(opendir)(on_the_pi(path)); }

int open(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    mode_t mode = __OPEN_NEEDS_MODE(flags) ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    return REAL(open64)(on_the_pi(path), flags, mode);
}

/* lgpio calls open, and Python calls open64. */
int open64(const char *path, int flags, ...) __attribute__((alias("open")));

static int kernel(void) {
    static int connection = -1;
    if (connection < 0) {
        struct sockaddr_un address = {.sun_family = AF_UNIX};
        snprintf(address.sun_path, sizeof address.sun_path, "%s/kernel", getenv("STAND_IN_PI"));
        connection = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
        require(connect(connection, (struct sockaddr *)&address, sizeof address) == 0, "stand-in: connect");
    }
    return connection;
}

/* Sends the request, the file's inode, whether this is the main thread, and the argument.
 * Back come an errno, the argument, and any new line's file. */
static int ask(int descriptor, unsigned long request, void *argument) {
    struct stat file;
    if (fstat(descriptor, &file) != 0)
        return errno;
    __u64 head[] = {request, file.st_ino, gettid() == getpid()};
    struct iovec parts[] = {{head, sizeof head}, {argument, _IOC_SIZE(request)}};
    struct msghdr message = {.msg_iov = parts, .msg_iovlen = 2};
    require(TEMP_FAILURE_RETRY(sendmsg(kernel(), &message, 0)) > 0, "stand-in: send");

    int error;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
    parts[0] = (struct iovec){&error, sizeof error};
    message.msg_control = control;
    message.msg_controllen = sizeof control;
    require(TEMP_FAILURE_RETRY(recvmsg(kernel(), &message, MSG_CMSG_CLOEXEC)) > 0, "stand-in: receive");
    struct cmsghdr *line = CMSG_FIRSTHDR(&message);
    if (line)
        memcpy(&((struct gpio_v2_line_request *)argument)->fd, CMSG_DATA(line), sizeof(int));
    return error;
}

int ioctl(int descriptor, unsigned long request, ...) {
    static pthread_mutex_t one_at_a_time = PTHREAD_MUTEX_INITIALIZER;
    va_list rest;
    va_start(rest, request);
    void *argument = va_arg(rest, void *);
    va_end(rest);
    if (_IOC_TYPE(request) != _IOC_TYPE(GPIO_GET_CHIPINFO_IOCTL))
        return REAL(ioctl)(descriptor, request, argument);

    pthread_mutex_lock(&one_at_a_time);
    int error = ask(descriptor, (__u32)request, argument);
    pthread_mutex_unlock(&one_at_a_time);
    errno = error;
    return error ? -1 : 0;
}
