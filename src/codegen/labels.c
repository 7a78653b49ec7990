// Labels, which tell what part of the source a block is: `while.cond`, `and.rhs`, `if.end.2`.
#include "codegen/flatten.h"

// Labels are numbered apart for each of these.
typedef enum {
  KIND_IF,
  KIND_AND,
  KIND_OR,
  KIND_CHECK,
  KIND_WHILE,
  KIND_FOR,
  KIND_SWITCH,
  KIND_CASE,
  KIND_LABEL,
  KIND_LOOP,
  KIND_BLOCK,
  KIND_RETURN,
  KIND_ENTRY,
  KIND_COUNT
} LabelKind;

static ConstructLabels new_labels(Arena *arena, LabelKind kind, const char *start,
                                  const char *other, const char *end) {
  LabelFamily *family = ARENA_NEW(arena, LabelFamily);
  family->kind = kind;
  return (ConstructLabels){.start = start, .other = other, .end = end, .family = family};
}

BlockLabel entry_label(Arena *arena) {
  return (BlockLabel){"entry", new_labels(arena, KIND_ENTRY, nullptr, nullptr, nullptr).family};
}

static ConstructLabels loop_labels(Arena *arena, const Inst *loop) {
  Role role = loop->op == OP_LOOP ? loop->construct->role : ROLE_PLAIN;
  if (role != ROLE_WHILE && role != ROLE_FOR)
    return new_labels(arena, KIND_LOOP, "loop.body", nullptr, "loop.end");
  ConstructLabels labels = role == ROLE_WHILE
                               ? new_labels(arena, KIND_WHILE, "while.body", nullptr, "while.end")
                               : new_labels(arena, KIND_FOR, "for.body", nullptr, "for.end");
  labels.awaits_test = true;
  labels.awaits_step = role == ROLE_FOR;
  return labels;
}

// The body of a source loop starts after its test, and the header is the test's.
static ConstructLabels test_labels(ConstructLabels *loop) {
  bool is_while = loop->family->kind == KIND_WHILE;
  ConstructLabels test = {.start = is_while ? "while.true" : "for.true",
                          .other = is_while ? "while.false" : "for.false",
                          .end = loop->start,
                          .family = loop->family};
  loop->start = is_while ? "while.cond" : "for.cond";
  loop->awaits_test = false;
  return test;
}

static ConstructLabels if_labels(Arena *arena, Role role, ConstructLabels *outer) {
  if ((role == ROLE_WHILE || role == ROLE_FOR) && outer->awaits_test) return test_labels(outer);
  switch (role) {
  case ROLE_AND: return new_labels(arena, KIND_AND, "and.rhs", "and.false", "and.end");
  case ROLE_OR: return new_labels(arena, KIND_OR, "or.true", "or.rhs", "or.end");
  case ROLE_CASE:
    return new_labels(arena, KIND_LABEL, "switch.match", "switch.else", "switch.next");
  case ROLE_CHECK:
    return new_labels(arena, KIND_CHECK, "check.failed", "check.passed", "check.end");
  default: return new_labels(arena, KIND_IF, "if.then", "if.else", "if.end");
  }
}

static ConstructLabels block_labels(Arena *arena, Role role, ConstructLabels *outer) {
  if (role == ROLE_FOR && outer->awaits_step) {
    outer->awaits_step = false;
    return (ConstructLabels){.end = "for.step", .family = outer->family};
  }
  switch (role) {
  case ROLE_AND: return new_labels(arena, KIND_AND, nullptr, nullptr, "and.rhs");
  case ROLE_OR: return new_labels(arena, KIND_OR, nullptr, nullptr, "or.rhs");
  case ROLE_END_IF: return new_labels(arena, KIND_IF, nullptr, nullptr, "if.end");
  case ROLE_ELSE: return (ConstructLabels){.end = "if.else", .family = outer->family};
  case ROLE_THEN: return (ConstructLabels){.end = "if.then", .family = outer->family};
  case ROLE_LOOP_BODY:
    return (ConstructLabels){.end = test_labels(outer).end, .family = outer->family};
  case ROLE_CASE: return new_labels(arena, KIND_CASE, nullptr, nullptr, "switch.case");
  case ROLE_END_SWITCH: return new_labels(arena, KIND_SWITCH, nullptr, nullptr, "switch.end");
  case ROLE_RETURN: return new_labels(arena, KIND_RETURN, nullptr, nullptr, "return");
  default: return new_labels(arena, KIND_BLOCK, nullptr, nullptr, "block.end");
  }
}

ConstructLabels labels_of(Arena *arena, const Inst *construct, ConstructLabels *outer) {
  if (ir_is_loop(construct)) return loop_labels(arena, construct);
  Role role = construct->construct->role;
  return construct->op == OP_IF ? if_labels(arena, role, outer) : block_labels(arena, role, outer);
}

void number_labels(const FlatFunction *flat) {
  uint32_t counts[KIND_COUNT] = {};
  VECTOR_EACH (BasicBlock *, block, flat->blocks) {
    LabelFamily *family = (*block)->label.family;
    if (!family->number) family->number = ++counts[family->kind];
  }
}
