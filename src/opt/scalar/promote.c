// SSA construction: local scalars leave memory and become values.
//
//   x = 0; while (c) x = x + 1; use(x)   becomes   r = loop (x = 0) { ... repeat x + 1 }; use(r)
//
// With structured control flow this needs no dominance frontiers. A first walk lists, for each
// construct, the outer variables assigned inside it. A second gives the construct a result (and a
// loop a param) for each of them, and passes their current values at each jump.
#include "opt/manager.h"

typedef struct {
  Inst *alloca;
  Inst *value; // at the point that the second walk has reached
  uint32_t last_store_time;
  bool stays_in_memory;
} Local;

typedef struct {
  VECTOR(Local *) assigned;
  uint32_t start_time, jump_count;
} Assignments;

typedef struct {
  Module *module;
  Arena *arena;
  SideTable locals;      // alloca -> Local
  SideTable assignments; // construct -> Assignments
  NamedValues *named_values;
  int64_t budget;
} Promoter;

static Local *accessed_local(Promoter *promoter, const Inst *inst) {
  Inst *address = inst->op == OP_ALLOCA                         ? (Inst *)inst
                  : inst->op == OP_LOAD || inst->op == OP_STORE ? ir_operand(inst, 0)
                                                                : nullptr;
  Local *local = address && address->op == OP_ALLOCA
                     ? side_entry(&promoter->locals, address)->pointer
                     : nullptr;
  return local && !local->stays_in_memory ? local : nullptr;
}

static void find_locals(Promoter *promoter, const Function *function) {
  uint32_t time = 0;
  EACH_NESTED_INST (inst, &function->body) {
    time++;
    if (inst->op == OP_ALLOCA && inst->variable->type->kind != IR_ARRAY) {
      Local *local = ARENA_NEW(promoter->arena, Local);
      local->alloca = inst;
      side_entry(&promoter->locals, inst)->pointer = local;
    } else if (ir_has_trait(inst, IS_CONSTRUCT)) {
      Assignments *assignments = ARENA_NEW(promoter->arena, Assignments);
      assignments->start_time = time;
      side_entry(&promoter->assignments, inst)->pointer = assignments;
    } else if (is_jump(inst)) {
      ((Assignments *)side_entry(&promoter->assignments, inst->target)->pointer)->jump_count++;
    }
    for (uint32_t i = inst->op == OP_LOAD || inst->op == OP_STORE; i < inst->operand_count; i++) {
      const Inst *operand = ir_operand(inst, i);
      Local *escaped =
          operand->op == OP_ALLOCA ? side_entry(&promoter->locals, operand)->pointer : nullptr;
      if (escaped) escaped->stays_in_memory = true;
    }
  }
  promoter->budget = (int64_t)time * PROMOTION_BUDGET;
}

// Climbs until it meets the variable's scope, or a construct that holds the previous store and so
// knows already.
static void note_store(Promoter *promoter, Local *local, const Inst *store, uint32_t time) {
  for (const Region *region = store->region; region != local->alloca->region;
       region = region->owner->region) {
    Assignments *assignments = side_entry(&promoter->assignments, region->owner)->pointer;
    if (assignments->start_time < local->last_store_time) break;
    promoter->budget -= assignments->jump_count + 1;
    if (promoter->budget < 0) {
      local->stays_in_memory = true;
      break;
    }
    VECTOR_PUSH(promoter->arena, assignments->assigned, local);
  }
  local->last_store_time = time;
}

static void find_assignments(Promoter *promoter, const Function *function) {
  uint32_t time = 0;
  EACH_NESTED_INST (inst, &function->body) {
    time++;
    Local *local = inst->op == OP_STORE ? accessed_local(promoter, inst) : nullptr;
    if (local) note_store(promoter, local, inst, time);
  }
}

static void assign(Promoter *promoter, Local *local, Inst *value) {
  local->value = value;
  if (promoter->named_values)
    VECTOR_PUSH(promoter->module->arena, *promoter->named_values,
                (NamedValue){value, local->alloca->variable->name->text});
}

static bool rename_region(Promoter *promoter, Region *region);

static bool rename_construct(Promoter *promoter, Inst *inst) {
  Assignments *assignments = side_entry(&promoter->assignments, inst)->pointer;
  Local **locals = assignments->assigned.items;
  uint32_t count = 0, first_result = inst->construct->results.count;
  for (uint32_t i = 0; i < assignments->assigned.count; i++)
    if (!locals[i]->stays_in_memory) locals[count++] = locals[i];
  assignments->assigned.count = count;

  Inst **on_entry = ARENA_ARRAY(promoter->arena, Inst *, count);
  for (uint32_t i = 0; i < count; i++) {
    Inst *value = locals[i]->value;
    on_entry[i] = ir_is_loop(inst) ? add_carried(promoter->module, inst, value) : value;
    if (inst->op != OP_FOR) ir_add_result(promoter->module, inst, value->type);
  }
  bool changed = false;
  EACH_REGION (region, inst) {
    for (uint32_t i = 0; i < count; i++) assign(promoter, locals[i], on_entry[i]);
    changed |= rename_region(promoter, region);
  }
  for (uint32_t i = 0; i < count; i++)
    assign(promoter, locals[i], result_of(inst, first_result + i));
  return changed;
}

static bool rename_region(Promoter *promoter, Region *region) {
  bool changed = false;
  EACH_INST (inst, region) {
    Local *local = accessed_local(promoter, inst);
    if (local && inst->op == OP_LOAD) {
      ir_replace(inst, local->value);
    } else if (local) {
      // An unset variable may hold anything, and zero folds best.
      assign(promoter, local,
             inst->op == OP_STORE ? ir_operand(inst, 1)
                                  : ir_zero(promoter->module, inst->variable->type));
      ir_remove(inst);
      changed = true;
    } else if (ir_has_trait(inst, IS_CONSTRUCT)) {
      changed |= rename_construct(promoter, inst);
    } else if (is_jump(inst)) {
      const Assignments *assignments = side_entry(&promoter->assignments, inst->target)->pointer;
      VECTOR_EACH (Local *, assigned, assignments->assigned)
        ir_add_operand(promoter->module, inst, (*assigned)->value);
    }
  }
  return changed;
}

static bool has_scalar_local(const Function *function) {
  EACH_NESTED_INST (inst, &function->body)
    if (inst->op == OP_ALLOCA && inst->variable->type->kind != IR_ARRAY) return true;
  return false;
}

bool promote_variables(Context *context, Function *function) {
  if (!has_scalar_local(function)) return false;
  Promoter promoter = {context->module,
                       context->scratch,
                       new_side_table(context),
                       new_side_table(context),
                       context->manager->named_values,
                       0};
  find_locals(&promoter, function);
  find_assignments(&promoter, function);
  return rename_region(&promoter, &function->body);
}
