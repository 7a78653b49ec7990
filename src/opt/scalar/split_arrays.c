// A small local array whose subscripts are all constants becomes that many scalars, which SSA
// construction then takes out of memory.
#include "opt/pass.h"

typedef struct {
  Inst *alloca;
  InstList uses; // loads, stores and clears
  bool must_stay;
} Candidate;

static bool is_simple_use(const Inst *inst, uint32_t position, const Inst *alloca) {
  if (inst->op == OP_CLEAR)
    return is_integer(ir_operand(inst, 1), (int64_t)alloca->variable->type->size);
  if ((!is_load_or_store(inst)) || position) return false;
  Address address = address_of(ir_operand(inst, 0));
  const Inst *value = inst->op == OP_LOAD ? inst : ir_operand(inst, 1);
  return is_fixed_element(&address) && value->type->kind != IR_VECTOR;
}

static void split(Context *context, const Candidate *candidate) {
  Module *module = context->module;
  const Variable *array = candidate->alloca->variable;
  const IrType *type = ir_innermost_type(array->type);
  int64_t count = scalar_count(array->type);
  Inst **scalars = ARENA_ARRAY(context->scratch, Inst *, (size_t)count);
  Builder builder = builder_before(module, candidate->alloca);
  for (int64_t i = 0; i < count; i++)
    scalars[i] = build_alloca(&builder, ir_new_variable(module, array->name, type));

  VECTOR_EACH (Inst *, each, candidate->uses) {
    Inst *use = *each;
    if (use->op != OP_CLEAR) {
      use->operands[0] = scalars[address_of(ir_operand(use, 0)).offset.constant];
      continue;
    }
    builder = builder_before(module, use);
    for (int64_t i = 0; i < count; i++) build_store(&builder, scalars[i], ir_zero(module, type));
    ir_remove(use);
  }
}

bool split_arrays(Context *context, Function *function) {
  Map by_alloca = new_map(context);
  VECTOR(Candidate *) candidates = {};
  EACH_NESTED_INST (inst, &function->body) {
    const IrType *type = inst->op == OP_ALLOCA ? inst->variable->type : &ir_void;
    if (type->kind == IR_ARRAY && scalar_count(type) <= LONGEST_SPLIT_ARRAY) {
      VECTOR_PUSH(context->scratch, candidates, ARENA_NEW(context->scratch, Candidate));
      VECTOR_LAST(candidates)->alloca = inst;
      map_put(&by_alloca, inst, VECTOR_LAST(candidates));
    }
    if (is_subscript(inst) || inst->op == OP_BITCAST) continue;
    for (uint32_t i = 0; i < inst->operand_count; i++) {
      Inst *operand = ir_operand(inst, i);
      Candidate *candidate =
          operand->type->kind == IR_POINTER ? map_get(&by_alloca, root_of(operand)) : nullptr;
      if (!candidate) continue;
      candidate->must_stay |= !is_simple_use(inst, i, candidate->alloca);
      VECTOR_PUSH(context->scratch, candidate->uses, inst);
    }
  }

  bool changed = false;
  VECTOR_EACH (Candidate *, candidate, candidates) {
    if ((*candidate)->must_stay || !(*candidate)->uses.count) continue;
    split(context, *candidate);
    changed = true;
  }
  return changed;
}
