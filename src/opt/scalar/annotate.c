// Tells LLVM what the analyses know and it cannot find out: which sums do not wrap, what values
// memory holds, which accesses never overlap, and what each function does. These facts hold only
// where each instruction stands, so this pass comes last.
//
// It also freezes loads from locals that may be unset: their value is unspecified in SysY, but
// LLVM would take a branch on one as undefined behaviour.
#include "analysis/cost.h"
#include "opt/pass.h"

typedef struct {
  Context *context;
  MemoryAnalysis *memory;
  const RangeAnalysis *ranges;
  unsigned leaders[OBJECT_BITS]; // union-find over variables that one access may confuse
  Objects maybe_unset;
} Annotator;

static unsigned leader_of(Annotator *annotator, unsigned object) {
  while (annotator->leaders[object] != object) object = annotator->leaders[object];
  return object;
}

static bool has_class(const Inst *inst) {
  return ir_has_trait(inst, READS_MEMORY | WRITES_MEMORY) && inst->op != OP_CLEAR &&
         inst->op != OP_COPY;
}

static void survey(Annotator *annotator, Inst *inst) {
  if (inst->op == OP_ALLOCA && !is_initialised(inst))
    objects_add(&annotator->maybe_unset, objects_of(annotator->memory, inst));
  if (!has_class(inst)) return;
  Objects objects = objects_of(annotator->memory, ir_operand(inst, 0));
  unsigned first = next_object(objects, 0);
  for (unsigned i = first; i < OBJECT_BITS; i = next_object(objects, i + 1))
    annotator->leaders[leader_of(annotator, i)] = leader_of(annotator, first);
}

static void freeze(Module *module, Inst *load) {
  Builder builder = builder_before(module, load);
  Inst *copy = build_inst(&builder, load->op, load->type, load->operands, load->operand_count);
  copy->alias_class = load->alias_class;
  ir_replace(load, build_unary(&builder, OP_FREEZE, copy));
}

static void annotate_access(Annotator *annotator, Inst *inst) {
  Objects objects = objects_of(annotator->memory, ir_operand(inst, 0));
  if (objects_are_none(objects)) return;
  inst->alias_class = leader_of(annotator, next_object(objects, 0)) + 1;
  if (ir_has_trait(inst, WRITES_MEMORY)) return;

  if (objects_overlap(objects, annotator->maybe_unset))
    freeze(annotator->context->module, inst);
  else if (inst->type == &ir_int)
    set_load_bounds(inst, range_of(annotator->ranges, inst));
}

// LLVM's vectoriser does not count cache misses, and would take such a loop.
static bool walks_down_column(const Inst *loop) {
  for (const Inst *inst = ir_body(loop)->first; inst; inst = inst->next)
    if (is_load_or_store(inst) && miss_cost(inst) > 0) return true;
  return false;
}

static void annotate_region(Annotator *annotator, Region *region) {
  EACH_INST (inst, region) {
    EACH_REGION (inner, inst) annotate_region(annotator, inner);
    if ((inst->op == OP_ADD || inst->op == OP_SUB || inst->op == OP_MUL) && inst->type == &ir_int &&
        range_cannot_wrap(inst->op, range_of_operand(annotator->ranges, inst, 0),
                          range_of_operand(annotator->ranges, inst, 1)))
      inst->flags |= NO_SIGNED_WRAP;
    if (has_class(inst)) annotate_access(annotator, inst);
  }
}

// A param needs no other name if its arrays are behind no other param, and the function neither
// names them itself nor passes them on.
static void mark_sole_names(Annotator *annotator, Function *function) {
  Objects named = {}, named_twice = {};
  EACH_NESTED_INST (inst, &function->body) {
    const Inst *root = has_class(inst) ? root_of(ir_operand(inst, 0)) : nullptr;
    if (ir_has_trait(inst, IS_CONSTRUCT) || (root && root->op == OP_PARAM && !root->owner))
      continue;
    Footprint footprint = footprint_of(annotator->memory, inst);
    objects_add(&named_twice, footprint.reads);
    objects_add(&named_twice, footprint.writes);
  }
  for (int sweep = 0; sweep < 2; sweep++) {
    VECTOR_EACH (Inst *, param, function->params) {
      if ((*param)->type->kind != IR_POINTER) continue;
      Objects objects = objects_of(annotator->memory, *param);
      if (sweep && !objects_overlap(objects, named_twice)) (*param)->flags |= NO_ALIAS;
      if (!sweep && objects_overlap(objects, named)) objects_add(&named_twice, objects);
      objects_add(&named, objects);
    }
  }
}

bool annotate(Context *context) {
  Annotator annotator = {context, get_memory(context), get_ranges(context), {}, {{}}};
  for (unsigned i = 0; i < OBJECT_BITS; i++) annotator.leaders[i] = i;
  VECTOR_EACH (Function *, function, context->module->functions)
    EACH_NESTED_INST (inst, &(*function)->body) survey(&annotator, inst);

  VECTOR_EACH (Function *, each, context->module->functions) {
    Function *function = *each;
    annotate_region(&annotator, &function->body);
    mark_sole_names(&annotator, function);
    LoopList loops = get_loops(context, function);
    VECTOR_EACH (ListedLoop, listed, loops)
      if (listed->loop->op == OP_FOR && walks_down_column(listed->loop))
        listed->loop->flags |= IS_WIDE_ENOUGH;
    function->keeps_own_frame = array_bytes(&function->body); // or `inline` would have taken it
    Footprint footprint = function_footprint(annotator.memory, function);
    function->effects = (objects_are_none(footprint.reads) ? 0 : EFFECT_READS) |
                        (objects_are_none(footprint.writes) ? 0 : EFFECT_WRITES) |
                        (footprint.has_io ? EFFECT_IO : 0);
  }
  return true;
}
