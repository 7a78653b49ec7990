// Looks for the row of a listing that is most likely the bug, by the surest sign first.
#include "grade/hunt/listing.h"

#include "support/interner.h"
#include "support/map.h"

// With more rows than this that differ, the two compilers have styles of their own.
enum { FEW_DIFFERENCES = 4 };

enum { SHOWN_OF_OPERAND = 60 };

static bool is_same(const char *left, const char *right) {
  return strcmp(left, right) == 0;
}

static bool is_match(const Row *row) {
  return row->theirs && row->ours && is_same(row->theirs->operation, row->ours->operation) &&
         is_same(row->theirs->constants, row->ours->constants);
}

static Family family_in(const Row *row) {
  return (row->theirs ? row->theirs : row->ours)->family;
}

static bool computes(const Row *row) {
  return family_in(row) != FAMILY_OTHER && family_in(row) != FAMILY_LAYOUT;
}

static bool has_operation(Rows rows, bool is_theirs, const char *operation) {
  VECTOR_EACH (const Row, row, rows) {
    const Line *line = is_theirs ? row->theirs : row->ours;
    if (line && is_same(line->operation, operation)) return true;
  }
  return false;
}

static Text take_word(Text *text) {
  Text word = {text->bytes, strcspn(text->bytes, " ")};
  *text = without_leading_space(text_after(*text, word.length));
  return word;
}

static const char *contrast(Arena *arena, Text theirs, Text ours) {
  return arena_format(arena, "Yours has '%s' where sysyc has '%s'",
                      printable(arena, theirs, SHOWN_OF_OPERAND),
                      printable(arena, ours, SHOWN_OF_OPERAND));
}

static const char *describe(Arena *arena, const Row *row) {
  const Line *theirs = row->theirs, *ours = row->ours;
  if (!theirs)
    return arena_format(arena, "Yours lacks this '%s'", printable_name(arena, ours->operation));
  if (!ours)
    return arena_format(arena, "sysyc has no such '%s' here",
                        printable_name(arena, theirs->operation));
  if (!is_same(theirs->operation, ours->operation))
    return contrast(arena, text_from(theirs->operation), text_from(ours->operation));
  Text left = text_from(theirs->constants), right = text_from(ours->constants);
  while (left.length && right.length) {
    Text got = take_word(&left), wanted = take_word(&right);
    if (!text_equals(got, text_copy(arena, wanted))) return contrast(arena, got, wanted);
  }
  return "The operands differ";
}

static Difference surely(Arena *arena, const Row *row, const char *why) {
  return (Difference){row, why,
                      arena_format(arena, "%s for %s", row->theirs ? row->theirs->operation : "",
                                   row->ours ? row->ours->operation : "")};
}

static Difference perhaps(Arena *arena, const Row *row, const char *why) {
  return (Difference){.row = row, .why = arena_format(arena, "%s, which may be harmless", why)};
}

// ---- Signs.

typedef bool Sign(Rows rows, const Row *row);

static bool differs(Rows rows, const Row *row) {
  (void)rows;
  return !is_match(row) && family_in(row) != FAMILY_LAYOUT;
}

// As `urem` for `srem`, where neither has the other's anywhere.
static bool has_other_operation(Rows rows, const Row *row) {
  return row->theirs && row->ours && computes(row) &&
         !has_operation(rows, false, row->theirs->operation) &&
         !has_operation(rows, true, row->ours->operation);
}

static bool is_changed_pair(Rows rows, const Row *row) {
  return row->theirs && row->ours && differs(rows, row);
}

// Addresses are left out, since there are many right ways to compute one.
static bool has_other_constant(Rows rows, const Row *row) {
  return is_changed_pair(rows, row) && is_same(row->theirs->operation, row->ours->operation) &&
         *row->theirs->constants && *row->ours->constants && !strchr(row->theirs->constants, '@') &&
         !is_same(row->ours->opcode, "getelementptr") && !is_same(row->ours->opcode, "define") &&
         !strchr(row->theirs->constants, ' ') == !strchr(row->ours->constants, ' ');
}

// The first test of a number against zero has many right spellings, too.
static bool lacks_operation(Rows rows, const Row *row) {
  return !row->theirs && computes(row) && family_in(row) != FAMILY_COMPARISON &&
         !is_same(row->ours->opcode, "zext") && !has_operation(rows, true, row->ours->operation);
}

static bool is_lacking(Rows rows, const Row *row) {
  return !row->theirs && differs(rows, row);
}

static const Row *first_with(Rows rows, Sign *sign) {
  VECTOR_EACH (const Row, row, rows)
    if (sign(rows, row)) return row;
  return nullptr;
}

// ---- Where every row matches, the difference must be in which value or block is used where.

typedef struct {
  Interner names;
  Map ours_for; // their names in the current function
} Naming;

static const Name *name_in(Naming *naming, const char *text) {
  return intern(&naming->names, text, (uint32_t)strlen(text));
}

static void pair_names(Naming *naming, const Row *heading, const Row *end) {
  for (uint32_t i = 0; i < heading->theirs->used.count && i < heading->ours->used.count; i++)
    map_put(&naming->ours_for, name_in(naming, heading->theirs->used.items[i]),
            heading->ours->used.items[i]);
  for (const Row *row = heading; row < end && !(row->theirs && is_same(row->theirs->opcode, "}"));
       row++)
    if (row->theirs && row->ours && row->theirs->defined && row->ours->defined)
      map_put(&naming->ours_for, name_in(naming, row->theirs->defined), row->ours->defined);
}

static Difference crossed_use(Arena *arena, Rows rows) {
  Naming naming = {{.arena = arena}, {.arena = arena}};
  VECTOR_EACH (const Row, row, rows) {
    const Line *theirs = row->theirs, *ours = row->ours;
    if (!theirs || !ours) continue;
    if (is_same(theirs->opcode, "define")) pair_names(&naming, row, rows.items + rows.count);
    for (uint32_t i = 0; i < theirs->used.count && i < ours->used.count; i++) {
      const char *meant = map_get(&naming.ours_for, name_in(&naming, theirs->used.items[i]));
      if (meant && !is_same(meant, ours->used.items[i]))
        return (Difference){.row = row,
                            .why = arena_format(arena, "Yours uses %s, and sysyc another %s",
                                                printable_name(arena, theirs->used.items[i]),
                                                is_same(theirs->opcode, "br") ? "block" : "value")};
    }
  }
  return (Difference){};
}

Difference telling_difference(Arena *arena, Rows rows) {
  uint32_t differing = 0, unpaired = 0;
  VECTOR_EACH (const Row, row, rows) {
    differing += differs(rows, row);
    unpaired += !row->theirs || !row->ours;
  }
  if (!differing) {
    Difference crossed = crossed_use(arena, rows);
    return crossed.row ? (unpaired ? perhaps : surely)(arena, crossed.row, crossed.why) : crossed;
  }
  const Row *row = first_with(rows, has_other_operation);
  if (!row) row = first_with(rows, has_other_constant);
  if (!row) row = first_with(rows, lacks_operation);
  if (row) return surely(arena, row, describe(arena, row));

  if (unpaired <= FEW_DIFFERENCES) row = first_with(rows, is_changed_pair);
  if (!row && differing <= FEW_DIFFERENCES) row = first_with(rows, is_lacking);
  if (!row && differing <= FEW_DIFFERENCES) row = first_with(rows, differs);
  if (!row) return (Difference){};
  return (differing == 1 ? surely : perhaps)(arena, row, describe(arena, row));
}
