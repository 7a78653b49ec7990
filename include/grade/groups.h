// The groups that marks are given for, and which cases are hidden.
//
// A folder whose file GRADING gives a weight is a group, with everything under it. Other cases are
// grouped by the first folder below the one that the user named.
#ifndef SYSYC_GRADE_GROUPS_H
#define SYSYC_GRADE_GROUPS_H

#include "grade/cases.h"

typedef struct {
  const char *folder, *name;
  bool has_weight;
  double weight;
  bool is_name_hidden; // it lies inside a hidden folder, and so its name may be a case's
} Group;

typedef VECTOR(Group) Groups;

// Sets each case's group and whether it is hidden. Gives up at a line of GRADING that it does not
// know.
Groups assign_groups(Arena *arena, Cases cases);

bool has_weights(Groups groups);

// What is left of 100 for the groups without a weight.
double weight_left(double of_weighted_groups);

#endif
