// Memoisation: cache the results of a pure function that calls itself more than once.
//
//   fib(n) = fib(n - 1) + fib(n - 2)   becomes   fib(n) = cache[n], filled on a miss
//
// The cache is a table of fixed size in which a new entry pushes an old one out. If the function
// reads memory, entries are stamped with the outermost call and die with it. Floats are keyed by
// their bits: 0.0 and -0.0 can give different results.
//
// Hits earn credit and misses spend it. Until it has earned some, a cache keeps to a corner of
// its table. Without credit, a call goes to a plain copy of the function, so a cache that never
// hits is soon hardly used.
#include "opt/formulas.h"
#include "opt/wrappers.h"

// An entry is a row of ints.
enum { STAMP_FIELD, RESULT_FIELD, FIRST_KEY_FIELD };

static const uint32_t GOLDEN_RATIO = 0x9E3779B1;

typedef struct {
  Module *module;
  Variable *table, *credit;
  Variable *epoch; // NULL if entries stay true for ever
  Function *plain, *cached;
} Cache;

// ---- Legality.

static bool is_passed_on(const CallNode *node, const Inst *param) {
  VECTOR_EACH (Inst *, call, node->own_calls)
    if (ir_operand(*call, param->position) != param) return false;
  return true;
}

static bool is_key(const Inst *param) {
  return param->op == OP_PARAM && param->type->kind != IR_POINTER;
}

static uint32_t key_count(const Function *function) {
  uint32_t count = 0;
  VECTOR_EACH (Inst *, param, function->params) count += is_key(*param);
  return count;
}

static const char *find_obstacle(const Function *function, const CallNode *node,
                                 const Footprint *footprint) {
  if (function->runs_in_threads) return "not memoised: threads would share its cache";
  if (footprint->has_io) return "not memoised: it does input or output";
  if (has_side_effects(footprint)) return "not memoised: it writes memory";
  if (key_count(function) > MOST_CACHE_KEYS) return "not memoised: it has too many arguments";
  VECTOR_EACH (Inst *, param, function->params)
    if ((*param)->op == OP_PARAM && !is_key(*param) && !is_passed_on(node, *param))
      return "not memoised: it passes itself other arrays";
  return NULL;
}

// ---- Cost.

// The most calls of the function on one path through the region, a loop counting double. An arm
// that jumps away is not followed by the rest, so its calls count only towards `most`.
static uint32_t calls_on_path(const Region *region, const Function *function, uint32_t *most) {
  uint32_t count = 0;
  for (const Inst *inst = region->first; inst; inst = inst->next) {
    uint32_t added = inst->op == OP_CALL && inst->callee == function;
    EACH_REGION (inner, inst) {
      uint32_t inside = calls_on_path(inner, function, most) * (ir_is_loop(inst) ? 2 : 1);
      if (count + inside > *most) *most = count + inside;
      bool goes_on = inst->op != OP_IF || ends_normally(inner) || inner->last->op == OP_REPEAT;
      if (goes_on && inside > added) added = inside;
    }
    count += added;
    if (count > *most) *most = count;
    if (count > 2) count = 2;
  }
  return count;
}

static bool is_worth_it(const Function *function) {
  uint32_t most = 0;
  calls_on_path(&function->body, function, &most);
  return most > 1;
}

// ---- The rewrite.

// An entry holds a float as its bits, and a char widened.
static Inst *build_recast(Builder *builder, Inst *value, const IrType *type) {
  Opcode op = value->type->size < type->size   ? OP_ZEXT
              : value->type->size > type->size ? OP_TRUNC
                                               : OP_BITCAST;
  return build_convert(builder, op, value, type);
}

// The last int is added as it is, so that neighbours share pages and cache lines.
static Inst *build_slot(Builder *builder, const Function *function, Inst *credit, Inst **keys) {
  uint32_t count = 0;
  Inst *mixed = build_int(builder, 0), *plain = mixed;
  VECTOR_EACH (Inst *, param, function->params) {
    if (!is_key(*param)) continue;
    Inst *key = keys[count++] = build_recast(builder, *param, &ir_int);
    Inst *stirred = key;
    if ((*param)->type == &ir_int) {
      stirred = plain;
      plain = key;
    }
    mixed = build_binary(builder, OP_XOR, mixed, build_with_constant(builder, OP_USHR, mixed, 15));
    mixed = build_with_constant(builder, OP_MUL, build_binary(builder, OP_ADD, mixed, stirred),
                                GOLDEN_RATIO);
  }
  Inst *high = build_with_constant(builder, OP_USHR, plain, CACHE_BITS);
  mixed = build_binary(builder, OP_ADD, mixed,
                       build_with_constant(builder, OP_MUL, high, GOLDEN_RATIO));
  mixed = build_with_constant(builder, OP_USHR, mixed, INT_BITS - CACHE_BITS);
  Inst *has_earned = build_with_constant(builder, OP_GT, credit, FIRST_CACHE_CREDIT);
  Inst *mask = build_select(builder, has_earned, build_int(builder, (1 << CACHE_BITS) - 1),
                            build_int(builder, (1 << TRIAL_CACHE_BITS) - 1));
  return build_binary(builder, OP_AND, build_binary(builder, OP_ADD, mixed, plain), mask);
}

static Inst *build_field(Builder *builder, Inst *entry, uint32_t field) {
  return build_element(builder, entry, build_int(builder, field));
}

static Inst *build_own_call(Builder *builder, Function *callee, const Function *caller) {
  return build_call(builder, callee, caller->params.items, caller->params.count);
}

// Builds `if (condition) ... else ...` with one result, and moves the builder into the first arm.
static Inst *open_choice(Builder *builder, Inst *condition, const IrType *type) {
  Inst *choice = build_if(builder, condition, ROLE_PLAIN);
  ir_add_result(builder->module, choice, type);
  *builder = builder_at_end(builder->module, ir_body(choice));
  return choice;
}

// Ends the first arm with this value, and moves the builder into the second.
static void turn_to_else(Builder *builder, Inst *choice, Inst *value) {
  build_exit(builder, choice, &value, 1);
  *builder = builder_at_end(builder->module, ir_else(choice));
}

static Inst *close_choice(Builder *builder, Inst *choice, Inst *value) {
  build_exit(builder, choice, &value, 1);
  *builder = builder_after(builder->module, choice);
  return result_of(choice, 0);
}

// A call that made no other is not worth an entry, and its hits would earn credit for nothing.
static void build_filling(Builder *builder, Inst *made_calls, Inst *entry, Inst *const *fields,
                          uint32_t count) {
  Inst *branch = build_if(builder, made_calls, ROLE_PLAIN);
  Builder inside = builder_at_end(builder->module, ir_body(branch));
  for (uint32_t i = 0; i < count; i++)
    build_store(&inside, build_field(&inside, entry, i), fields[i]);
  EACH_REGION (arm, branch) exit_with_results(builder->module, arm, branch);
}

static void add_lookup(const Cache *cache) {
  Function *function = cache->cached;
  const IrType *type = function->result_type;
  Inst *first = function->body.first, *end = function->body.last, *account = cache->credit->address;
  Inst *fields[FIRST_KEY_FIELD + MOST_CACHE_KEYS];
  uint32_t field_count = FIRST_KEY_FIELD + key_count(function);
  Builder start = builder_before(cache->module, first), *builder = &start;

  Inst *credit = build_load(builder, account);
  Inst *is_off = open_choice(builder, build_with_constant(builder, OP_LT, credit, 0), type);
  build_store(builder, account, build_with_constant(builder, OP_ADD, credit, 1));
  turn_to_else(builder, is_off, build_own_call(builder, cache->plain, function));

  Inst *slot = build_slot(builder, function, credit, fields + FIRST_KEY_FIELD);
  Inst *entry = build_element(builder, cache->table->address, slot),
       *matches = build_bool(builder, true);
  fields[STAMP_FIELD] =
      cache->epoch ? build_load(builder, cache->epoch->address) : build_int(builder, 1);
  for (uint32_t i = 0; i < field_count; i++) {
    if (i == RESULT_FIELD) continue;
    Inst *held = build_load(builder, build_field(builder, entry, i));
    matches = build_binary(builder, OP_AND, matches, build_binary(builder, OP_EQ, held, fields[i]));
  }
  Inst *is_hit = open_choice(builder, matches, type);
  Inst *earned = build_with_constant(builder, OP_ADD, credit, CACHE_HIT_CREDIT);
  build_store(builder, account, build_with_constant(builder, OP_MIN, earned, MOST_CACHE_CREDIT));
  Inst *found = build_load(builder, build_field(builder, entry, RESULT_FIELD));
  turn_to_else(builder, is_hit, build_recast(builder, found, type));

  Inst *left = build_with_constant(builder, OP_SUB, credit, CACHE_MISS_COST);
  build_store(builder, account, left);
  while (is_off->next != end) move_inst(builder, is_off->next);
  Inst *result = ir_operand(end, 0);
  fields[RESULT_FIELD] = build_recast(builder, result, &ir_int);
  build_filling(builder, build_binary(builder, OP_NE, build_load(builder, account), left), entry,
                fields, field_count);
  end->operands[0] = close_choice(builder, is_off, close_choice(builder, is_hit, result));
}

// When the stamps come round again, old entries would pass for new ones.
static void build_new_epoch(const Cache *cache, Builder *builder) {
  Inst *epoch = build_with_constant(builder, OP_ADD, build_load(builder, cache->epoch->address), 1);
  Inst *has_wrapped = open_choice(builder, build_with_constant(builder, OP_EQ, epoch, 0), &ir_int);
  has_wrapped->flags |= IS_COLD;
  Inst *size = ir_integer_constant(cache->module, &ir_long, (int64_t)cache->table->type->size);
  build_inst(builder, OP_CLEAR, &ir_void, (Inst *[]){cache->table->address, size}, 2);
  turn_to_else(builder, has_wrapped, build_int(builder, 1));
  build_store(builder, cache->epoch->address, close_choice(builder, has_wrapped, epoch));
}

// The function itself is left as the outermost call.
static void rewrite(PassContext *context, Function *function, bool reads_memory) {
  Module *module = context->module;
  const IrType *entry =
      ir_array_type(&module->types, &ir_int, FIRST_KEY_FIELD + key_count(function));
  Cache cache = {.module = module};
  cache.table = ir_new_global(module, ir_name_after(module, function->name, "cache"),
                              ir_array_type(&module->types, entry, 1 << CACHE_BITS));
  // This also keeps it off huge pages, which would all be cleared for the sake of a few entries.
  cache.table->alignment = CACHE_LINE_BYTES;
  cache.credit = ir_new_global(module, ir_name_after(module, function->name, "credit"), &ir_int);
  VECTOR_PUSH(module->arena, cache.credit->initial, (InitialValue){0, FIRST_CACHE_CREDIT});
  if (reads_memory)
    cache.epoch = ir_new_global(module, ir_name_after(module, function->name, "epoch"), &ir_int);
  cache.plain = add_variant(context, function, "plain");
  cache.cached = add_variant(context, function, "cached");
  add_lookup(&cache);

  Builder builder = empty_body(module, function);
  if (cache.epoch) build_new_epoch(&cache, &builder);
  function->body.last->operands[0] = build_own_call(&builder, cache.cached, function);
}

static bool memoise_function(PassContext *context, Function *function) {
  const CallNode *node = call_node(get_call_graph(context), function);
  if (!node->own_calls.count || function->result_type == &ir_void ||
      function->body.last->op != OP_RETURN || !is_worth_it(function))
    return false;
  Footprint footprint = function_footprint(get_memory(context), function);
  const char *obstacle = find_obstacle(function, node, &footprint);
  if (obstacle) return remark_missed(context, node->own_calls.items[0], obstacle);
  if (!may_grow_by(context, region_size(&function->body, UINT32_MAX))) return false;
  remark_done(context, node->own_calls.items[0], "cached the results of '%s'", function->name);
  rewrite(context, function, !objects_are_none(footprint.reads));
  return true;
}

// Callers go first: they judge their callees by what those did before they had a cache.
bool memoise(PassContext *context) {
  uint32_t made = 0;
  for (uint32_t i = context->module->functions.count; i-- && made < MOST_CACHES;)
    made += memoise_function(context, context->module->functions.items[i]);
  return made;
}
