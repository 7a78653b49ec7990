// Scoped hash tables hold both kinds of knowledge, keyed by an opcode and its operands.
// Every comparison of ints is filed under `<` or `==`, so that `a >= b` answers `a < b`.
#include "opt/known_values.h"

#include "ir/fold.h"

// How far into nested `and` and `or` an assumption is followed.
enum { ASSUMPTION_DEPTH = 6 };
enum { IDS_PER_TABLE = 1024 };

typedef struct {
  Opcode op;
  const IrType *type; // null where the key is that of a condition
  Inst *operands[3];
} Key;

typedef struct Knowledge {
  Key key;
  Inst *value;    // of an expression
  bool holds;     // of a condition
  uint32_t place; // in `learnt`, for as long as it is not forgotten
  struct Knowledge *hidden;
} Knowledge;

static Key make_key(Opcode op, const IrType *type, Inst *a, Inst *b, Inst *c) {
  bool swaps = (opcode_info[op].traits & IS_COMMUTATIVE) && a->id > b->id;
  return (Key){op, type, {swaps ? b : a, swaps ? a : b, c}};
}

static const void *hash_key(const Key *key) {
  uint64_t hash = hash_combine(key->op, (uintptr_t)key->type);
  for (int i = 0; i < 3; i++) hash = hash_combine(hash, (uintptr_t)key->operands[i]);
  return map_key_of_hash(hash);
}

// A key is filed by its youngest operand. The walk then stays in a few small tables, where one
// table for a very large function would miss the cache at every step.
static const void *shelf_of(const Key *key) {
  uint32_t youngest = 0;
  for (int i = 0; i < 3 && key->operands[i]; i++)
    if (key->operands[i]->id > youngest) youngest = key->operands[i]->id;
  return map_key_of_hash((uint64_t)(youngest / IDS_PER_TABLE) * 2);
}

// What hides an entry was learnt later, so forgotten entries are all at the head of their list.
static Knowledge *skip_forgotten(const KnownValues *known, Knowledge *entry) {
  while (entry &&
         (entry->place >= known->learnt.count || known->learnt.items[entry->place] != entry))
    entry = entry->hidden;
  return entry;
}

static const Knowledge *look_up(const KnownValues *known, Key key) {
  Map *table = map_get(&known->tables, shelf_of(&key));
  Knowledge *head = table ? map_get(table, hash_key(&key)) : nullptr;
  const Knowledge *entry = skip_forgotten(known, head);
  if (entry != head) map_put(table, hash_key(&key), entry);
  for (; entry; entry = entry->hidden)
    if (entry->key.op == key.op && entry->key.type == key.type &&
        entry->key.operands[0] == key.operands[0] && entry->key.operands[1] == key.operands[1] &&
        entry->key.operands[2] == key.operands[2])
      break;
  return entry;
}

static void learn(KnownValues *known, Key key, Inst *value, bool holds) {
  Arena *arena = known->tables.arena;
  Map *table = map_get(&known->tables, shelf_of(&key));
  if (!table) {
    map_put(&known->tables, shelf_of(&key), table = ARENA_NEW(arena, Map));
    table->arena = arena;
  }
  Knowledge *entry = ARENA_NEW(arena, Knowledge);
  const void *hash = hash_key(&key);
  *entry = (Knowledge){key, value, holds, known->learnt.count,
                       skip_forgotten(known, map_get(table, hash))};
  map_put(table, hash, entry);
  VECTOR_PUSH(arena, known->learnt, entry);
}

Inst *number_value(KnownValues *known, Inst *inst) {
  if (inst->op == OP_SHUFFLE || inst->op == OP_REDUCE) return nullptr; // operands do not say it all
  Key key = make_key(inst->op, inst->type, ir_operand(inst, 0),
                     inst->operand_count > 1 ? ir_operand(inst, 1) : nullptr,
                     inst->operand_count > 2 ? ir_operand(inst, 2) : nullptr);
  const Knowledge *entry = look_up(known, key);
  if (!entry) learn(known, key, inst, false);
  return entry ? entry->value : nullptr;
}

static Key relation(Opcode op, Inst *a, Inst *b) {
  return make_key(op, nullptr, a, b, nullptr);
}

static Truth truth_of_key(const KnownValues *known, Key key) {
  const Knowledge *entry = look_up(known, key);
  return entry ? (Truth)entry->holds : IS_UNKNOWN;
}

static Truth opposite(Truth truth) {
  return truth == IS_UNKNOWN ? truth : (Truth)!truth;
}

void assume_less(KnownValues *known, Inst *a, Inst *b, bool holds) {
  learn(known, relation(OP_LT, a, b), nullptr, holds);
  if (!holds) return;
  learn(known, relation(OP_LT, b, a), nullptr, false);
  learn(known, relation(OP_EQ, a, b), nullptr, false);
}

static void assume_to_depth(KnownValues *known, Inst *condition, bool holds, int depth) {
  Opcode op = condition->op;
  bool is_binary = ir_has_trait(condition, IS_PURE) && condition->operand_count == 2;
  Inst *a = is_binary ? ir_operand(condition, 0) : nullptr;
  Inst *b = is_binary ? ir_operand(condition, 1) : nullptr;
  if (op == OP_LT)
    assume_less(known, a, b, holds);
  else if (op == OP_LE)
    assume_less(known, b, a, !holds);
  else if (op == OP_EQ || op == OP_NE)
    learn(known, relation(OP_EQ, a, b), nullptr, holds == (op == OP_EQ));
  else
    learn(known, relation(OP_PARAM, condition, nullptr), nullptr, holds);

  if (depth && negated_condition(condition)) assume_to_depth(known, a, !holds, depth - 1);
  if (depth && op == (holds ? OP_AND : OP_OR)) {
    assume_to_depth(known, a, holds, depth - 1);
    assume_to_depth(known, b, holds, depth - 1);
  }
}

void assume_condition(KnownValues *known, Inst *condition, bool holds) {
  assume_to_depth(known, condition, holds, ASSUMPTION_DEPTH);
}

Truth truth_of_less(const KnownValues *known, Inst *a, Inst *b) {
  if (is_constant(a) && is_constant(b)) return (Truth)(a->integer < b->integer);
  bool is_larger = a == b || (a->op == OP_MAX && (ir_operand(a, 0) == b || ir_operand(a, 1) == b));
  return is_larger ? IS_FALSE : truth_of_key(known, relation(OP_LT, a, b));
}

Truth truth_of(const KnownValues *known, Inst *condition) {
  if (!ir_has_trait(condition, IS_COMPARISON))
    return truth_of_key(known, relation(OP_PARAM, condition, nullptr));
  Inst *a = ir_operand(condition, 0), *b = ir_operand(condition, 1);
  switch (condition->op) {
  case OP_LT: return truth_of_less(known, a, b);
  case OP_LE: return opposite(truth_of_less(known, b, a));
  case OP_EQ: return truth_of_key(known, relation(OP_EQ, a, b));
  case OP_NE: return opposite(truth_of_key(known, relation(OP_EQ, a, b)));
  default: return truth_of_key(known, relation(OP_PARAM, condition, nullptr));
  }
}
