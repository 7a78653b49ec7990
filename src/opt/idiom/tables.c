// Tables: a variable that is built from constants and then only read becomes a constant global.
//
//   int p[31]; p[0] = 1; for i in 1 .. 31: p[i] = p[i - 1] * 2;   becomes   const p = {1, 2, 4,
//   ...}
//
// Its home is the innermost region that holds all its accesses. The statements of the home that
// mention it are interpreted, up to the last that writes it. No scalar may change once it has been
// read, so every read sees the final contents, however often the home is run.
#include "opt/concrete.h"
#include "opt/formulas.h"

// How many instructions the search for an input looks at.
enum { SEARCH_BUDGET = 24 };

typedef struct {
  Inst *root;
  InstList accesses; // in the order of the text
  Inst *last_write;
  bool escapes; // it may be written where we do not see
} Usage;

typedef struct {
  PassContext *context;
  Map usages; // root -> Usage
  VECTOR(Usage *) candidates;
  Map places; // instruction -> its number in the text
  // For the globals, in main: what its calls touch.
  Objects written_by_calls;
  Inst *first_reading_call[OBJECT_BITS], *last_reading_call[OBJECT_BITS];
  int64_t steps_left;
} Finder;

// ---- Finding the accesses.

static void note_access(Finder *finder, Inst *inst, uint32_t position, Inst *root) {
  Arena *arena = finder->context->scratch;
  Usage *usage = map_get(&finder->usages, root);
  if (!usage) {
    map_put(&finder->usages, root, usage = ARENA_NEW(arena, Usage));
    usage->root = root;
    VECTOR_PUSH(arena, finder->candidates, usage);
  }
  VECTOR_PUSH(arena, usage->accesses, inst);
  if (ir_has_trait(inst, WRITES_MEMORY) && !position)
    usage->last_write = inst;
  else if (inst->op == OP_CALL)
    usage->escapes |= writes_argument(get_memory(finder->context), inst->callee, position);
  else
    usage->escapes |= inst->op != OP_LOAD && inst->op != OP_COPY;
}

static void note_call(Finder *finder, Inst *call) {
  Footprint footprint = footprint_of(get_memory(finder->context), call);
  objects_add(&finder->written_by_calls, footprint.writes);
  Objects reads = footprint.reads;
  for (unsigned i = next_object(reads, 0); i < OBJECT_BITS; i = next_object(reads, i + 1)) {
    if (!finder->first_reading_call[i]) finder->first_reading_call[i] = call;
    finder->last_reading_call[i] = call;
  }
}

static void find_accesses(Finder *finder, const Function *function, bool owns_globals) {
  intptr_t place = 0;
  EACH_NESTED_INST (inst, &function->body) {
    if (inst->op == OP_ELEMENT || inst->op == OP_OFFSET || inst->op == OP_BITCAST) continue;
    bool is_access = inst->op == OP_CALL && owns_globals;
    if (is_access) note_call(finder, inst);
    for (uint32_t i = 0; i < inst->operand_count; i++) {
      if (ir_operand(inst, i)->type->kind != IR_POINTER) continue;
      Inst *root = root_of(ir_operand(inst, i));
      if ((root->op != OP_ALLOCA && (root->op != OP_GLOBAL || !owns_globals)) ||
          scalar_count(root->variable->type) > LARGEST_TABLE)
        continue;
      note_access(finder, inst, i, root);
      is_access = true;
    }
    if (is_access) map_put_number(&finder->places, inst, ++place);
  }
}

// ---- Cost: a quick look spares the interpreter what is bound to fail.

static bool depends_on_input(const Inst *value, const Inst *table, int *budget) {
  if (--*budget < 0) return false;
  if (value->op == OP_PARAM)
    return !value->owner ||
           (is_for_index(value) && depends_on_input(for_limit(value->owner), table, budget));
  if (value->op == OP_CALL && value->callee->is_external) return true;
  if (value->op == OP_GLOBAL || value->op == OP_ALLOCA)
    return value != table && !value->variable->is_constant;
  for (uint32_t i = 0; i < value->operand_count; i++)
    if (depends_on_input(ir_operand(value, i), table, budget)) return true;
  return false;
}

static bool is_worth_trying(const Usage *usage) {
  VECTOR_EACH (Inst *, access, usage->accesses) {
    int budget = SEARCH_BUDGET;
    if (ir_has_trait(*access, WRITES_MEMORY) && root_of(ir_operand(*access, 0)) == usage->root &&
        depends_on_input(*access, usage->root, &budget))
      return false;
  }
  return true;
}

// ---- Legality.

static uint32_t depth_of(const Inst *inst) {
  uint32_t depth = 0;
  for (; inst->region->owner && depth <= DEEPEST_NESTING; inst = inst->region->owner) depth++;
  return depth;
}

// The instruction of the region that is or holds this one; NULL if there is none.
static const Inst *statement_in(const Region *region, const Inst *inst) {
  while (inst && inst->region != region) inst = inst->region->owner;
  return inst;
}

static bool comes_before(const Finder *finder, const Inst *a, const Inst *b) {
  return map_get_number(&finder->places, a) < map_get_number(&finder->places, b);
}

static const Region *find_home(const Finder *finder, const Usage *usage) {
  const Inst *first = usage->accesses.items[0], *last = VECTOR_LAST(usage->accesses);
  const Inst *first_call = NULL;
  if (usage->root->op == OP_GLOBAL) {
    Objects own = objects_of(get_memory(finder->context), usage->root);
    if (objects_overlap(own, finder->written_by_calls)) return NULL;
    first_call = finder->first_reading_call[next_object(own, 0)];
    const Inst *last_call = finder->last_reading_call[next_object(own, 0)];
    if (first_call && comes_before(finder, first_call, first)) return NULL;
    if (last_call && comes_before(finder, last, last_call)) last = last_call;
  }
  VECTOR_EACH (Inst *, access, usage->accesses)
    if (!(*access)->region || depth_of(*access) > DEEPEST_NESTING) return NULL;
  if (depth_of(last) > DEEPEST_NESTING) return NULL;

  const Region *home = first->region;
  while (!statement_in(home, last)) home = home->owner->region;
  bool is_read_early = first_call && comes_before(finder, first_call, usage->last_write) &&
                       statement_in(home, first_call) != statement_in(home, usage->last_write);
  return is_read_early ? NULL : home;
}

// The final contents, or NULL.
static const int32_t *build_contents(Finder *finder, const Usage *usage, const Region *home) {
  Concrete concrete;
  int64_t steps = finder->steps_left < TABLE_STEPS ? finder->steps_left : TABLE_STEPS;
  Interpreter interpreter = start_concrete_run(finder->context, &concrete, steps);
  concrete.table = usage->root;
  concrete.was_read =
      ARENA_ARRAY(finder->context->scratch, bool, scalar_count(usage->root->variable->type));
  const int32_t *contents = track_variable(&interpreter, usage->root);

  const Inst *done = NULL, *last = statement_in(home, usage->last_write);
  for (Inst **access = usage->accesses.items; contents && done != last; access++) {
    const Inst *statement = statement_in(home, *access);
    if (statement != done && (run_inst(&interpreter, statement) || interpreter.is_stuck))
      contents = NULL;
    done = statement;
  }
  finder->steps_left -= steps - interpreter.steps_left;
  return contents;
}

// ---- The rewrite.

static void rewrite(Module *module, const Usage *usage, const int32_t *contents) {
  Variable *variable = usage->root->variable;
  VECTOR_EACH (Inst *, access, usage->accesses)
    if (ir_has_trait(*access, WRITES_MEMORY) && (*access)->region &&
        root_of(ir_operand(*access, 0)) == usage->root)
      ir_remove(*access);
  if (usage->root->op == OP_ALLOCA) {
    variable =
        ir_new_global(module, ir_name_after(module, variable->name->text, "table"), variable->type);
    ir_replace(usage->root, variable->address);
  }
  fill_constant(module, variable, contents);
}

static bool fold_table(Finder *finder, const Usage *usage) {
  if (usage->escapes || !usage->last_write || finder->steps_left <= 0 || !is_worth_trying(usage))
    return false;
  const Region *home = find_home(finder, usage);
  const int32_t *contents = home ? build_contents(finder, usage, home) : NULL;
  if (!contents) return false;
  remark_done(finder->context, usage->last_write, "built '%s' at compile time",
              usage->root->variable->name->text);
  rewrite(finder->context->module, usage, contents);
  return true;
}

bool fold_tables(PassContext *context, Function *function) {
  Map empty = {.arena = context->scratch};
  Finder finder = {.context = context, .usages = empty, .places = empty};
  find_accesses(&finder, function,
                function == context->module->main &&
                    !call_node(get_call_graph(context), function)->own_calls.count);
  finder.steps_left = 2 * (int64_t)TABLE_STEPS + finder.places.count;
  bool changed = false;
  VECTOR_EACH (Usage *, usage, finder.candidates) changed |= fold_table(&finder, *usage);
  return changed;
}
