// Each variable gets the storage that suits its use.
//
// A global that is never written becomes a constant. A scalar that only main mentions becomes a
// local, which SSA construction can take out of memory. A big local array of main that is declared
// only once becomes a global, which needs no clearing, and on which functions can be specialised.
// The constants that main first stores in a small global become its initial value, and a global
// that is never read is not written either.
#include "opt/pass.h"

enum { IS_WRITTEN = 1, IS_SHARED = 2, IS_IN_MAIN = 4 };

static bool may_write_through(MemoryAnalysis *memory, const Inst *inst, uint32_t position) {
  switch (inst->op) {
  case OP_ELEMENT:
  case OP_OFFSET:
  case OP_BITCAST:
  case OP_ADDRESS: return false; // the address's own users tell
  case OP_CALL: return writes_argument(memory, inst->callee, position);
  case OP_COPY: return position == 0;
  default: return ir_has_trait(inst, WRITES_MEMORY) || !ir_has_trait(inst, READS_MEMORY);
  }
}

static Map find_usage(Context *context) {
  Map usage = new_map(context);
  const Function *main = context->module->main;
  bool main_runs_once = !is_recursive(context, main);
  VECTOR_EACH (Function *, function, context->module->functions) {
    int place = *function == main && main_runs_once ? IS_IN_MAIN : IS_SHARED;
    EACH_NESTED_INST (inst, &(*function)->body) {
      for (uint32_t i = 0; i < inst->operand_count; i++) {
        if (ir_operand(inst, i)->type->kind != IR_POINTER) continue;
        const Inst *root = root_of(ir_operand(inst, i));
        if (root->op != OP_GLOBAL) continue;
        int access = may_write_through(get_memory(context), inst, i) ? IS_WRITTEN : 0;
        map_put_number(&usage, root, map_get_number(&usage, root) | place | access);
      }
    }
  }
  return usage;
}

static void make_local(Module *module, Variable *global) {
  Builder builder = builder_before(module, module->main->body.first);
  Inst *start = initial_element(module, global, 0);
  Inst *local = build_alloca(&builder, global);
  build_store(&builder, local, start);
  ir_replace(global->address, local);
  global->address = nullptr;
  global->initial.count = 0;
}

static void make_global(Module *module, Inst *alloca) {
  const Variable *local = alloca->variable;
  Variable *global = ir_new_global(module, local->name, local->type);
  global->offset = local->offset;
  Inst *first_write = alloca->next;
  while (ir_has_trait(first_write, IS_PURE)) first_write = first_write->next;
  if (first_write->op == OP_CLEAR && is_initialised(alloca)) ir_remove(first_write);
  ir_replace(alloca, global->address);
}

static bool make_static_in(Module *module, Region *region) {
  bool changed = false;
  for (Inst *done = nullptr, *inst; (inst = done ? done->next : region->first);) {
    if (inst->op == OP_ALLOCA && inst->variable->type->size >= SMALLEST_STATIC_BYTES) {
      make_global(module, inst);
      changed = true;
      continue;
    }
    if (!ir_is_loop(inst))
      EACH_REGION (inner, inst) changed |= make_static_in(module, inner);
    done = inst;
  }
  return changed;
}

static bool initialise_instead(Module *module, Inst *store) {
  Address address = address_of(ir_operand(store, 0));
  const Inst *value = ir_operand(store, 1);
  Variable *global = address.root->op == OP_GLOBAL ? address.root->variable : nullptr;
  if (!global || global->type->size > LARGEST_TABLE_BYTES || !is_constant(value) ||
      (value->type != &ir_int && value->type != &ir_byte) ||
      value->type != ir_innermost_type(global->type) || !polynomial_is_constant(&address.offset) ||
      (uint32_t)address.offset.constant >= scalar_count(global->type))
    return false;
  set_initial_element(module, global,
                      (InitialValue){(uint32_t)address.offset.constant, (int32_t)value->integer});
  ir_remove(store);
  return true;
}

static bool take_first_stores(Context *context) {
  bool changed = false;
  Objects touched = {};
  EACH_INST (inst, &context->module->main->body) {
    Footprint own = get_footprint(context, inst);
    if (inst->op == OP_STORE && !objects_overlap(own.writes, touched) &&
        initialise_instead(context->module, inst)) {
      changed = true;
      continue;
    }
    objects_add(&touched, own.reads);
    objects_add(&touched, own.writes);
  }
  return changed;
}

static bool drop_unread_stores(Context *context) {
  Objects read = {};
  VECTOR_EACH (Function *, function, context->module->functions)
    objects_add(&read, function_footprint(get_memory(context), *function).reads);
  InstList unread = {};
  VECTOR_EACH (Function *, function, context->module->functions)
    EACH_NESTED_INST (inst, &(*function)->body)
      if (inst->op == OP_STORE && root_of(ir_operand(inst, 0))->op == OP_GLOBAL &&
          !objects_overlap(objects_of(get_memory(context), ir_operand(inst, 0)), read))
        VECTOR_PUSH(context->scratch, unread, inst);
  VECTOR_EACH (Inst *, store, unread) ir_remove(*store);
  return unread.count;
}

bool choose_storage(Context *context) {
  Module *module = context->module;
  bool changed = drop_unread_stores(context);
  if (!is_recursive(context, module->main)) {
    changed |= has_reached(context, PHASE_PROGRAM) && take_first_stores(context);
    changed |= make_static_in(module, &module->main->body);
  }
  Map usage = find_usage(context);
  uint32_t kept = 0;
  VECTOR_EACH (Variable *, each, module->globals) {
    Variable *global = *each;
    intptr_t use = map_get_number(&usage, global->address);
    if (global->type->kind != IR_ARRAY && use == (IS_WRITTEN | IS_IN_MAIN)) {
      make_local(module, global);
      changed = true;
      continue;
    }
    // A big array of zeros takes no room in the executable as long as it is not a constant.
    bool is_mostly_zeros = global->type->size > LARGEST_CONSTANT_BYTES && !global->initial.count;
    // A constant array that is passed to code that could write it leaves read-only memory.
    bool is_constant = !(use & IS_WRITTEN) && (global->is_constant || !is_mostly_zeros);
    changed |= is_constant != global->is_constant;
    global->is_constant = is_constant;
    module->globals.items[kept++] = global;
  }
  module->globals.count = kept;
  return changed;
}
