// Cutting a `for` into pieces by its rounds.
#include "opt/rounds.h"

void peel_last_round(Context *context, Inst *loop) {
  Builder builder = builder_before(context->module, loop);
  Branch guard = wrap_in_if(context->module, loop, build_has_rounds(&builder, loop));
  builder = builder_before(context->module, loop);
  set_bounds(loop, for_first(loop), build_with_constant(&builder, OP_SUB, for_limit(loop), 1));
  Cloner cloner = new_cloner(context);
  clone_round(&cloner, &guard.then, loop, for_limit(loop), guard.then.before->operands);
}

Inst *wrap_in_for(Module *module, Inst *loop, Inst *first, Inst *limit) {
  Builder builder = builder_before(module, loop), inside = open_for(&builder, first, limit);
  Inst *wrapper = inside.region->owner;
  transfer_results(module, loop, wrapper);
  for (uint32_t i = 0; i < carried_count(loop); i++) {
    ir_add_operand(module, wrapper, carried_start(loop, i));
    carried_starts(loop)[i] = ir_add_param(module, wrapper, result_of(loop, i)->type);
    ir_add_operand(module, inside.before, result_of(loop, i));
  }
  move_inst(&inside, loop);
  return wrapper;
}

Strip wrap_in_strips(Module *module, Inst *loop, Inst *first, Inst *limit, int64_t length) {
  Builder builder = builder_before(module, loop);
  Inst *last =
      build_with_constant(&builder, OP_SUB, build_binary(&builder, OP_SUB, limit, first), 1);
  Inst *count = build_with_constant(&builder, OP_ADD,
                                    build_with_constant(&builder, OP_UDIV, last, length), 1);
  count = build_select(&builder, build_binary(&builder, OP_LT, first, limit), count,
                       build_int(&builder, 0));
  Inst *strips = wrap_in_for(module, loop, build_int(&builder, 0), count);

  // start + min(length, limit - start), where the difference is unsigned.
  builder = builder_before(module, loop);
  Inst *start = build_binary(&builder, OP_ADD, first,
                             build_with_constant(&builder, OP_MUL, for_index(strips), length));
  Inst *is_short =
      build_with_constant(&builder, OP_ULT, build_binary(&builder, OP_SUB, limit, start), length);
  return (Strip){strips, start,
                 build_select(&builder, is_short, limit,
                              build_with_constant(&builder, OP_ADD, start, length))};
}

Groups open_groups(Context *context, Inst *loop, Inst *is_legal, Inst *length, bool takes_all) {
  Builder builder = builder_before(context->module, loop);
  // More rounds than an int counts are left to the loop itself.
  Inst *rounds = build_with_constant(&builder, OP_MAX, build_trip_count(&builder, loop), 0);
  rounds = build_select(&builder, is_legal, rounds, build_int(&builder, 0));
  Inst *spare =
      takes_all ? build_with_constant(&builder, OP_SUB, length, 1) : build_int(&builder, 0);
  Inst *count =
      build_binary(&builder, OP_UDIV, build_binary(&builder, OP_ADD, rounds, spare), length);
  Groups groups = {open_for(&builder, build_int(&builder, 0), count),
                   .carried = passed_values(context, loop)};
  Builder *inside = &groups.builder;
  Inst *new_loop = inside->region->owner,
       *done = build_exact(inside, OP_MUL, for_index(new_loop), length);
  groups.first = build_exact(inside, OP_ADD, done, for_first(loop));
  groups.count =
      takes_all ? build_binary(inside, OP_MIN, build_binary(inside, OP_SUB, rounds, done), length)
                : length;
  for (uint32_t i = 0; i < carried_count(loop); i++) {
    groups.carried[i] = add_carried(context->module, new_loop, groups.carried[i]);
    carried_starts(loop)[i] = result_of(new_loop, i);
  }
  Inst *taken = takes_all ? rounds : build_binary(&builder, OP_MUL, count, length);
  set_bounds(loop, build_binary(&builder, OP_ADD, for_first(loop), taken), for_limit(loop));
  return groups;
}

void close_groups(const Groups *groups) {
  for (uint32_t i = 0; i < carried_count(groups->builder.region->owner); i++)
    ir_add_operand(groups->builder.module, groups->builder.before, groups->carried[i]);
}
