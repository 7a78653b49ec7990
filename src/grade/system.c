// Processes are read from /proc, where each thread lists its children, and quotas from the files of
// cgroups. Where those files are missing, the same code gives the fallback.
#include "grade/system.h"

#include "grade/files.h"
#include "support/process.h"

#include <glob.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sched.h>
#include <sys/prctl.h>

void adopt_orphans(void) {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void end_with_parent(void) {
  prctl(PR_SET_PDEATHSIG, SIGTERM);
}

static long allowed_cpus(void) {
  cpu_set_t cpus;
  return sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? CPU_COUNT(&cpus) : 1;
}
#else
void adopt_orphans(void) {}
void end_with_parent(void) {}

static long allowed_cpus(void) {
  return sysconf(_SC_NPROCESSORS_ONLN);
}
#endif

enum { PROC_PATH_SIZE = 64, NUMBERS_SIZE = 128 };

// The number at that position in a file of numbers; not above 0 if there is none, as for "max".
static double number_in_file(const char *path, int position) {
  char line[NUMBERS_SIZE];
  FILE *file = fopen(path, "r");
  if (!file) return 0;
  char *next = fgets(line, sizeof line, file);
  fclose(file);
  double number = 0;
  for (int i = 0; next && i <= position; i++) number = strtod(next, &next);
  return number;
}

// ---- Descendants.

typedef size_t (*Visit)(pid_t process);

static size_t sum_over_listed(const char *path, Visit visit) {
  FILE *list = fopen(path, "r");
  if (!list) return 0;
  size_t sum = 0, capacity = 0;
  char *word = NULL;
  while (getdelim(&word, &capacity, ' ', list) > 0) {
    pid_t child = (pid_t)strtol(word, NULL, 10);
    if (child > 0) sum += visit(child);
  }
  free(word);
  fclose(list);
  return sum;
}

static size_t sum_over_children(pid_t parent, Visit visit) {
  char pattern[PROC_PATH_SIZE];
  snprintf(pattern, sizeof pattern, "/proc/%d/task/*/children", parent);
  glob_t lists;
  if (glob(pattern, GLOB_NOSORT, NULL, &lists) != 0) return 0;
  size_t sum = 0;
  for (size_t i = 0; i < lists.gl_pathc; i++) sum += sum_over_listed(lists.gl_pathv[i], visit);
  globfree(&lists);
  return sum;
}

static size_t resident_pages_of_tree(pid_t root) {
  char path[PROC_PATH_SIZE];
  snprintf(path, sizeof path, "/proc/%d/statm", root);
  return (size_t)number_in_file(path, 1) + sum_over_children(root, resident_pages_of_tree);
}

static size_t kill_child(pid_t child) {
  return kill(child, SIGKILL) == 0;
}

size_t memory_of_descendants(void) {
  return sum_over_children(getpid(), resident_pages_of_tree) * (size_t)sysconf(_SC_PAGESIZE);
}

// Only children are killed, since their ids cannot be reused before they are waited for. Their own
// children then become ours, for the next round.
void end_descendants(void) {
  for (pid_t ended; (ended = waitpid(-1, NULL, WNOHANG)) >= 0;) {
    if (ended > 0) continue;
    if (sum_over_children(getpid(), kill_child) == 0) return;
    waitpid(-1, NULL, 0);
  }
}

// ---- Quotas. Each reader knows the files of both versions of cgroups, and gives no number above 0
// for a group without a limit.

typedef double (*ReadQuota)(Arena *arena, const char *group);

static double read_cpu_quota(Arena *arena, const char *group) {
  const char *both = path_in(arena, group, "cpu.max");
  if (number_in_file(both, 1) > 0) return number_in_file(both, 0) / number_in_file(both, 1);
  double period = number_in_file(path_in(arena, group, "cpu.cfs_period_us"), 0);
  return period > 0 ? number_in_file(path_in(arena, group, "cpu.cfs_quota_us"), 0) / period : 0;
}

static double read_memory_quota(Arena *arena, const char *group) {
  return fmax(number_in_file(path_in(arena, group, "memory.max"), 0),
              number_in_file(path_in(arena, group, "memory.limit_in_bytes"), 0));
}

// A line of /proc/self/cgroup is ID:CONTROLLERS:PATH, and every folder on the path can set a limit.
static double least_quota(ReadQuota read_quota) {
  Arena arena = {0};
  Buffer groups = {0};
  load_file("/proc/self/cgroup", &groups);
  double least = INFINITY;
  for (Text rest = text_of(&groups); rest.length;) {
    const char *controllers = strchr(text_copy(&arena, take_line(&rest)), ':');
    const char *path = controllers ? strchr(++controllers, ':') : NULL;
    if (!path) continue;
    const char *top =
        arena_format(&arena, "/sys/fs/cgroup/%.*s", (int)(path - controllers), controllers);
    for (const char *group = arena_format(&arena, "%s%s", top, path + 1); lies_within(group, top);
         group = folder_of(&arena, group)) {
      double quota = read_quota(&arena, group);
      if (quota > 0) least = fmin(least, quota);
    }
  }
  buffer_free(&groups);
  arena_free(&arena);
  return least;
}

unsigned usable_cpus(void) {
  return (unsigned)fmax(1, fmin((double)allowed_cpus(), least_quota(read_cpu_quota)));
}

size_t memory_quota(void) {
  double quota = least_quota(read_memory_quota);
  return quota < (double)(SIZE_MAX / 4) ? (size_t)quota : SIZE_MAX;
}

const char *own_path(Arena *arena, const char *name) {
  const char *path = real_path(arena, "/proc/self/exe"), *found = find_program(arena, name);
  if (!path && found) path = real_path(arena, found);
  return path ? path : name;
}
