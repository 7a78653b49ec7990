// Every command gets a sandbox of its own, so that nothing passes from a hidden case to another.
#include "grade/sandbox.h"

#include "grade/files.h"
#include "grade/signals.h"
#include "support/clock.h"
#include "support/process.h"
#include "support/system.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const char INSIDE[] = "--inside-sandbox";

// /dev is the one folder that is always new, and so can take another file.
static const char GRADER_INSIDE[] = "/dev/sysy-grade";

// Every mount costs time at each start, so these are fewer than bubblewrap's --dev would give.
static const char DEVICES[] =
    "--tmpfs /dev --dir /dev/shm --dev-bind /dev/null /dev/null --dev-bind /dev/zero /dev/zero"
    " --dev-bind /dev/urandom /dev/urandom --symlink urandom /dev/random"
    " --symlink /proc/self/fd /dev/fd --symlink fd/0 /dev/stdin --symlink fd/1 /dev/stdout"
    " --symlink fd/2 /dev/stderr";

struct Sandbox {
  Words start; // of bubblewrap's command line
  Words environment;
};

// What the first process inside tells the one outside.
typedef struct {
  int error, status; // from posix_spawn and from wait
  double seconds;    // without bubblewrap's own
} Account;

// ---- What is in sight.

// At one path, a later kind covers an earlier one.
typedef enum { MOUNT_EMPTY, MOUNT_SHOWN, MOUNT_SECRET } MountKind;

typedef struct {
  const char *path;
  MountKind kind;
} Mount;

typedef struct {
  Arena *arena;
  VECTOR(Mount) mounts;
  Words names; // by which the shown paths were asked for
} View;

// Going by the deepest mount that holds it.
static bool is_in_sight(const View *view, const char *path) {
  const Mount *deepest = nullptr;
  VECTOR_EACH (Mount, mount, view->mounts)
    if (lies_within(path, mount->path) && (!deepest || lies_within(mount->path, deepest->path)))
      deepest = mount;
  return deepest && deepest->kind == MOUNT_SHOWN;
}

// Files are mounted only at their real paths, so that no other name leads round a secret's cover.
static void show(View *view, const char *path) {
  const char *real = real_path(view->arena, path);
  if (!real) return;
  if (!is_in_sight(view, real)) VECTOR_PUSH(view->arena, view->mounts, (Mount){real, MOUNT_SHOWN});
  path = absolute_path(view->arena, path);
  if (!has_word(view->names, path)) add_word(view->arena, &view->names, path);
}

// A name that went through a link outside needs one inside, unless that is in sight anyway.
static void add_links(const View *view, Words *command) {
  static const char *const DETOURS[] = {"/../", "/./", "//", nullptr};
  VECTOR_EACH (const char *, name, view->names) {
    const char *real = real_path(view->arena, *name);
    Text spelling = text_from(arena_format(view->arena, "%s/", *name));
    if (strcmp(real, *name) != 0 && !is_in_sight(view, *name) &&
        !text_contains_any(spelling, DETOURS))
      ADD_WORDS(view->arena, command, "--symlink", real, *name);
  }
}

static void cover(View *view, const char *path) {
  const char *real = real_path(view->arena, path);
  if (real && is_in_sight(view, real))
    VECTOR_PUSH(view->arena, view->mounts, (Mount){real, MOUNT_SECRET});
}

// Even without its privileges, root can read the keys and passwords that it owns.
static void cover_private_files(View *view, const char *path) {
  struct stat status;
  Words names = {};
  if (lstat(path, &status) != 0) return;
  if (!(status.st_mode & S_IROTH)) {
    if (status.st_size > 0 && status.st_uid == geteuid()) cover(view, path);
  } else if (S_ISDIR(status.st_mode)) {
    list_folder(view->arena, path, &names);
  }
  VECTOR_EACH (const char *, name, names)
    cover_private_files(view, path_in(view->arena, path, *name));
}

static int compare_mounts(const void *left, const void *right) {
  const Mount *a = left, *b = right;
  int order = strcmp(a->path, b->path); // which puts a folder before what it holds
  return order ? order : (int)a->kind - (int)b->kind;
}

static void add_mounts(Arena *arena, Words *command, Words shown, Words secret) {
  static const char *const SYSTEM[] = {"/usr", "/etc", "/bin", "/sbin", "/lib", "/lib32", "/lib64"};
  View view = {.arena = arena};
  const char *home = getenv("HOME") ? real_path(arena, getenv("HOME")) : nullptr;
  VECTOR_PUSH(arena, view.mounts, (Mount){"/tmp", MOUNT_EMPTY});
  if (home && strcmp(home, "/") != 0) VECTOR_PUSH(arena, view.mounts, (Mount){home, MOUNT_EMPTY});
  for (size_t i = 0; i < ARRAY_LENGTH(SYSTEM); i++) show(&view, SYSTEM[i]);
  cover_private_files(&view, "/etc");
  // Twice, since what is shown may hold a secret, and a secret may hold what is to be shown.
  for (int round = 0; round < 2; round++) {
    VECTOR_EACH (const char *, path, shown) show(&view, *path);
    VECTOR_EACH (const char *, path, secret) cover(&view, *path);
  }

  qsort(view.mounts.items, view.mounts.count, sizeof(Mount), compare_mounts);
  VECTOR_EACH (Mount, mount, view.mounts) {
    if (mount->kind == MOUNT_SHOWN)
      ADD_WORDS(arena, command, "--ro-bind", mount->path, mount->path);
    else if (is_folder(mount->path))
      ADD_WORDS(arena, command, "--tmpfs", mount->path);
    else
      ADD_WORDS(arena, command, "--ro-bind", "/dev/null", mount->path);
  }
  add_links(&view, command);
}

// The assistant's other variables may hold passwords.
static Words harmless_environment(Arena *arena) {
  static const char *const KEPT[] = {
      "PATH=", "HOME=", "LANG=",      "LC_",   "TZ=",  "LD_LIBRARY_PATH=",
      "CC=",   "CXX=",  "CLASSPATH=", "LLVM_", nullptr};
  Words kept = one_word(arena, "TMPDIR=/tmp");
  for (char **variable = environ; *variable; variable++) {
    Text name = {*variable, strcspn(*variable, "=") + 1};
    if (text_starts_with_any(name, KEPT) || text_contains(name, "_HOME="))
      add_word(arena, &kept, *variable);
  }
  return kept;
}

const Sandbox *make_sandbox(Arena *arena, const char *grader, Words shown, Words secret) {
  static const char WAY_OUT[] = "Inside a container, or for code that you trust, give --no-sandbox";
  const char *bubblewrap = find_program(arena, "bwrap");
  if (!bubblewrap)
    cannot_grade(
        "cannot find bwrap, which confines submissions; it is in the package bubblewrap. %s",
        WAY_OUT);
  Sandbox *sandbox = ARENA_NEW(arena, Sandbox);
  sandbox->environment = harmless_environment(arena);
  ADD_WORDS(arena, &sandbox->start, absolute_path(arena, bubblewrap), "--unshare-all", "--cap-drop",
            "ALL", "--die-with-parent", "--new-session", "--as-pid-1");
  add_mounts(arena, &sandbox->start, shown, secret);
  add_words(arena, &sandbox->start, split_words(arena, DEVICES));
  ADD_WORDS(arena, &sandbox->start, "--proc", "/proc", "--ro-bind", grader, GRADER_INSIDE);

  Run run = {};
  Launch trial = {.command = one_word(arena, "true"),
                  .folder = make_scratch_folder(arena),
                  .limits = OWN_LIMITS};
  supervise_in(sandbox, nullptr, trial, &run);
  honour_interruption();
  Text messages = text_of(&run.errors);
  if (run.ending != END_EXITED && run.ending != END_NOT_STARTED)
    cannot_grade("bubblewrap, which confines submissions, cannot start: %s\n%s",
                 printable(arena, take_line(&messages), SIZE_MAX), WAY_OUT);
  run_free(&run);
  return sandbox;
}

// ---- Running a command.

static void read_account(int descriptor, Run *run) {
  Account account;
  fcntl(descriptor, F_SETFL, O_NONBLOCK);
  if (read(descriptor, &account, sizeof account) != sizeof account) {
    run->ending = END_NO_SANDBOX;
  } else if (account.error) {
    run->ending = END_NOT_STARTED;
    run->code = account.error;
  } else {
    note_ending(run, account.status);
    run->seconds = account.seconds;
  }
}

void supervise_in(const Sandbox *sandbox, const char *readable, Launch launch, Run *run) {
  if (!sandbox) {
    supervise(launch, run);
    return;
  }
  Arena arena = {};
  int account[2];
  open_pipe(account);
  fcntl(account[1], F_SETFD, 0);
  Words command = {};
  add_words(&arena, &command, sandbox->start);
  if (readable) ADD_WORDS(&arena, &command, "--ro-bind", readable, readable);
  ADD_WORDS(&arena, &command, "--bind", launch.folder, launch.folder, "--chdir", launch.folder,
            GRADER_INSIDE, INSIDE, arena_format(&arena, "%d", account[1]));
  add_words(&arena, &command, launch.command);
  launch.command = command;
  launch.environment = sandbox->environment;

  // Through /proc, a command could open its standard input again and write to it. So it gets a
  // copy.
  const char *input = launch.input;
  if (input) launch.input = arena_format(&arena, "%s.input", launch.folder);
  if (input && !copy_file(input, launch.input)) {
    run->ending = END_NO_SANDBOX;
    run->errors.length = 0;
    buffer_format(&run->errors, "cannot copy the input: %s", strerror(errno));
  } else {
    supervise(launch, run);
    bool was_stopped =
        run->ending != END_EXITED && run->ending != END_SIGNALLED && run->ending != END_NOT_STARTED;
    if (!was_stopped) read_account(account[0], run);
  }
  if (input) unlink(launch.input);
  close(account[0]);
  close(account[1]);
  arena_free(&arena);
}

// When the first process ends, the kernel kills the others.
void serve_inside_sandbox(int count, char **arguments) {
  if (count < 4 || strcmp(arguments[1], INSIDE) != 0) return;
  int descriptor = (int)strtol(arguments[2], nullptr, 10);
  fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  double start = seconds_now();
  pid_t child = 0;
  Account account = {
      .error = posix_spawnp(&child, arguments[3], nullptr, nullptr, arguments + 3, environ)};
  for (pid_t ended = 0; !account.error && ended >= 0 && ended != child;)
    ended = wait(&account.status);
  account.seconds = seconds_now() - start;
  _exit(!write_all(descriptor, (const char *)&account, sizeof account));
}
