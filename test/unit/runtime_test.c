// The runtime's C, built natively: the plain library on other streams, and the count of processors
// on a mock of /proc and /sys.
#include "../../runtime/streams.h"
#include "unit.h"

#include <ftw.h>
#include <limits.h>
#include <sys/stat.h>

static void the_plain_library_uses_the_streams_that_it_is_given(void **state) {
  (void)state;
  char input[] = "2 7 -8x", output[32] = "", errors[128] = "";
  sysy_streams =
      (SysyStreams){fmemopen(input, strlen(input), "r"), fmemopen(output, sizeof output, "w"),
                    fmemopen(errors, sizeof errors, "w")};
  int array[2];
  sysy_start_time(3);
  sysy_put_int_array(sysy_get_int_array(array), array);
  sysy_put_format("%c!", sysy_get_char());
  sysy_stop_time(4);
  sysy_finish_timers();
  fclose(sysy_streams.input);
  fclose(sysy_streams.output);
  fclose(sysy_streams.errors);
  assert_string_equal(output, "2: 7 -8\nx!");
  assert_non_null(strstr(errors, "Timer@0003-0004: "));
}

// ---- Each test's state is the root of its mock.

static int make_root(void **state) {
  *state = strdup("/tmp/sysyc-mock-XXXXXX");
  return mkdtemp(*state) ? 0 : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
  (void)status, (void)kind, (void)place;
  return remove(path);
}

static int remove_root(void **state) {
  int result = nftw(*state, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
  free(*state);
  return result;
}

static void put_file(const char *root, const char *name, const char *text) {
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/%s", root, name);
  for (char *slash = path + strlen(root); (slash = strchr(slash + 1, '/'));) {
    *slash = '\0';
    mkdir(path, S_IRWXU);
    *slash = '/';
  }
  FILE *file = fopen(path, "w");
  if (!file) abort();
  fputs(text, file);
  fclose(file);
}

static void without_the_files_all_processors_count(void **state) {
  assert_int_equal(sysy_usable_processors(*state), sysconf(_SC_NPROCESSORS_ONLN));
}

static void affinity_counts(void **state) {
  put_file(*state, "proc/self/status",
           "Name:\ta\nCapEff:\tff\nCpus_allowed:\t00000100,00000000\nCpus_allowed_list:\t40\n");
  assert_int_equal(sysy_usable_processors(*state), 1);
  put_file(*state, "proc/self/status", "Name:\ta\nCpus_allowed:\t1,00000001\n");
  assert_int_equal(sysy_usable_processors(*state), sysconf(_SC_NPROCESSORS_ONLN) > 1 ? 2 : 1);
}

static void a_quota_above_the_group_counts(void **state) {
  put_file(*state, "proc/self/cgroup", "0::/jobs/one/task\n");
  put_file(*state, "sys/fs/cgroup/jobs/one/task/cpu.max", "max 100000\n");
  put_file(*state, "sys/fs/cgroup/jobs/one/cpu.max", "100000000 100000\n");
  assert_int_equal(sysy_usable_processors(*state), sysconf(_SC_NPROCESSORS_ONLN));
  put_file(*state, "sys/fs/cgroup/jobs/cpu.max", "50000 100000\n");
  assert_int_equal(sysy_usable_processors(*state), 1);
}

// A container sees the path of its group, but has that group mounted as the top.
static void a_quota_of_version_1_counts(void **state) {
  put_file(*state, "proc/self/cgroup", "5:memory:/box/7\n4:cpu,cpuacct:/box/7\n0::/\n");
  put_file(*state, "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  put_file(*state, "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
  assert_int_equal(sysy_usable_processors(*state), sysconf(_SC_NPROCESSORS_ONLN));
  put_file(*state, "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "150000\n");
  assert_int_equal(sysy_usable_processors(*state), 1);
}

#define ON_A_MOCK(test) cmocka_unit_test_setup_teardown(test, make_root, remove_root)

int main() {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_plain_library_uses_the_streams_that_it_is_given),
      ON_A_MOCK(without_the_files_all_processors_count),
      ON_A_MOCK(affinity_counts),
      ON_A_MOCK(a_quota_above_the_group_counts),
      ON_A_MOCK(a_quota_of_version_1_counts),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
