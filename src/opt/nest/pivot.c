// Splits a loop round the one round that writes what all the others read.
//
//   for j: d[i][j] = min(d[i][j], d[i][k] + d[k][j])   runs as   j < k;  j = k;  j > k
//
// Within each piece the rounds are independent, as the run-time tests of the vectoriser and of the
// threads then find. The pieces are rounds of one new loop, so no code is copied.
#include "opt/nest.h"

enum { PIECES = 3 };

bool split_at_pivot(PassContext *context, Inst *loop) {
  if (loop->op != OP_FOR || likely_rounds(loop) < PIVOT_ROUNDS ||
      !carries_only_reductions(context, loop))
    return false;
  Independence test = ask_independence(context, loop, loop, 0);
  if (!test.pivot) return false;

  Module *module = context->module;
  place_test(module, &test, loop);
  Builder builder = builder_before(module, loop);
  Inst *after = build_with_constant(
      &builder, OP_ADD, build_with_constant(&builder, OP_MIN, test.pivot, INT32_MAX - 1), 1);
  Inst *cuts[PIECES + 1] = {for_first(loop), test.pivot, after, for_limit(loop)};
  Inst *piece =
      for_index(wrap_in_for(module, loop, build_int(&builder, 0), build_int(&builder, PIECES)));
  builder = builder_before(module, loop);
  Inst *is_first = build_with_constant(&builder, OP_EQ, piece, 0);
  Inst *is_second = build_with_constant(&builder, OP_EQ, piece, 1);
  for (int i = 0; i < 2; i++) {
    Inst *cut = build_select(&builder, is_first, cuts[i],
                             build_select(&builder, is_second, cuts[i + 1], cuts[i + 2]));
    loop->operands[i] = build_binary(&builder, i ? OP_MIN : OP_MAX, ir_operand(loop, i), cut);
  }
  return remark_done(context, loop, "split this loop round the one round that the others read");
}
