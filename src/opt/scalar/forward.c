// Value numbering for memory: a load takes the value last stored to or loaded from its address.
//
//   a[i] = x; a[i + 1] = y; use(a[i])   becomes   a[i] = x; a[i + 1] = y; use(x)
//
// The walk keeps a stack of the accesses on the way to the current point, in which a construct
// that was passed, or a loop that was entered, stands as one summary. Each access looks back a
// bounded way. The same search finds stores that change nothing or are overwritten unread.
#include "opt/pass.h"

#include <string.h>

typedef struct {
  Inst *inst;
  Footprint footprint;
  Address address; // of a scalar load or store; otherwise its root is null
} Event;

typedef struct {
  Module *module;
  Arena *arena;
  MemoryAnalysis *memory;
  SideTable footprints; // construct -> Footprint
  VECTOR(Event) events;
  bool changed;
} Forwarder;

static Footprint summarise(Forwarder *forwarder, const Inst *inst) {
  if (!ir_has_trait(inst, IS_CONSTRUCT)) return footprint_of(forwarder->memory, inst);
  Footprint *footprint = side_entry(&forwarder->footprints, inst)->pointer;
  if (footprint) return *footprint;
  footprint = ARENA_NEW(forwarder->arena, Footprint);
  EACH_REGION (region, inst) {
    for (const Inst *nested = region->first; nested; nested = nested->next) {
      if (ir_has_trait(nested, IS_PURE)) continue;
      Footprint more = summarise(forwarder, nested);
      footprint_add(footprint, &more);
    }
  }
  side_entry(&forwarder->footprints, inst)->pointer = footprint;
  return *footprint;
}

static Inst *value_of(const Event *event) {
  return event->inst->op == OP_STORE ? ir_operand(event->inst, 1) : event->inst;
}

static Inst *initial_value(Module *module, const Address *address) {
  if (address->root->op != OP_GLOBAL || !address->root->variable->is_constant ||
      !is_fixed_element(address))
    return nullptr;
  return initial_element(module, address->root->variable, (uint32_t)address->offset.constant);
}

static bool is_cleared_by(const Inst *inst, const Address *address) {
  return inst->op == OP_CLEAR && address->root->op == OP_ALLOCA &&
         root_of(ir_operand(inst, 0)) == address->root &&
         is_integer(ir_operand(inst, 1), (int64_t)address->root->variable->type->size);
}

// The value at the address now, if known. Stores in between that may have hit the address are
// harmless if they all stored that same value.
static Inst *known_value(Forwarder *forwarder, const Address *address, const IrType *type) {
  Objects objects = objects_of(forwarder->memory, address->root);
  Inst *maybe_stored = nullptr;
  uint32_t count = forwarder->events.count;
  for (uint32_t age = 1; age <= count && age <= FORWARDING_WINDOW; age++) {
    const Event *event = &forwarder->events.items[count - age];
    if (!event->inst) continue;
    bool is_scalar = event->address.root;
    if ((is_scalar && addresses_are_equal(&event->address, address)) ||
        is_cleared_by(event->inst, address)) {
      Inst *value = is_scalar ? value_of(event) : ir_zero(forwarder->module, type);
      return !maybe_stored || maybe_stored == value ? value : nullptr;
    }
    if (!objects_overlap(event->footprint.writes, objects)) continue;
    if (!is_scalar) return nullptr;
    if (!may_overlap(forwarder->memory, &event->address, address)) continue;
    if (maybe_stored && maybe_stored != value_of(event)) return nullptr;
    maybe_stored = value_of(event);
  }
  return nullptr;
}

// Looks for a store to the same address in the same straight run of code, with no read between.
static void remove_overwritten(Forwarder *forwarder, const Event *store) {
  uint32_t count = forwarder->events.count;
  for (uint32_t age = 1; age <= count && age <= FORWARDING_WINDOW; age++) {
    Event *event = &forwarder->events.items[count - age];
    if (!event->inst) continue;
    if (event->inst->region != store->inst->region || ir_has_trait(event->inst, IS_CONSTRUCT))
      return;
    if (event->inst->op == OP_STORE && event->address.root &&
        addresses_are_equal(&event->address, &store->address)) {
      ir_remove(event->inst);
      event->inst = nullptr;
      forwarder->changed = true;
      return;
    }
    if (objects_overlap(event->footprint.reads, store->footprint.writes) &&
        (!event->address.root || may_overlap(forwarder->memory, &event->address, &store->address)))
      return;
  }
}

// Returns whether the access is needed.
static bool visit_access(Forwarder *forwarder, Event *event) {
  Inst *inst = event->inst;
  const IrType *type = value_of(event)->type;
  if (type->kind == IR_VECTOR) return true;
  event->address = address_of(ir_operand(inst, 0));
  Inst *known = initial_value(forwarder->module, &event->address);
  if (!known) known = known_value(forwarder, &event->address, type);

  if (known && inst->op == OP_LOAD) {
    ir_replace(inst, known);
  } else if (known == value_of(event)) {
    ir_remove(inst);
  } else {
    if (inst->op == OP_STORE) remove_overwritten(forwarder, event);
    return true;
  }
  forwarder->changed = true;
  return false;
}

// Events that no search can reach any more would only crowd the cache.
static void drop_old_events(Forwarder *forwarder, uint32_t mark) {
  if (forwarder->events.count - mark < 4 * FORWARDING_WINDOW) return;
  Event *end = forwarder->events.items + forwarder->events.count;
  memcpy(forwarder->events.items + mark, end - FORWARDING_WINDOW, FORWARDING_WINDOW * sizeof *end);
  forwarder->events.count = mark + FORWARDING_WINDOW;
}

static void forward_region(Forwarder *forwarder, Region *region) {
  uint32_t mark = forwarder->events.count;
  EACH_INST (inst, region) {
    if (ir_has_trait(inst, IS_PURE | IS_TERMINATOR) || inst->op == OP_ALLOCA) continue;
    drop_old_events(forwarder, mark);
    Event event;
    event.inst = inst;
    event.footprint = summarise(forwarder, inst);
    event.address.root = nullptr;
    if (is_load_or_store(inst) && !visit_access(forwarder, &event)) continue;

    // The inside of a loop comes after its own earlier rounds.
    if (ir_is_loop(inst)) VECTOR_PUSH(forwarder->arena, forwarder->events, event);
    EACH_REGION (inner, inst) forward_region(forwarder, inner);
    if (!ir_is_loop(inst)) VECTOR_PUSH(forwarder->arena, forwarder->events, event);
  }
  forwarder->events.count = mark;
}

static bool has_accesses(const Function *function) {
  EACH_NESTED_INST (inst, &function->body)
    if (inst->op == OP_LOAD || inst->op == OP_STORE) return true;
  return false;
}

bool forward_memory(Context *context, Function *function) {
  if (!has_accesses(function)) return false;
  Forwarder forwarder = {.module = context->module,
                         .arena = context->scratch,
                         .memory = get_memory(context),
                         .footprints = new_side_table(context)};
  forward_region(&forwarder, &function->body);
  return forwarder.changed;
}
