// Skips the rounds of a search in which nothing happens, a vector's worth at a time.
//
//   for k: if (a[k] < best) { best = a[k]; place = k; }
//   becomes   for each strip: if (any a[k] < best in the strip) for k in strip: ...
//
// A side exit is such an event too. Many searches end within a few rounds, so the first strip of a
// loop that has one is not probed.
#include "opt/probe.h"

bool skip_idle_rounds(Context *context, Inst *loop) {
  if (loop->op != OP_FOR || region_size(ir_body(loop), LARGEST_PROBED_BODY) > LARGEST_PROBED_BODY ||
      contains_loop(ir_body(loop)))
    return false;
  Builder apart = builder_apart(context, loop);
  Inst *trial = build_probe(context, &apart, loop);
  if (!trial || lane_loop_of(context, loop) || get_lane_plan(context, trial)->obstacle)
    return false;
  if (most_rounds(context, loop) < FEWEST_PROBED_STRIPS * PROBED_ROUNDS)
    return remark_missed(context, loop, "no rounds skipped: it has too few");
  if (!may_copy_body(context, loop, 2))
    return remark_missed(context, loop, "no rounds skipped: the program would grow too much");

  Strip strip =
      wrap_in_strips(context->module, loop, for_first(loop), for_limit(loop), PROBED_ROUNDS);
  set_bounds(loop, strip.first, strip.limit);
  Builder builder = builder_before(context->module, loop);
  Inst *is_due = build_with_constant(
      &builder, OP_EQ, build_binary(&builder, OP_SUB, strip.limit, strip.first), PROBED_ROUNDS);
  if (may_jump_out(loop))
    is_due =
        build_and(&builder, is_due, build_with_constant(&builder, OP_NE, for_index(strip.loop), 0));
  Branch due = build_branch(&builder, is_due);
  Inst *events = join_branch(&due, result_of(build_probe(context, &due.then, loop), 0),
                             build_int(&builder, 1));
  wrap_in_if(context->module, loop, build_with_constant(&builder, OP_NE, events, 0));
  mark_as_cold(loop);
  return remark_done(context, loop, "skipped idle rounds of this loop, %d at a time",
                     PROBED_ROUNDS);
}
