// What only Linux offers a program. It is all read from files, so where those are missing the same
// code gives the fallback, and no symbol is needed that another system lacks.
#include "libc.h"

enum { LONGEST_PATH = 4096 };

void sysy_advise_huge_pages(uintptr_t from, uintptr_t to) {
  from += -from % SYSY_HUGE_PAGE;
  to -= to % SYSY_HUGE_PAGE;
  if (IS_LINUX && from < to)
    madvise((void *)from, to - from, MADV_HUGEPAGE); // NOLINT(performance-no-int-to-ptr)
}

OUT_OF_LINE static FILE *open_in(const char *folder, const char *name) {
  char path[LONGEST_PATH];
  return snprintf(path, sizeof path, "%s/%s", folder, name) < LONGEST_PATH ? fopen(path, "r")
                                                                           : NULL;
}

OUT_OF_LINE double sysy_number_in_file(const char *folder, const char *name, int position) {
  FILE *file = open_in(folder, name);
  if (!file) return 0;
  double number;
  int count = fscanf(file, position ? "%*s%lf" : "%lf", &number); // NOLINT(cert-err34-c)
  fclose(file);
  return count == 1 ? number : 0;
}

// Each line is ID:CONTROLLERS:PATH, with no controllers in version 2 of cgroups. A container may
// see its own group as the top, so the folders on the path need not exist.
double sysy_least_quota(const char *root, double (*quota_of)(const char *folder)) {
  FILE *groups = open_in(root, "proc/self/cgroup");
  if (!groups) return 0;
  double least = 0;
  char line[LONGEST_PATH], folder[LONGEST_PATH];
  while (fscanf(groups, "%*d:%4095[^\n]", line) == 1) {
    char *path = strchr(line, ':');
    if (!path) continue;
    *path++ = '\0';
    for (char *end = path + strlen(path); end; end = strrchr(path, '/')) {
      *end = '\0';
      if (snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s%s", root, line, path) >=
          LONGEST_PATH)
        continue;
      double quota = quota_of(folder);
      if (quota > 0 && (least == 0 || quota < least)) least = quota;
    }
  }
  fclose(groups);
  return least;
}

// In processors. A group without a limit has "max" in version 2, and -1 in version 1.
static double processor_quota(const char *folder) {
  double period = sysy_number_in_file(folder, "cpu.max", 1);
  if (period > 0) return sysy_number_in_file(folder, "cpu.max", 0) / period;
  period = sysy_number_in_file(folder, "cpu.cfs_period_us", 0);
  return period > 0 ? sysy_number_in_file(folder, "cpu.cfs_quota_us", 0) / period : 0;
}

// The bits of the process's mask, which is written as in `Cpus_allowed: ff,0000000f`; or 0.
static int allowed_processors(const char *root) {
  FILE *status = open_in(root, "proc/self/status");
  if (!status) return 0;
  int count = 0;
  for (int fields = 0; !count && fields != EOF; fields = fscanf(status, "%*[^\n] ")) {
    unsigned word;
    for (const char *format = "Cpus_allowed:%x"; fscanf(status, format, &word) == 1; format = ",%x")
      count += __builtin_popcount(word);
  }
  fclose(status);
  return count;
}

int sysy_usable_processors(const char *root) {
  int count = (int)sysconf(_SC_NPROCESSORS_ONLN), allowed = allowed_processors(root);
  if (allowed && allowed < count) count = allowed;
  double quota = sysy_least_quota(root, processor_quota);
  if (quota > 0 && quota < count) count = (int)quota;
  return count > 1 ? count : 1;
}
