// Copies are made in the order of the text, so every operand has its copy before it is needed.
#include "ir/clone.h"

#include "ir/edit.h"

#include <string.h>

// Deeper inlined frames are dropped, or a long chain of calls would cost quadratic space.
enum { DEEPEST_INLINE_FRAME = 32, DEEPEST_EXPRESSION = 12 };

void clone_bind(Cloner *cloner, const Inst *original, Inst *copy) {
  map_put(&cloner->copies, original, copy);
}

Inst *clone_of(const Cloner *cloner, Inst *original) {
  Inst *copy = map_get(&cloner->copies, original);
  return copy ? ir_current(copy) : original;
}

Inst *clone_operand(const Cloner *cloner, const Inst *inst, uint32_t position) {
  return clone_of(cloner, ir_operand(inst, position));
}

// The origin's chain of inlined calls, with the cloner's site added at the outer end.
static Origin clone_origin(Cloner *cloner, Module *module, Origin origin, int depth) {
  if (!cloner->inline_site) return origin;
  if (!origin.inline_site || depth == DEEPEST_INLINE_FRAME)
    return (Origin){origin.offset, cloner->inline_site};

  const void *key = map_key_of_hash((uint64_t)origin.inline_site * 2);
  if (!map_get_number(&cloner->copies, key)) {
    InlineSite site = module->inline_sites.items[origin.inline_site - 1];
    site.call = clone_origin(cloner, module, site.call, depth + 1);
    VECTOR_PUSH(module->arena, module->inline_sites, site);
    map_put_number(&cloner->copies, key, module->inline_sites.count);
  }
  return (Origin){origin.offset, (uint32_t)map_get_number(&cloner->copies, key)};
}

static void clone_region(Cloner *cloner, Builder builder, const Region *from, Region *to) {
  builder.region = to;
  builder.before = nullptr;
  for (const Inst *inst = from->first; inst; inst = inst->next) clone_inst(cloner, &builder, inst);
}

static void clone_construct(Cloner *cloner, Builder *builder, const Inst *original, Inst *copy) {
  VECTOR_EACH (Inst *, param, original->construct->params)
    clone_bind(cloner, *param, ir_add_param(builder->module, copy, (*param)->type));
  VECTOR_EACH (Inst *, result, original->construct->results)
    clone_bind(cloner, *result, ir_add_result(builder->module, copy, (*result)->type));
  clone_region(cloner, *builder, ir_body(original), ir_body(copy));
  if (original->op == OP_IF) clone_region(cloner, *builder, ir_else(original), ir_else(copy));
}

static Inst *fold_copy(Cloner *cloner, Builder *builder, const Inst *original) {
  if (!builder->folds || !ir_has_trait(original, IS_PURE)) return nullptr;
  Inst *operands[3] = {};
  for (uint32_t i = 0; i < original->operand_count; i++)
    operands[i] = clone_operand(cloner, original, i);
  return fold(builder, original->op, original->type, operands);
}

Inst *clone_inst(Cloner *cloner, Builder *builder, const Inst *original) {
  Module *module = builder->module;
  Builder here = *builder;
  here.origin = clone_origin(cloner, module, original->origin, 0);
  Inst *copy = fold_copy(cloner, &here, original);
  if (copy) {
    clone_bind(cloner, original, copy);
    return copy;
  }

  copy = ir_copy_inst(module, original);
  copy->origin = here.origin;
  for (uint32_t i = 0; i < copy->operand_count; i++)
    copy->operands[i] = clone_of(cloner, copy->operands[i]);
  ir_insert(here.region, here.before, copy);
  clone_bind(cloner, original, copy);

  if (ir_has_trait(original, IS_CONSTRUCT)) {
    clone_construct(cloner, builder, original, copy);
  } else if (is_jump(original)) {
    copy->target = clone_of(cloner, original->target);
  } else if (original->op == OP_ALLOCA) {
    copy->variable = ARENA_NEW(module->body_arena, Variable);
    *copy->variable = *original->variable;
  }
  return copy;
}

Inst *clone_unfolded(Cloner *cloner, const Builder *builder, const Inst *original) {
  Builder unfolded = *builder;
  unfolded.folds = false;
  return clone_inst(cloner, &unfolded, original);
}

static bool clone_to_depth(Cloner *cloner, Builder *builder, Inst *value, const Inst *construct,
                           int depth) {
  if (!is_inside(value, construct) || map_get(&cloner->copies, value)) return true;
  if (!depth || !is_speculatable(value)) return false;
  for (uint32_t i = 0; i < value->operand_count; i++)
    if (!clone_to_depth(cloner, builder, ir_operand(value, i), construct, depth - 1)) return false;
  Inst plain = *value;
  plain.flags &= ~NO_SIGNED_WRAP; // that was known only where it stood
  clone_bind(cloner, value, clone_inst(cloner, builder, &plain));
  map_put(&cloner->copies, &plain, nullptr);
  return true;
}

Inst *clone_expression(Cloner *cloner, Builder *builder, Inst *value, const Inst *construct) {
  return clone_to_depth(cloner, builder, value, construct, DEEPEST_EXPRESSION)
             ? clone_of(cloner, value)
             : nullptr;
}

void clone_contents(Cloner *cloner, Builder *builder, const Region *region) {
  for (const Inst *inst = region->first; inst != region->last; inst = inst->next)
    clone_inst(cloner, builder, inst);
}

Inst *clone_rounds(Cloner *cloner, Builder *builder, const Inst *loop, Inst *first, Inst *limit,
                   Inst **carried) {
  Inst *copy = clone_inst(cloner, builder, loop);
  set_bounds(copy, first, limit);
  for (uint32_t i = 0; i < carried_count(loop); i++) {
    carried_starts(copy)[i] = carried[i];
    carried[i] = result_of(copy, i);
  }
  return copy;
}

void clone_round(Cloner *cloner, Builder *builder, const Inst *loop, Inst *index, Inst **carried) {
  clone_bind(cloner, for_index(loop), index);
  for (uint32_t i = 0; i < carried_count(loop); i++)
    clone_bind(cloner, carried_param(loop, i), carried[i]);
  clone_contents(cloner, builder, ir_body(loop));
  for (uint32_t i = 0; i < carried_count(loop); i++)
    carried[i] = clone_of(cloner, carried_next(loop, i));
}

void fork_construct(Cloner *cloner, Module *module, Inst *construct, Inst *condition) {
  Builder builder = builder_before(module, construct);
  Branch branch = build_branch(&builder, condition);
  move_into_arm(&branch, true, construct,
                clone_inst(cloner, &branch.otherwise, construct)->construct->results.items);
}

Inst *version_construct(Module *module, Arena *scratch, Inst *construct, Inst *condition) {
  Builder builder = builder_before(module, construct);
  Branch branch = build_branch(&builder, build_not(&builder, condition));
  branch.inst->flags |= IS_COLD;
  Cloner cloner = {.copies = {.arena = scratch}};
  Inst *copy = clone_inst(&cloner, &branch.then, construct);
  mark_as_cold(copy);
  move_into_arm(&branch, false, construct, copy->construct->results.items);
  return copy;
}

Function *clone_function(Module *module, Arena *scratch, const Function *original,
                         const char *name) {
  Function *copy = ARENA_NEW(module->arena, Function);
  *copy = *original;
  copy->id = module->function_count++;
  copy->name = name;
  copy->params = (InstList){};
  copy->body = (Region){};
  if (original->param_names)
    copy->param_names = memcpy(ARENA_ARRAY(module->arena, const Name *, original->params.count),
                               original->param_names, original->params.count * sizeof(Name *));
  Cloner cloner = {.copies = {.arena = scratch}};
  VECTOR_EACH (Inst *, param, original->params)
    clone_bind(&cloner, *param, ir_add_function_param(module, copy, (*param)->type));
  clone_region(&cloner, builder_at_end(module, &copy->body), &original->body, &copy->body);
  EACH_NESTED_INST (inst, &copy->body)
    if (inst->op == OP_CALL && inst->callee == original) inst->callee = copy;
  return copy;
}
