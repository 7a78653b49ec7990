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
// hits is soon hardly used. So does every call if there is no room for the table.
#include "opt/formulas.h"
#include "opt/wrappers.h"

// An entry is a row of ints.
enum { STAMP_FIELD, RESULT_FIELD, FIRST_KEY_FIELD };

static const uint32_t GOLDEN_RATIO = 0x9E3779B1;

typedef struct {
  Module *module;
  Inst *table;   // a global that points to it
  uint32_t bits; // of the number of entries
  Variable *credit;
  Variable *epoch; // null if entries stay true for ever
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
  return nullptr;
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
static Inst *build_slot(Builder *builder, const Cache *cache, Inst *credit, Inst **keys) {
  uint32_t count = 0;
  Inst *mixed = build_int(builder, 0), *plain = mixed;
  VECTOR_EACH (Inst *, param, cache->cached->params) {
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
  Inst *high = build_with_constant(builder, OP_USHR, plain, cache->bits);
  mixed = build_binary(builder, OP_ADD, mixed,
                       build_with_constant(builder, OP_MUL, high, GOLDEN_RATIO));
  mixed = build_with_constant(builder, OP_USHR, mixed, INT_BITS - cache->bits);
  Inst *has_earned = build_with_constant(builder, OP_GT, credit, FIRST_CACHE_CREDIT);
  Inst *mask = build_select(builder, has_earned, build_int(builder, (1 << cache->bits) - 1),
                            build_int(builder, (1 << TRIAL_CACHE_BITS) - 1));
  return build_and(builder, build_binary(builder, OP_ADD, mixed, plain), mask);
}

static Inst *build_field(Builder *builder, Inst *entry, uint32_t field) {
  return build_element(builder, entry, build_int(builder, field));
}

static Inst *build_own_call(Builder *builder, Function *callee, const Function *caller) {
  return build_call(builder, callee, caller->params.items, caller->params.count);
}

// A call that made no other is not worth an entry, and its hits would earn credit for nothing.
static Inst *build_miss(const Cache *cache, Builder *builder, Inst *credit, Inst *entry,
                        Inst **fields, Inst *outermost) {
  Inst *account = cache->credit->address, *end = cache->cached->body.last,
       *result = ir_operand(end, 0);
  Inst *left = build_with_constant(builder, OP_SUB, credit, CACHE_MISS_COST);
  build_store(builder, account, left);
  while (outermost->next != end) move_inst(builder, outermost->next);
  fields[RESULT_FIELD] = build_recast(builder, result, &ir_int);
  Builder filling =
      build_branch(builder, build_binary(builder, OP_NE, build_load(builder, account), left)).then;
  for (uint32_t i = 0; i < entry->type->element->length; i++)
    build_store(&filling, build_field(&filling, entry, i), fields[i]);
  return result;
}

static void add_lookup(const Cache *cache) {
  Function *function = cache->cached;
  Inst *account = cache->credit->address, *fields[FIRST_KEY_FIELD + MOST_CACHE_KEYS];
  Builder start = builder_before(cache->module, function->body.first);
  Inst *credit = build_load(&start, account);
  Branch is_off = build_branch(&start, build_with_constant(&start, OP_LT, credit, 0));
  build_store(&is_off.then, account, build_with_constant(&is_off.then, OP_ADD, credit, 1));
  Inst *uncached = build_own_call(&is_off.then, cache->plain, function);

  Builder *builder = &is_off.otherwise;
  Inst *slot = build_slot(builder, cache, credit, fields + FIRST_KEY_FIELD);
  Inst *entry = build_element(builder, build_load(builder, cache->table), slot),
       *matches = build_bool(builder, true);
  fields[STAMP_FIELD] =
      cache->epoch ? build_load(builder, cache->epoch->address) : build_int(builder, 1);
  for (uint32_t i = 0; i < entry->type->element->length; i++) {
    if (i == RESULT_FIELD) continue;
    Inst *held = build_load(builder, build_field(builder, entry, i));
    matches = build_and(builder, matches, build_binary(builder, OP_EQ, held, fields[i]));
  }
  Branch is_hit = build_branch(builder, matches);
  builder = &is_hit.then;
  Inst *earned = build_with_constant(builder, OP_ADD, credit, CACHE_HIT_CREDIT);
  build_store(builder, account, build_with_constant(builder, OP_MIN, earned, MOST_CACHE_CREDIT));
  Inst *found =
      build_recast(builder, build_load(builder, build_field(builder, entry, RESULT_FIELD)),
                   function->result_type);
  Inst *result = build_miss(cache, &is_hit.otherwise, credit, entry, fields, is_off.inst);
  function->body.last->operands[0] =
      join_branch(&is_off, uncached, join_branch(&is_hit, found, result));
}

// When the stamps come round again, old entries would pass for new ones.
static void build_new_epoch(const Cache *cache, Builder *builder, Inst *table) {
  Inst *epoch = build_with_constant(builder, OP_ADD, build_load(builder, cache->epoch->address), 1);
  Branch has_wrapped = build_branch(builder, build_with_constant(builder, OP_EQ, epoch, 0));
  has_wrapped.inst->flags |= IS_COLD;
  build_inst(&has_wrapped.then, OP_CLEAR, &ir_void,
             (Inst *[]){table, build_long(builder, (int64_t)table->type->element->size)}, 2);
  build_store(builder, cache->epoch->address,
              join_branch(&has_wrapped, build_int(builder, 1), epoch));
}

// The function itself is left as the outermost call.
static void rewrite(Context *context, Function *function, uint32_t bits, bool reads_memory) {
  Module *module = context->module;
  const IrType *entry =
      ir_array_type(&module->types, &ir_int, FIRST_KEY_FIELD + key_count(function));
  Cache cache = {.module = module, .bits = bits};
  cache.credit = ir_new_global(module, ir_name_after(module, function->name, "credit"), &ir_int);
  VECTOR_PUSH(module->arena, cache.credit->initial, (InitialValue){0, FIRST_CACHE_CREDIT});
  if (reads_memory)
    cache.epoch = ir_new_global(module, ir_name_after(module, function->name, "epoch"), &ir_int);
  cache.plain = add_variant(context, function, "plain");
  cache.cached = add_variant(context, function, "cached");
  cache.table = add_spare_array(context, ir_name_after(module, function->name, "cache"),
                                ir_array_type(&module->types, entry, 1 << bits));
  add_lookup(&cache);

  Builder builder = empty_body(module, function);
  Inst *table = build_load(&builder, cache.table);
  Branch has_room = build_branch(
      &builder, build_with_constant(&builder, OP_NE,
                                    build_convert(&builder, OP_ADDRESS, table, &ir_long), 0));
  if (cache.epoch) build_new_epoch(&cache, &has_room.then, table);
  Inst *result = build_own_call(&has_room.then, cache.cached, function);
  function->body.last->operands[0] =
      join_branch(&has_room, result, build_own_call(&has_room.otherwise, cache.plain, function));
}

static bool memoise_function(Context *context, Function *function) {
  const CallNode *node = call_node(get_call_graph(context), function);
  if (!node->own_calls.count || function->result_type == &ir_void ||
      function == context->module->main || function->body.last->op != OP_RETURN ||
      !is_worth_it(function))
    return false;
  Footprint footprint = function_footprint(get_memory(context), function);
  const char *obstacle = find_obstacle(function, node, &footprint);
  if (obstacle) return remark_missed(context, node->own_calls.items[0], "%s", obstacle);
  uint32_t bits = CACHE_BITS;
  while (bits >= TRIAL_CACHE_BITS &&
         !may_take_memory(context, (FIRST_KEY_FIELD + key_count(function)) * ir_int.size << bits))
    bits--;
  if (bits < TRIAL_CACHE_BITS || !may_grow_by(context, region_size(&function->body, UINT32_MAX)))
    return false;
  remark_done(context, node->own_calls.items[0], "cached the results of '%s'", function->name);
  rewrite(context, function, bits, !objects_are_none(footprint.reads));
  return true;
}

// Callers go first: they judge their callees by what those did before they had a cache.
bool memoise(Context *context) {
  bool changed = false;
  for (uint32_t i = context->module->functions.count; i--;)
    changed |= memoise_function(context, context->module->functions.items[i]);
  return changed;
}
