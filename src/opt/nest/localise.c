// Hands a call the globals that it uses, so that they can belong to one round of a loop.
//
//   for q: { best = INF; search(q); use(best); }        where search also counts `nodes`
//   becomes   for q: { int own[2] = {INF, 0}; search.own(q, own); use(own[0]); nodes += own[1]; }
//
// The loop then touches those globals only itself, so they become values, and `distribute` and
// `parallelise` can see which of them a round needs from the last. An array that the loop
// fills becomes an argument, which `privatise` or `distribute` may then point at a copy.
#include "analysis/carried.h"
#include "opt/pass.h"

// A scalar has a slot in the frame for ints or in that for floats.
typedef struct {
  Inst *global;
  bool is_read, is_written;
  Opcode combine; // unless 0, the call only gathers terms in it
  uint32_t slot;
  uint32_t flag; // of one that is only written: the int slot that tells whether it was
} Used;

typedef struct {
  Context *context;
  Objects written; // by the loop
  VECTOR(Function *) functions;
  Map copies; // function -> its copy, once that is made
  VECTOR(Used) used;
  uint32_t slot_counts[2];
} Localiser;

static const IrType *const frame_types[] = {&ir_int, &ir_float};

static bool is_array(const Used *used) {
  return used->global->variable->type->kind == IR_ARRAY;
}

static bool is_float(const Used *used) {
  return used->global->variable->type == &ir_float;
}

static bool needs_flag(const Used *used) {
  return used->is_written && !used->is_read;
}

static Used *find_used(const Localiser *localiser, const Inst *global) {
  VECTOR_EACH (Used, used, localiser->used)
    if (used->global == global) return used;
  return nullptr;
}

// ---- What the call uses.

// Lists the functions that touch what the loop writes, callees first. Returns their size.
static uint32_t list_functions(Localiser *localiser, Function *function, int depth) {
  Context *context = localiser->context;
  Footprint own = global_footprint(get_memory(context), function);
  if (map_get(&localiser->copies, function) ||
      !footprints_conflict(&own, &(Footprint){.writes = localiser->written}))
    return 0;
  map_put(&localiser->copies, function, function);
  uint32_t size = depth ? region_size(&function->body, LARGEST_LOCALISED_CALL) : UINT16_MAX;
  EACH_NESTED_INST (inst, &function->body) {
    if (size > LARGEST_LOCALISED_CALL) break;
    if (inst->op == OP_CALL) size += list_functions(localiser, inst->callee, depth - 1);
    for (uint32_t i = 0; i < inst->operand_count; i++) {
      Inst *global = ir_operand(inst, i);
      if (global->op != OP_GLOBAL ||
          !objects_overlap(objects_of(get_memory(context), global), localiser->written))
        continue;
      if (!find_used(localiser, global))
        VECTOR_PUSH(context->scratch, localiser->used, (Used){.global = global});
      find_used(localiser, global)->is_written |= inst->op == OP_STORE;
      find_used(localiser, global)->is_read |= inst->op != OP_STORE;
    }
  }
  VECTOR_PUSH(context->scratch, localiser->functions, function);
  return size;
}

// An array takes an inner loop to set.
static bool is_set_in(const Inst *loop, const Used *used) {
  EACH_NESTED_INST (inst, ir_body(loop))
    if (inst->op == OP_STORE && root_of(ir_operand(inst, 0)) == used->global &&
        (!is_array(used) || enclosing_loop(inst) != loop))
      return true;
  return false;
}

// Gives each scalar its slot. Returns false if the rounds would depend on each other all the same.
static bool plan_frames(Localiser *localiser, const Inst *loop, const Function *callee) {
  Context *context = localiser->context;
  Objects unplaced = global_footprint(get_memory(context), callee).writes;
  uint32_t array_count = 0;
  VECTOR_EACH (Used, used, localiser->used) {
    const IrType *type = used->global->variable->type;
    bool is_set = is_set_in(loop, used);
    if (!is_array(used) || is_set)
      objects_remove(&unplaced, objects_of(get_memory(context), used->global));
    if (is_array(used)) {
      if (type->size > LARGEST_LOCALISED_BYTES) return false;
      array_count++;
      continue;
    }
    if (type != frame_types[is_float(used)]) return false;
    used->slot = localiser->slot_counts[is_float(used)]++;
    if (needs_flag(used)) used->flag = localiser->slot_counts[0]++;
    if (!used->is_read || !used->is_written) continue;
    used->combine = classify_global(context, used->global, localiser->functions.items,
                                    localiser->functions.count);
    if (!used->combine && !is_set) return false;
  }
  uint32_t ints = localiser->slot_counts[0], floats = localiser->slot_counts[1];
  return objects_are_none(unplaced) && localiser->used.count &&
         ints + floats <= MOST_LOCALISED_SLOTS &&
         !!ints + !!floats + array_count <= MOST_ADDED_ARGUMENTS;
}

// ---- The rewrite.

static Inst *build_slot(Builder *builder, Inst *frame, uint32_t slot) {
  return build_offset(builder, frame, build_int(builder, slot));
}

// `arguments` are those that the call of the original gets besides its own, frames first.
static void copy_function(Localiser *localiser, Function *function, InstList arguments) {
  Module *module = localiser->context->module;
  Function *copy = clone_function(
      module, localiser->context->scratch, function,
      arena_format(module->arena, "%s.own.%u", function->name, module->function_count));
  insert_function_before(module, copy, function);
  map_put(&localiser->copies, function, copy);
  map_put(&localiser->copies, copy, copy);
  copy->param_names = nullptr;
  VECTOR_EACH (Inst *, argument, arguments) ir_add_function_param(module, copy, (*argument)->type);

  Inst **params = copy->params.items + function->params.count;
  Inst **arrays = params + !!localiser->slot_counts[0] + !!localiser->slot_counts[1];
  Builder start = builder_before(module, copy->body.first);
  VECTOR_EACH (Used, used, localiser->used) {
    EACH_NESTED_INST (inst, &copy->body) {
      if (!needs_flag(used) || inst->op != OP_STORE || ir_operand(inst, 0) != used->global)
        continue;
      Builder builder = builder_before(module, inst);
      build_store(&builder, build_slot(&builder, params[0], used->flag), build_int(&builder, 1));
    }
    Inst *frame = params[is_float(used) && localiser->slot_counts[0]];
    replace_uses(&copy->body, used->global,
                 is_array(used) ? *arrays++ : build_slot(&start, frame, used->slot));
  }
  EACH_NESTED_INST (inst, &copy->body) {
    if (inst->op != OP_CALL || !map_get(&localiser->copies, inst->callee)) continue;
    inst->callee = map_get(&localiser->copies, inst->callee);
    for (uint32_t i = 0; i < arguments.count; i++) ir_add_operand(module, inst, params[i]);
  }
}

static void copy_in_and_out(const Used *used, Inst **frames, Builder *before, Builder *after) {
  Inst *slot = build_slot(before, frames[is_float(used)], used->slot);
  const IrType *type = slot->type->element;
  build_store(before, slot,
              used->is_read && !used->combine
                  ? build_load(before, used->global)
                  : reduction_identity(before->module, used->combine, type));
  if (!used->is_written) return;
  Inst *value = build_load(after, slot);
  if (used->combine)
    value = build_binary(after, used->combine, build_load(after, used->global), value);
  if (needs_flag(used)) {
    Inst *flag = build_slot(before, frames[0], used->flag);
    build_store(before, flag, build_int(before, 0));
    Inst *was_stored = build_with_constant(after, OP_NE, build_load(after, flag), 0);
    value = build_select(after, was_stored, value, build_load(after, used->global));
  }
  build_store(after, used->global, value);
}

static void rewrite(Localiser *localiser, Inst *call) {
  Module *module = localiser->context->module;
  Arena *scratch = localiser->context->scratch;
  Builder before = builder_before(module, call), after = builder_after(module, call);
  Inst *frames[2] = {};
  InstList arguments = {};
  for (int i = 0; i < 2; i++) {
    if (!localiser->slot_counts[i]) continue;
    const IrType *type = ir_array_type(&module->types, frame_types[i], localiser->slot_counts[i]);
    frames[i] = build_first_scalar(
        &before, build_alloca(&before, ir_new_variable(module, ir_name(module, "own."), type)));
    VECTOR_PUSH(scratch, arguments, frames[i]);
  }
  VECTOR_EACH (Used, used, localiser->used) {
    if (is_array(used))
      VECTOR_PUSH(scratch, arguments, used->global);
    else
      copy_in_and_out(used, frames, &before, &after);
  }
  VECTOR_EACH (Function *, function, localiser->functions)
    copy_function(localiser, *function, arguments);
  call->callee = map_get(&localiser->copies, call->callee);
  VECTOR_EACH (Inst *, argument, arguments) ir_add_operand(module, call, *argument);
}

bool localise(Context *context, Inst *loop) {
  if (!uses_threads(context) || loop->op != OP_FOR || may_jump_out(loop) ||
      region_size(ir_body(loop), LARGEST_DISTRIBUTED_BODY) > LARGEST_DISTRIBUTED_BODY ||
      is_recursive(context, context->function))
    return false;
  Objects written = get_footprint(context, loop).writes;
  bool changed = false;
  EACH_NESTED_INST (call, ir_body(loop)) {
    if (call->op != OP_CALL || get_footprint(context, call).has_io) continue;
    Localiser localiser = {context, written, .copies = new_map(context)};
    uint32_t size = list_functions(&localiser, call->callee, DEEPEST_LOCALISED_CALL);
    if (size > LARGEST_LOCALISED_CALL || !plan_frames(&localiser, loop, call->callee) ||
        !may_grow_by(context, size))
      continue;
    changed = remark_done(context, call, "gave this call its own '%s'",
                          localiser.used.items[0].global->variable->name->text);
    rewrite(&localiser, call);
  }
  return changed;
}
