// Reads the tree of processes from /proc, where each thread lists its children.
#include "grade/descendants.h"

#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PROC_PATH_SIZE = 64, STATM_SIZE = 128 };

typedef size_t (*Visit)(pid_t process);

static size_t sum_over_listed(const char *path, Visit visit) {
  FILE *list = fopen(path, "re");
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

static size_t resident_pages(pid_t process) {
  char path[PROC_PATH_SIZE], sizes[STATM_SIZE];
  snprintf(path, sizeof path, "/proc/%d/statm", process);
  FILE *file = fopen(path, "re");
  if (!file) return 0;
  char *second = fgets(sizes, sizeof sizes, file);
  fclose(file);
  if (!second) return 0;
  strtoul(sizes, &second, 10);
  return strtoul(second, NULL, 10);
}

static size_t resident_pages_of_tree(pid_t root) {
  return resident_pages(root) + sum_over_children(root, resident_pages_of_tree);
}

static size_t kill_child(pid_t child) {
  return kill(child, SIGKILL) == 0;
}

void adopt_orphans(void) {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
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
