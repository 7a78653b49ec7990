// Cutting a `for` into pieces by its rounds.
#include "opt/rounds.h"

bool may_copy_loop(PassContext *context, const Inst *loop, uint32_t copies) {
  uint32_t size = region_size(ir_body(loop), VERSIONING_SIZE);
  return size <= VERSIONING_SIZE && may_copy_body(context, loop, copies);
}

Inst *split_loop_at(Module *module, Cloner *cloner, Inst *loop, Inst *middle) {
  Builder builder = builder_before(module, loop);
  Inst *front = clone_inst(cloner, &builder, loop);
  front->operands[1] = loop->operands[0] = middle;
  for (uint32_t i = 0; i < carried_count(loop); i++) loop->operands[i + 2] = result_of(front, i);
  return front;
}

void peel_last_round(PassContext *context, Inst *loop) {
  Region *arm = ir_body(guard_against_no_rounds(context->module, loop));
  Builder builder = builder_before(context->module, loop);
  loop->operands[1] = build_with_constant(&builder, OP_SUB, for_limit(loop), 1);
  builder = builder_after(context->module, loop);
  Cloner cloner = new_cloner(context);
  clone_round(&cloner, &builder, loop, for_limit(loop), arm->last->operands);
}

Inst *build_clamped(Builder *builder, const Inst *loop, Inst *value) {
  Inst *first = build_convert(builder, OP_SEXT, for_first(loop), value->type);
  Inst *limit = build_convert(builder, OP_SEXT, for_limit(loop), value->type);
  value = build_binary(builder, OP_MAX, build_binary(builder, OP_MIN, value, limit), first);
  return build_convert(builder, OP_TRUNC, value, &ir_int);
}
