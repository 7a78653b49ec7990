// Every folder on a case's path has a say, as the user spelt it, so that naming one file of a
// hidden folder does not reveal it.
#include "grade/groups.h"

#include "grade/files.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

typedef struct {
  Group weighted; // the deepest folder with a weight, if there is one
  bool is_hidden;
} Grading;

static bool read_weight(Arena *arena, Text line, double *weight) {
  if (!take_prefix(&line, "weight")) return false;
  line = without_leading_space(line);
  if (!take_prefix(&line, "=")) return false;
  const char *number = text_copy(arena, line);
  char *end = nullptr;
  *weight = strtod(number, &end);
  return end != number && (!*end || strcmp(end, "%") == 0) && *weight >= 0 && isfinite(*weight);
}

static void read_grading(Arena *arena, const char *folder, Grading *grading) {
  const char *path = path_in(arena, folder, "GRADING");
  Buffer file = {};
  if (!load_file(path, &file) && errno != ENOENT && errno != EINVAL)
    cannot_grade("cannot read '%s': %s", path, strerror(errno));
  Text rest = significant_part(text_from(text_copy(arena, text_of(&file))));
  if (memchr(text_of(&file).bytes, '\0', file.length))
    cannot_grade("%s is UTF-16; save it as UTF-8", path);
  buffer_free(&file);
  for (unsigned number = 1; rest.length; number++) {
    Text line = take_line(&rest);
    const char *comment = memchr(line.bytes, '#', line.length);
    if (comment) line.length = (size_t)(comment - line.bytes);
    line = without_leading_space(significant_part(line));
    double weight = 0;
    if (text_equals(line, "hidden"))
      grading->is_hidden = true;
    else if (read_weight(arena, line, &weight))
      grading->weighted = (Group){.folder = folder, .has_weight = true, .weight = weight};
    else if (line.length)
      cannot_grade("%s:%u: expected 'weight=NUMBER' or 'hidden', not '%s'", path, number,
                   printable(arena, line, SIZE_MAX));
  }
}

static Grading grading_of(Arena *arena, const char *folder) {
  const char *parent = folder_of(arena, folder), *real = real_path(arena, folder);
  bool is_top = strcmp(parent, folder) == 0 || strcmp(base_name(folder), "..") == 0;
  Grading grading = is_top ? (Grading){} : grading_of(arena, parent);
  grading.is_hidden |= strcasecmp(base_name(folder), "hidden") == 0 ||
                       (real && strcasecmp(base_name(real), "hidden") == 0);
  read_grading(arena, folder, &grading);
  return grading;
}

static bool is_below_root(const Case *test, const char *folder) {
  return lies_within(folder, test->root) && strcmp(folder, test->root) != 0;
}

static const char *first_folder_below_root(Arena *arena, const Case *test) {
  const char *folder = folder_of(arena, test->source);
  if (has_own_folder(test) && is_below_root(test, folder)) folder = folder_of(arena, folder);
  while (is_below_root(test, folder_of(arena, folder))) folder = folder_of(arena, folder);
  return folder;
}

// Its path from the root, or its last name; in full where that would be taken for another column.
static const char *name_group(Arena *arena, Groups groups, const Case *test, const char *folder) {
  const char *name = is_below_root(test, folder) ? folder + strlen(test->root) + 1
                                                 : base_name(real_path(arena, folder));
  bool is_taken = strcmp(name, "student") == 0 || strcmp(name, "total") == 0;
  VECTOR_EACH (Group, group, groups) is_taken |= strcmp(group->name, name) == 0;
  return is_taken ? path_in(arena, folder, "") : name;
}

static uint32_t place_group(Arena *arena, Groups *groups, const Case *test, Group group) {
  if (!group.has_weight) group.folder = first_folder_below_root(arena, test);
  for (uint32_t i = 0; i < groups->count; i++)
    if (strcmp(groups->items[i].folder, group.folder) == 0) return i;
  group.name = name_group(arena, *groups, test, group.folder);
  group.is_name_hidden =
      test->is_hidden && grading_of(arena, folder_of(arena, group.folder)).is_hidden;
  VECTOR_PUSH(arena, *groups, group);
  return groups->count - 1;
}

bool has_weights(Groups groups) {
  VECTOR_EACH (Group, group, groups)
    if (group->has_weight) return true;
  return false;
}

double weight_left(double of_weighted_groups) {
  return fmax(0, 100 - of_weighted_groups);
}

static void warn_of_worthless_groups(Arena *arena, Groups groups) {
  double weights = 0;
  VECTOR_EACH (Group, group, groups) weights += group->weight;
  VECTOR_EACH (Group, group, groups)
    if (!group->has_weight && weight_left(weights) == 0)
      fprintf(stderr, "sysy-grade: %s counts for nothing: it has no weight, and others have %g\n",
              printable_name(arena, group->folder), weights);
}

Groups assign_groups(Arena *arena, Cases cases) {
  Groups groups = {};
  Grading grading = {};
  const char *latest = "";
  VECTOR_EACH (Case, test, cases) {
    const char *folder = folder_of(arena, test->source);
    if (strcmp(folder, latest) != 0) grading = grading_of(arena, latest = folder);
    test->is_hidden = grading.is_hidden;
    test->group = place_group(arena, &groups, test, grading.weighted);
  }
  warn_of_worthless_groups(arena, groups);
  return groups;
}
