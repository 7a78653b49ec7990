// Makes an inner loop's sum start from nothing, and adds the old total afterwards.
//
//   for r: for i: total = total + a[i]   becomes   for r: total = total + (sum of a[i])
//
// The inner loop then no longer depends on the outer one's total, and can often leave it.
#include "analysis/carried.h"
#include "opt/pass.h"

bool take_partial_sums(Context *context, Inst *loop) {
  if (loop->op != OP_FOR || carried_count(loop) > MOST_CARRIED_VALUES) return false;
  bool changed = false;
  for (uint32_t i = 0; i < carried_count(loop); i++) {
    Inst *start = carried_start(loop, i), *result = result_of(loop, i);
    if (start->op != OP_PARAM || !start->owner || result->op == OP_REPLACED) continue;
    Opcode combine = classify_carried(context, loop, i).combine;
    if (!combine) continue;

    carried_starts(loop)[i] = reduction_identity(context->module, combine, start->type);
    Builder builder = builder_after(context->module, loop);
    ir_replace(result,
               build_binary(&builder, combine, start, renew_result(context->module, result)));
    changed = true;
  }
  return changed;
}
