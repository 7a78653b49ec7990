// Two sweeps over the call graph. From main down, arguments tell where each param can point.
// From the leaves up, each function is summarised in terms of globals and its own params, so that
// a call touches only the arrays that it is given.
#include "analysis/memory.h"

#include "analysis/call_graph.h"
#include "analysis/tuning.h"
#include "ir/edit.h"

#include <string.h>

// A function that permutes its array params as it recurses gets this many rounds to settle.
enum { POINTS_TO_ROUNDS = 4, LAST_PARAM_BIT = 63, MOST_INTS = 1 << 29 };

typedef struct {
  Objects objects;
  uint64_t params; // a bit for each; the last bit stands for all further ones
} Reach;

typedef struct {
  Reach reads, writes;
  bool has_io;
} Summary;

struct MemoryAnalysis {
  Arena *arena;
  Map objects;   // variable's address or param -> Objects
  Map stored;    // address of a variable that holds a pointer -> Objects
  Map summaries; // function -> Summary
  Objects constants, large_arrays, huge_arrays;
  unsigned variable_count;
};

static const Objects everything = {{UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX}};

unsigned next_object(Objects set, unsigned from) {
  for (; from < OBJECT_BITS; from = (from | 63) + 1) {
    uint64_t rest = set.words[from / 64] >> from % 64;
    if (rest) return from + (unsigned)__builtin_ctzll(rest);
  }
  return OBJECT_BITS;
}

void footprint_add(Footprint *footprint, const Footprint *more) {
  objects_add(&footprint->reads, more->reads);
  objects_add(&footprint->writes, more->writes);
  footprint->has_io |= more->has_io;
}

bool footprints_conflict(const Footprint *a, const Footprint *b) {
  return (a->has_io && b->has_io) || objects_overlap(a->writes, b->writes) ||
         objects_overlap(a->writes, b->reads) || objects_overlap(a->reads, b->writes);
}

// Returns whether the set grew.
static bool widen(Map *sets, const Inst *key, Objects more) {
  Objects *set = map_get(sets, key);
  if (!set) map_put(sets, key, set = ARENA_NEW(sets->arena, Objects));
  Objects old = *set;
  objects_add(set, more);
  return memcmp(&old, set, sizeof old) != 0;
}

Objects objects_of(MemoryAnalysis *analysis, Inst *pointer) {
  Inst *root = root_of(pointer);
  const Objects *known = root->op == OP_LOAD ? map_get(&analysis->stored, ir_operand(root, 0))
                                             : map_get(&analysis->objects, root);
  if (known) return *known;
  if (!is_variable(root) && !is_spare_array(root)) return everything;

  Objects own = {};
  unsigned bit = analysis->variable_count++ % OBJECT_BITS;
  own.words[bit / 64] = 1ULL << bit % 64;
  widen(&analysis->objects, root, own);
  if (!is_variable(root)) return own;
  if (root->variable->is_constant) objects_add(&analysis->constants, own);
  if (root->variable->type->size > LARGEST_REWRITTEN_BYTES)
    objects_add(&analysis->large_arrays, own);
  if (scalar_count(root->variable->type) > MOST_INTS) objects_add(&analysis->huge_arrays, own);
  return own;
}

bool may_be_constant(MemoryAnalysis *analysis, Inst *pointer) {
  Objects objects = objects_of(analysis, pointer);
  return objects_overlap(objects, analysis->constants);
}

bool may_be_large(MemoryAnalysis *analysis, Inst *pointer) {
  Objects objects = objects_of(analysis, pointer);
  return objects_overlap(objects, analysis->large_arrays);
}

bool may_be_huge(MemoryAnalysis *analysis, Inst *pointer) {
  Objects objects = objects_of(analysis, pointer);
  return objects_overlap(objects, analysis->huge_arrays);
}

bool roots_may_overlap(MemoryAnalysis *analysis, Inst *a, Inst *b) {
  if (a == b) return true;
  if (is_variable(a) && is_variable(b)) return false;
  if ((a->op == OP_ALLOCA && is_function_param(b)) || (b->op == OP_ALLOCA && is_function_param(a)))
    return false;
  return objects_overlap(objects_of(analysis, a), objects_of(analysis, b));
}

bool may_overlap(MemoryAnalysis *analysis, const Address *a, const Address *b) {
  if (a->root != b->root) return roots_may_overlap(analysis, a->root, b->root);
  int32_t distance;
  return !polynomial_distance(&a->offset, &b->offset, &distance) || !distance;
}

// ---- Where params point.

// Returns whether the function's own params grew.
static bool pass_pointers_on(MemoryAnalysis *analysis, const Function *function) {
  bool grew = false;
  EACH_NESTED_INST (inst, &function->body) {
    if (inst->op == OP_STORE && ir_operand(inst, 1)->type->kind == IR_POINTER)
      widen(&analysis->stored, ir_operand(inst, 0), objects_of(analysis, ir_operand(inst, 1)));
    if (inst->op != OP_CALL || inst->callee->is_external) continue;
    for (uint32_t i = 0; i < inst->operand_count; i++)
      if (ir_operand(inst, i)->type->kind == IR_POINTER)
        grew |= widen(&analysis->objects, inst->callee->params.items[i],
                      objects_of(analysis, ir_operand(inst, i))) &&
                inst->callee == function;
  }
  return grew;
}

static void find_pointees(MemoryAnalysis *analysis, const Function *function) {
  for (int round = 1; pass_pointers_on(analysis, function); round++)
    if (round == POINTS_TO_ROUNDS)
      VECTOR_EACH (Inst *, param, function->params) widen(&analysis->objects, *param, everything);
}

// ---- What instructions touch.

static uint64_t param_bit(uint32_t position) {
  return 1ULL << (position < LAST_PARAM_BIT ? position : LAST_PARAM_BIT);
}

static Summary summary_of(const MemoryAnalysis *analysis, const Function *function) {
  if (function->is_external)
    return (Summary){.reads.params = function->effects & EFFECT_READS ? UINT64_MAX : 0,
                     .writes.params = function->effects & EFFECT_WRITES ? UINT64_MAX : 0,
                     .has_io = function->effects & EFFECT_IO};
  const Summary *known = map_get(&analysis->summaries, function);
  return known ? *known : (Summary){{everything, UINT64_MAX}, {everything, UINT64_MAX}, true};
}

bool reads_argument(MemoryAnalysis *analysis, const Function *callee, uint32_t position) {
  return summary_of(analysis, callee).reads.params & param_bit(position);
}

bool writes_argument(MemoryAnalysis *analysis, const Function *callee, uint32_t position) {
  return summary_of(analysis, callee).writes.params & param_bit(position);
}

// For callers, params are kept symbolic and the function's own variables are left out.
static void add_pointer(MemoryAnalysis *analysis, Reach *reach, Inst *pointer,
                        bool is_for_callers) {
  Inst *root = root_of(pointer);
  if (root->op == OP_FUNCTION || (is_for_callers && root->op == OP_ALLOCA)) return;
  // A pointer that a loop carries may have started as any of the params.
  if (is_for_callers && !is_variable(root) && !is_function_param(root)) reach->params = UINT64_MAX;
  if (is_for_callers && is_function_param(root))
    reach->params |= param_bit(root->position);
  else
    objects_add(&reach->objects, objects_of(analysis, root));
}

static void add_call(MemoryAnalysis *analysis, Summary *summary, const Inst *call,
                     bool is_for_callers) {
  const Function *run = function_run_by(call);
  Summary callee = summary_of(analysis, run ? run : call->callee);
  objects_add(&summary->reads.objects, callee.reads.objects);
  objects_add(&summary->writes.objects, callee.writes.objects);
  summary->has_io |= callee.has_io || (run && run != call->callee);
  for (uint32_t i = 0; i < call->operand_count; i++) {
    Inst *argument = ir_operand(call, i);
    if (argument->type->kind != IR_POINTER) continue;
    if (callee.reads.params & param_bit(i))
      add_pointer(analysis, &summary->reads, argument, is_for_callers);
    if (callee.writes.params & param_bit(i))
      add_pointer(analysis, &summary->writes, argument, is_for_callers);
  }
}

static void add_inst(MemoryAnalysis *analysis, Summary *summary, const Inst *inst,
                     bool is_for_callers) {
  if (inst->op == OP_CALL) add_call(analysis, summary, inst, is_for_callers);
  if (ir_has_trait(inst, READS_MEMORY) || inst->op == OP_COPY)
    add_pointer(analysis, &summary->reads, ir_operand(inst, inst->op == OP_COPY), is_for_callers);
  if (ir_has_trait(inst, WRITES_MEMORY))
    add_pointer(analysis, &summary->writes, ir_operand(inst, 0), is_for_callers);
}

Footprint footprint_of(MemoryAnalysis *analysis, const Inst *inst) {
  Summary summary = {};
  add_inst(analysis, &summary, inst, false);
  EACH_REGION (region, inst)
    EACH_NESTED_INST (nested, region) add_inst(analysis, &summary, nested, false);
  return (Footprint){summary.reads.objects, summary.writes.objects, summary.has_io};
}

Footprint global_footprint(MemoryAnalysis *analysis, const Function *function) {
  Summary summary = summary_of(analysis, function);
  return (Footprint){summary.reads.objects, summary.writes.objects, summary.has_io};
}

bool list_roots_among(MemoryAnalysis *analysis, Arena *arena, const Inst *inst, Objects objects,
                      InstList *roots) {
  for (uint32_t i = 0; i < inst->operand_count; i++) {
    Inst *operand = ir_operand(inst, i);
    if (operand->type->kind == IR_POINTER &&
        objects_overlap(objects_of(analysis, operand), objects))
      VECTOR_PUSH(arena, *roots, root_of(operand));
  }
  if (inst->op != OP_CALL) return true;
  const Function *run = function_run_by(inst);
  Footprint direct = global_footprint(analysis, run ? run : inst->callee);
  return !footprints_conflict(&direct, &(Footprint){.writes = objects});
}

Footprint function_footprint(MemoryAnalysis *analysis, const Function *function) {
  Summary summary = summary_of(analysis, function);
  Footprint footprint = global_footprint(analysis, function);
  for (uint32_t i = 0; i < function->params.count; i++) {
    Inst *param = function->params.items[i];
    if (param->type->kind != IR_POINTER) continue;
    if (summary.reads.params & param_bit(i))
      objects_add(&footprint.reads, objects_of(analysis, param));
    if (summary.writes.params & param_bit(i))
      objects_add(&footprint.writes, objects_of(analysis, param));
  }
  return footprint;
}

static void summarise(MemoryAnalysis *analysis, const Function *function) {
  Summary *summary = ARENA_NEW(analysis->arena, Summary);
  map_put(&analysis->summaries, function, summary);
  summary->has_io = function->body.last->op != OP_RETURN; // never to return is an effect too
  for (bool may_grow = true; may_grow;) {
    Summary before = *summary;
    bool is_recursive = false;
    EACH_NESTED_INST (inst, &function->body) {
      add_inst(analysis, summary, inst, true);
      is_recursive |= inst->op == OP_CALL && inst->callee == function;
    }
    may_grow = is_recursive && (before.reads.params != summary->reads.params ||
                                before.writes.params != summary->writes.params);
  }
}

MemoryAnalysis *analyse_memory(const Module *module, Arena *arena) {
  MemoryAnalysis *analysis = ARENA_NEW(arena, MemoryAnalysis);
  analysis->arena = analysis->objects.arena = arena;
  analysis->stored.arena = analysis->summaries.arena = arena;
  for (uint32_t i = module->functions.count; i--;)
    find_pointees(analysis, module->functions.items[i]);
  VECTOR_EACH (Function *, function, module->functions) summarise(analysis, *function);
  return analysis;
}
