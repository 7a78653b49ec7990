// Labels and jumps, in an IR that has only nested regions.
//
// A label is the end of a `block`, and a jump to it is an `exit`. So a label is made before the
// code that jumps to it and placed after, and the one made last is placed first:
//
//   Label done = new_label(...);        block {
//   ... jump_to(&done) ...                ... exit ...
//   place_label(&done);                 }
#include "irgen/lowering.h"

Label new_label(Lowering *lowering, Role role) {
  Inst *block = build_block(&lowering->builder, role);
  lowering->builder.region = ir_body(block);
  return (Label){.construct = block};
}

Inst *jump_to(Lowering *lowering, Label *label) {
  if (!is_reachable(lowering)) return nullptr;
  Builder *builder = &lowering->builder;
  Inst *jump = label->is_loop_start ? build_repeat(builder, label->construct, nullptr, 0)
                                    : build_exit(builder, label->construct, nullptr, 0);
  label->is_taken = true;
  builder->region = nullptr;
  return jump;
}

void place_label(Lowering *lowering, Label *label) {
  jump_to(lowering, label);
  lowering->builder.region = label->construct->region;
  if (!label->is_taken) end_unreachably(lowering);
}

void end_unreachably(Lowering *lowering) {
  build_unreachable(&lowering->builder);
  lowering->builder.region = nullptr;
}

Label begin_if(Lowering *lowering, Inst *condition, Role role) {
  Inst *branch = build_if(&lowering->builder, condition, role);
  lowering->builder.region = ir_body(branch);
  return (Label){.construct = branch};
}

void begin_else(Lowering *lowering, Label *end) {
  jump_to(lowering, end);
  at(lowering, end->construct->origin.offset)->region = ir_else(end->construct);
}

void end_if(Lowering *lowering, Label *end) {
  begin_else(lowering, end);
  place_label(lowering, end);
}

void branch_to(Lowering *lowering, Inst *condition, Label *if_true, Label *if_false) {
  Label neither = begin_if(lowering, condition, ROLE_PLAIN);
  jump_to(lowering, if_true);
  begin_else(lowering, &neither);
  jump_to(lowering, if_false);
  place_label(lowering, &neither);
}

Loop begin_loop(Lowering *lowering, Role role) {
  Inst *loop = build_loop(&lowering->builder, role);
  lowering->builder.region = ir_body(loop);
  return (Loop){.start = {.construct = loop, .is_loop_start = true}, .end = {.construct = loop}};
}

void test_loop(Lowering *lowering, Loop *loop, Inst *condition) {
  Label body = begin_if(lowering, condition, loop->end.construct->construct->role);
  begin_else(lowering, &body);
  jump_to(lowering, &loop->end);
  place_label(lowering, &body);
}

void end_loop(Lowering *lowering, Loop *loop) {
  at(lowering, loop->start.construct->origin.offset);
  jump_to(lowering, &loop->start);
  place_label(lowering, &loop->end);
}
