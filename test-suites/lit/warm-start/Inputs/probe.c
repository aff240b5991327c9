// Adds a line to the file $LOG with its first argument and how it was started. That argument may also be a command.
// $BEFORE_MAIN names something for its constructor to do.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef CONSTANT
const char constant[] = CONSTANT;
#endif
// From a library, if the test links one.
int library_value(void) __attribute__((weak));

static pid_t loaded_in;
static const char *seen_before_main;

static int is(const char *text, const char *word) { return text && !strcmp(text, word); }
static void *rest(void *nothing) { return pause(), nothing; }
static void ignore(int number) {}

__attribute__((constructor)) static void before_main(int count) {
  const char *deed = seen_before_main = getenv("BEFORE_MAIN");
  pthread_t thread;
  char byte;
  loaded_in = getpid();
  if (is(deed, "thread")) pthread_create(&thread, NULL, rest, NULL);
  if (is(deed, "process") && !fork()) _exit(0);
  if (is(deed, "alarm")) alarm(100);
  if (is(deed, "write")) dprintf(2, "hello\n");
  if (is(deed, "read")) read(0, &byte, 1);
  if (is(deed, "redirect")) dup2(1, 2);
  if (is(deed, "open")) open("/dev/null", O_RDONLY);
  if (is(deed, "share")) mmap(NULL, 1, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (is(deed, "chdir")) chdir("/");
  if (is(deed, "umask")) umask(0123);
  if (is(deed, "setenv")) setenv("ADDED", "1", 1);
  if (is(deed, "need-arguments") && count == 1) pause();
  if (is(deed, "exit")) exit(0);
  if (is(deed, "grow")) memset(mmap(NULL, 300 << 20, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), 1, 300 << 20);
  if (is(deed, "signals")) {
    signal(SIGUSR1, SIG_IGN);
    signal(SIGUSR2, ignore);
    sigset_t blocked = {0};
    sigaddset(&blocked, SIGWINCH);
    sigprocmask(SIG_BLOCK, &blocked, NULL);
  }
}

static void print_file(const char *path) {
  FILE *file = fopen(path, "r");
  for (int c; (c = getc(file)) != EOF;) putchar(c ? c : '|');
  putchar('\n');
  fclose(file);
}

// All that a process can tell about how it was started, and that is the same from run to run.
static void print_state(char **arguments, char **variables) {
  char text[4096] = {0};
  for (; *arguments; arguments++) printf("argument '%s'\n", *arguments);
  printf("one environment %d\n", variables == environ && variables == arguments + 1);
  for (; *variables; variables++) printf("variable %s\n", *variables);
  printf("names %s %s\n", program_invocation_name, program_invocation_short_name);
  readlink("/proc/self/exe", text, sizeof text - 1);
  printf("program %s\n", text);
  print_file("/proc/self/comm"), print_file("/proc/self/cmdline"), print_file("/proc/self/environ");
  printf("folder %s\n", getcwd(text, sizeof text));
  printf("umask %o\n", umask(0));
  printf("child of the group's leader %d\n", getpgrp() == getppid());
  sigset_t blocked;
  pthread_sigmask(SIG_BLOCK, NULL, &blocked);
  for (int number = 1; number < 32; number++) {
    struct sigaction action;
    sigaction(number, NULL, &action);
    const char *handler = action.sa_handler == SIG_DFL ? "default" : action.sa_handler == SIG_IGN ? "ignored" : "caught";
    printf("signal %d %s, blocked %d\n", number, handler, sigismember(&blocked, number));
  }
  struct stat file;
  for (int number = 0; number < 1024; number++)
    if (!fstat(number, &file))
      printf("file %d: %o %o %d\n", number, file.st_mode & S_IFMT, fcntl(number, F_GETFL), fcntl(number, F_GETFD));
  // This takes the thread's id from glibc's own record.
  clockid_t clock;
  struct timespec time;
  printf("knows its thread %d\n", !pthread_getcpuclockid(pthread_self(), &clock) && !clock_gettime(clock, &time));
  for (int c; (c = getchar()) != EOF;) putchar(c);
  fprintf(stderr, "standard error\n");
}

int main(int count, char **arguments, char **variables) {
  const char *command = count > 1 ? arguments[1] : "no arguments";
  int is_warm = loaded_in != getpid();
  FILE *log = fopen(getenv("LOG"), "a");
  fprintf(log, "%s: %s\n", command, is_warm ? "warm" : "cold");
  fclose(log);
  if (is(command, "state")) print_state(arguments, variables);
  if (is(command, "parent")) printf("%d\n", loaded_in);
  if (is(command, "seen")) puts(seen_before_main);
  if (is(command, "library")) printf("%d\n", library_value());
  if (is(command, "shell")) return system(arguments[2]) != 0;
  if (is(command, "open")) return !dlopen(arguments[2], RTLD_LAZY);
  if (is(command, "exit")) return atoi(arguments[2]);
  if (is(command, "abort")) abort();
  if (is(command, "fail-warm")) return is_warm;
  if (is(command, "hang") || (is(command, "hang-warm") && is_warm)) pause();
  return 0;
}
