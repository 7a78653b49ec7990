// Jump threading, for the optimiser's conditions.
//
// The optimiser holds `if (a && b)` as a bool that one `if` gives and the next tests:
//
//   r = if a { exit b } else { exit false };  if r { X } else { Y }
//
// If nothing else uses r, it is never made. Each `exit` branches straight to X or Y, and a negation
// on the way swaps the two. This file finds such uses, and flatten.c aims the branches.
#include "codegen/flatten.h"

static void count_bool_uses(Writer *writer) {
  writer->bool_uses = (Map){.arena = &writer->function_arena};
  EACH_NESTED_INST (inst, &writer->function->body) {
    for (uint32_t i = 0; i < inst->operand_count; i++) {
      const Inst *operand = ir_operand(inst, i);
      if (operand->type == &ir_bool)
        map_put_number(&writer->bool_uses, operand,
                       map_get_number(&writer->bool_uses, operand) + 1);
    }
  }
}

static bool is_only_user(Writer *writer, const Inst *user, const Inst *value) {
  if (!user->operand_count || ir_operand(user, 0) != value) return false;
  if (user->op != OP_IF && user->op != OP_EXIT && !is_negation(user)) return false;
  if (!writer->bool_uses.arena) count_bool_uses(writer);
  return map_get_number(&writer->bool_uses, value) == 1;
}

bool is_negation(const Inst *inst) {
  if (inst->op != OP_XOR || inst->type != &ir_bool) return false;
  const Inst *right = ir_operand(inst, 1);
  return right->op == OP_CONSTANT && right->integer;
}

// Null unless it gives one bool and nothing else.
static const Inst *bool_given_by(const Inst *maker) {
  if (!ir_has_trait(maker, IS_CONSTRUCT)) return maker;
  const InstList *results = &maker->construct->results;
  if (results->count != 1 || maker->op == OP_FOR) return nullptr;
  const Inst *result = results->items[0];
  return result->op == OP_RESULT && result->type == &ir_bool ? result : nullptr;
}

OnlyUse only_use_after(Writer *writer, const Inst *maker) {
  const Inst *value = bool_given_by(maker);
  OnlyUse use = {.user = maker->next};
  while (value && is_only_user(writer, use.user, value)) {
    if (!is_negation(use.user)) return use;
    value = use.user;
    use = (OnlyUse){value->next, !use.is_negated};
  }
  return (OnlyUse){};
}
