// Distribution parts the independent work of a loop from what must stay in order.
//
//   for r: { seed = next(seed); x = solve(seed); digest = digest * 31 + x; }
//   becomes, for each block of rounds,
//   for r: seeds[r] = seed = next(seed);  for r: xs[r] = solve(seeds[r]);  for r: digest = ...;
//
// The middle loop can then go to lanes or threads. The statements of the body and its carried
// values form a graph. A knot is a recurrence, an array whose rounds depend on each other, or input
// and output. The front is what the knots that feed the heaviest free statement need; the back is
// what the other knots feed. A small array that one stage fills and a later one only reads
// travels like a scalar, as a copy for each round.
#include "analysis/coverage.h"
#include "ir/runtime.h"
#include "opt/histograms.h"
#include "opt/nest.h"

#include <math.h>

typedef enum { FRONT, MIDDLE, BACK, STAGE_COUNT } Stage;

// A set of knots. They share bits if there are many, which only ties more together.
typedef uint64_t Knots;

typedef struct {
  Knots needs, feeds;
  Stage stage;
} Node;

typedef struct {
  Node *from, *to;
} Edge;

// An array may have to be copied for a statement that reads it.
typedef struct {
  Inst *root;
  Node *reader;
} Journey;

typedef struct {
  Context *context;
  Inst *loop;
  Map nodes; // statement or carried param -> Node
  VECTOR(Edge) edges;
  uint32_t knot_count;
  InstList scratch_arrays;
  VECTOR(Journey) journeys;
  Map fillers; // array that may travel -> the Node of a statement that writes it

  bool parts_streams; // input may run ahead of output
  int64_t block_length;
  Builder outside, bodies[STAGE_COUNT];
  Cloner cloners[STAGE_COUNT];
  Map buffers; // value -> the array in which it goes to later stages
} Distributor;

// Null for the index, and for what is outside.
static Node *node_of(Distributor *distributor, const Inst *value) {
  bool is_param = value->op == OP_PARAM && value->owner == distributor->loop;
  const Inst *key = is_param ? value : statement_in(ir_body(distributor->loop), value);
  if (!key || is_for_index(key)) return nullptr;
  Node *node = map_get(&distributor->nodes, key);
  if (!node)
    map_put(&distributor->nodes, key, node = ARENA_NEW(distributor->context->scratch, Node));
  return node;
}

// ---- The graph.

static void add_edge(Distributor *distributor, Node *from, Node *to) {
  if (from && to && from != to)
    VECTOR_PUSH(distributor->context->scratch, distributor->edges, (Edge){from, to});
}

static void tie_knot(Distributor *distributor, Node *node) {
  Knots knot = 1ULL << distributor->knot_count++ % 64;
  node->needs |= knot;
  node->feeds |= knot;
}

// Threads can have their own copies of histograms and of scratch arrays.
static bool ties_rounds(const Distributor *distributor, const Inst *statement) {
  Context *context = distributor->context;
  Objects written = get_footprint(context, statement).writes;
  if (get_footprint(context, statement).has_io) return true;
  if (objects_are_none(written)) return false;
  DependenceTest *test = start_test(context, distributor->loop);
  test->only = written;
  VECTOR_EACH (Inst *, root, distributor->scratch_arrays) map_put(&test->is_private, *root, *root);
  if (ir_is_loop(statement)) find_histograms(test);
  require_independent(test, 0);
  return test->obstacle;
}

static bool may_travel(const Inst *root) {
  return is_variable(root) && root->variable->type->size <= LARGEST_TRAVELLER_BYTES;
}

static void let_travel(Distributor *distributor, Inst *root, Node *filler, Node *reader) {
  VECTOR_PUSH(distributor->context->scratch, distributor->journeys, (Journey){root, reader});
  map_put(&distributor->fillers, root, filler);
}

// Whether all that the later statement has to do with the earlier is to load what can travel.
static bool only_receives(Distributor *distributor, const Inst *earlier, Footprint first,
                          const Inst *later) {
  Context *context = distributor->context;
  InstList roots = {};
  for (const Inst *inst = later; inst != later->next;
       inst = ir_next_nested(inst, ir_body(distributor->loop))) {
    if (ir_has_trait(inst, IS_PURE | IS_CONSTRUCT | IS_TERMINATOR)) continue;
    Footprint own = get_footprint(context, inst);
    if (!footprints_conflict(&first, &own)) continue;
    Footprint effects = {.writes = own.writes, .has_io = own.has_io};
    if (footprints_conflict(&first, &effects) ||
        !list_roots_among(get_memory(context), context->scratch, inst, first.writes, &roots))
      return false;
  }
  VECTOR_EACH (Inst *, root, roots)
    if (!may_travel(*root)) return false;
  VECTOR_EACH (Inst *, root, roots)
    let_travel(distributor, *root, node_of(distributor, earlier), node_of(distributor, later));
  return true;
}

// An address does not travel, so an array of the round stays with its users, but for those that can
// do with a copy.
static void tie_to_array(Distributor *distributor, Node *node, const Inst *user, Inst *pointer) {
  Inst *root = root_of(pointer);
  Node *declaration = node_of(distributor, root);
  if (!declaration) return;
  Objects objects = objects_of(get_memory(distributor->context), root);
  bool only_reads = is_subscript(user) ||
                    ((user->op == OP_LOAD || user->op == OP_CALL) &&
                     !objects_overlap(get_footprint(distributor->context, user).writes, objects));
  if (only_reads && may_travel(root))
    let_travel(distributor, root, declaration, node);
  else
    add_edge(distributor, node, declaration);
}

// Whether all input and output of the statement is on this stream.
static bool keeps_to_stream(Distributor *distributor, const Inst *statement, Stream stream) {
  for (const Inst *inst = statement; inst != statement->next;
       inst = ir_next_nested(inst, ir_body(distributor->loop)))
    if (inst->op == OP_CALL && inst->callee->stream != stream &&
        get_footprint(distributor->context, inst).has_io)
      return false;
  return true;
}

static bool must_keep_order(Distributor *distributor, const Inst *earlier, Footprint first,
                            const Inst *later, const Footprint *second) {
  if (first.has_io && second->has_io && keeps_to_stream(distributor, earlier, STREAM_INPUT) &&
      keeps_to_stream(distributor, later, STREAM_OUTPUT)) {
    distributor->parts_streams = true;
    first.has_io = false;
  }
  return footprints_conflict(&first, second) && !only_receives(distributor, earlier, first, later);
}

// Other statements whose memory conflicts stay in one stage, which needs no run-time test.
static void build_graph(Distributor *distributor) {
  Context *context = distributor->context;
  const Inst *loop = distributor->loop;
  VECTOR(Footprint) footprints = {};
  InstList effects = {};
  for (Inst *statement = ir_body(loop)->first; statement->next; statement = statement->next) {
    Node *node = node_of(distributor, statement);
    for (const Inst *inst = statement; inst != statement->next;
         inst = ir_next_nested(inst, ir_body(loop)))
      for (uint32_t i = 0; i < inst->operand_count; i++) {
        Inst *operand = ir_operand(inst, i);
        add_edge(distributor, node_of(distributor, operand), node);
        if (operand->type->kind == IR_POINTER) tie_to_array(distributor, node, inst, operand);
      }
    if (ir_has_trait(statement, IS_PURE)) continue;
    Footprint own = get_footprint(context, statement);
    for (uint32_t i = 0; i < effects.count; i++) {
      if (!footprints_conflict(&own, &footprints.items[i])) continue;
      if (must_keep_order(distributor, effects.items[i], footprints.items[i], statement, &own))
        add_edge(distributor, node, node_of(distributor, effects.items[i]));
      add_edge(distributor, node_of(distributor, effects.items[i]), node);
    }
    VECTOR_PUSH(context->scratch, effects, statement);
    VECTOR_PUSH(context->scratch, footprints, own);
    if (ties_rounds(distributor, statement)) tie_knot(distributor, node);
  }
  for (uint32_t i = 0; i < carried_count(loop); i++) {
    Node *node = node_of(distributor, carried_param(loop, i));
    add_edge(distributor, node_of(distributor, carried_next(loop, i)), node);
    if (classify_carried(context, loop, i).kind != CARRIES_REDUCTION) tie_knot(distributor, node);
  }
}

static void spread_knots(Distributor *distributor) {
  for (bool is_news = true; is_news;) {
    is_news = false;
    for (uint32_t i = 0, count = distributor->edges.count; i < count; i++) {
      Edge forwards = distributor->edges.items[i],
           backwards = distributor->edges.items[count - 1 - i];
      is_news |= (forwards.from->needs & ~forwards.to->needs) ||
                 (backwards.to->feeds & ~backwards.from->feeds);
      forwards.to->needs |= forwards.from->needs;
      backwards.from->feeds |= backwards.to->feeds;
    }
  }
}

static double statement_cost(Context *context, Inst *statement) {
  if (ir_is_loop(statement))
    return likely_rounds(statement) * get_lane_plan(context, statement)->scalar_cost;
  double cost = instruction_cost(statement);
  EACH_REGION (region, statement)
    for (Inst *inst = is_cold_arm(region) ? nullptr : region->first; inst; inst = inst->next)
      cost += statement_cost(context, inst);
  return cost;
}

static void set_stage(Node *node, Knots front) {
  node->stage = node->feeds & front ? FRONT : node->needs & ~front ? BACK : MIDDLE;
}

// Gives the cost of each stage.
static void choose_stages(Distributor *distributor, double *costs) {
  const Inst *loop = distributor->loop;
  Knots front = 0;
  double heaviest = 0;
  for (Inst *statement = ir_body(loop)->first; statement->next; statement = statement->next) {
    const Node *node = node_of(distributor, statement);
    double cost = node->needs & node->feeds ? 0 : statement_cost(distributor->context, statement);
    if (cost > heaviest) front = node->needs;

    heaviest = fmax(heaviest, cost);
  }
  for (Inst *statement = ir_body(loop)->first; statement->next; statement = statement->next) {
    set_stage(node_of(distributor, statement), front);
    costs[node_of(distributor, statement)->stage] +=
        statement_cost(distributor->context, statement);
  }
  for (uint32_t i = 0; i < carried_count(loop); i++)
    set_stage(node_of(distributor, carried_param(loop, i)), front);
}

static uint64_t count_travelling_bytes(const Distributor *distributor) {
  Map is_counted = new_map(distributor->context);
  uint64_t bytes = 0;
  VECTOR_EACH (const Journey, journey, distributor->journeys) {
    const Node *filler = map_get(&distributor->fillers, journey->root);
    if (filler->stage >= journey->reader->stage || map_get(&is_counted, journey->root)) continue;
    map_put(&is_counted, journey->root, journey->root);
    bytes += journey->root->variable->type->size;
  }
  return bytes;
}

// Copies must cost no more than a fraction of what the inner loops are sure to do.
static Inst *build_affords_copies(Context *context, Builder *builder, const Inst *loop,
                                  uint64_t bytes) {
  if (bytes <= FREELY_COPIED_BYTES) return build_bool(builder, true);
  Inst *rounds = build_convert(builder, OP_TO_FLOAT, build_trip_count(builder, loop), &ir_float);
  Inst *needed = build_binary(builder, OP_FMUL, rounds,
                              build_amount(builder, (double)bytes / COPIED_BYTES_PER_ROUND));
  return build_binary(builder, OP_FGE, build_sure_rounds(context, builder, loop), needed);
}

// ---- The rewrite.

static Inst *build_slot(Distributor *distributor, Stage stage, Inst *buffer) {
  Builder *body = &distributor->bodies[stage];
  return build_element(body, buffer, for_index(body->region->owner));
}

// Where a stage finds its round's copy of a value, or of an array, from an earlier one.
static Inst *send(Distributor *distributor, Stage from, Stage to, Inst *value, const IrType *type) {
  Inst *buffer = map_get(&distributor->buffers, value);
  if (buffer) return build_slot(distributor, to, buffer);
  Builder *source = &distributor->bodies[from];
  Module *module = source->module;
  Builder start = builder_before(module, distributor->outside.region->first);
  // The spare line keeps the buffers out of each other's sets in the cache.
  uint32_t length = (uint32_t)distributor->block_length +
                    (is_variable(value) ? 0 : CACHE_LINE_BYTES / type->size);
  buffer = build_alloca(&start, ir_new_variable(module, ir_name(module, "block."),
                                                ir_array_type(&module->types, type, length)));
  map_put(&distributor->buffers, value, buffer);
  Inst *slot = build_slot(distributor, from, buffer);
  if (is_variable(value))
    build_inst(source, OP_COPY, &ir_void,
               (Inst *[]){slot, clone_of(&distributor->cloners[from], value),
                          build_long(source, (int64_t)type->size)},
               3);
  else
    build_store(source, slot,
                build_convert(source, OP_ZEXT, clone_of(&distributor->cloners[from], value), type));
  return build_slot(distributor, to, buffer);
}

// Makes a value of an earlier stage known to this one. Addresses are worked out again.
static void fetch(Distributor *distributor, Stage stage, Inst *value) {
  const Node *node = node_of(distributor, value);
  Cloner *cloner = &distributor->cloners[stage];
  Builder *body = &distributor->bodies[stage];
  const Node *filler =
      value->type->kind == IR_POINTER ? map_get(&distributor->fillers, root_of(value)) : nullptr;
  bool travels = filler && filler->stage < stage;
  if ((node ? node->stage == stage : !travels) || map_get(&cloner->copies, value)) return;
  if (travels && is_variable(value)) {
    clone_bind(cloner, value,
               send(distributor, filler->stage, stage, value, value->variable->type));
    return;
  }
  Polynomial sum = polynomial_within(value, distributor->loop), slope;
  polynomial_split(&sum, for_index(distributor->loop), &slope, &sum);
  if (travels || is_subscript(value) ||
      (polynomial_is_invariant(&slope, distributor->loop) &&
       polynomial_is_invariant(&sum, distributor->loop))) {
    for (uint32_t i = 0; i < value->operand_count; i++)
      fetch(distributor, stage, ir_operand(value, i));
    clone_inst(cloner, body, value);
    return;
  }
  const IrType *type = value->type == &ir_bool ? &ir_int : value->type;
  Inst *loaded = build_load(body, send(distributor, node->stage, stage, value, type));
  Range range = range_of(get_ranges(distributor->context), value);
  if (value->type == &ir_int) set_load_bounds(loaded, range);
  clone_bind(cloner, value,
             value->type == type ? loaded : build_with_constant(body, OP_NE, loaded, 0));
}

static void build_stage(Distributor *distributor, Stage stage, Inst *first, Inst *count,
                        Inst **carried) {
  const Inst *loop = distributor->loop;
  Builder *body = &distributor->bodies[stage];
  Cloner *cloner = &distributor->cloners[stage];
  *body = open_for(&distributor->outside, build_int(&distributor->outside, 0), count);
  *cloner = new_cloner(distributor->context);
  Inst *copy = body->region->owner;
  clone_bind(cloner, for_index(loop), build_exact(body, OP_ADD, for_index(copy), first));
  for (uint32_t i = 0; i < carried_count(loop); i++) {
    if (node_of(distributor, carried_param(loop, i))->stage != stage) continue;
    clone_bind(cloner, carried_param(loop, i), add_carried(body->module, copy, carried[i]));
    carried[i] = VECTOR_LAST(copy->construct->results);
  }
  for (const Inst *statement = ir_body(loop)->first; statement->next; statement = statement->next) {
    if (node_of(distributor, statement)->stage != stage) continue;
    for (const Inst *inst = statement; inst != statement->next;
         inst = ir_next_nested(inst, ir_body(loop)))
      for (uint32_t i = 0; i < inst->operand_count; i++)
        fetch(distributor, stage, ir_operand(inst, i));
    clone_inst(cloner, body, statement);
  }
  for (uint32_t i = 0; i < carried_count(loop); i++) {
    if (node_of(distributor, carried_param(loop, i))->stage != stage) continue;
    fetch(distributor, stage, carried_next(loop, i));
    ir_add_operand(body->module, body->before, clone_of(cloner, carried_next(loop, i)));
  }
}

// Reading ahead could keep a person waiting, who then gets blocks of one round.
static Inst *build_block_length(const Distributor *distributor, Builder *builder) {
  Inst *length = build_int(builder, distributor->block_length);
  if (!distributor->parts_streams) return length;
  Function *question = ir_external(builder->module, RUNTIME_IS_UNWATCHED, &ir_int, nullptr, 0, 0);
  Inst *is_watched =
      build_with_constant(builder, OP_EQ, build_call(builder, question, nullptr, 0), 0);
  return build_select(builder, is_watched, build_int(builder, 1), length);
}

// Each stage counts two slots for its own loop, which unrolling saves.
static bool pays_in_lanes(Distributor *distributor) {
  Context *context = distributor->context;
  double cost = 0;
  for (Stage stage = FRONT; stage < STAGE_COUNT; stage++)
    cost += get_lane_plan(context, distributor->bodies[stage].region->owner)->best_cost - 2;
  return !get_lane_plan(context, distributor->bodies[MIDDLE].region->owner)->obstacle &&
         cost * VECTOR_GAIN_PERCENT <= get_lane_plan(context, distributor->loop)->scalar_cost * 100;
}

static bool is_candidate(Context *context, Inst *loop) {
  if (loop->op != OP_FOR || may_jump_out(loop) ||
      region_size(ir_body(loop), LARGEST_DISTRIBUTED_BODY) > LARGEST_DISTRIBUTED_BODY ||
      is_recursive(context, context->function))
    return false;
  for (uint32_t i = 0; i < carried_count(loop); i++)
    if (carried_param(loop, i)->op == OP_REPLACED || carried_param(loop, i)->type->kind > IR_DOUBLE)
      return false;
  for (const Inst *inst = ir_body(loop)->first; inst; inst = inst->next)
    if (inst->type->kind == IR_VECTOR) return false;
  bool is_short =
      likely_rounds(loop) < LIGHT_BLOCK_ROUNDS || most_rounds(context, loop) < LIGHT_BLOCK_ROUNDS;
  return !(is_short && get_lane_plan(context, loop)->issue_cost < HEAVY_ROUND_COST) &&
         !lane_loop_of(context, loop);
}

// A loop over test cases often has few, and then threads and lanes are better spent on such a one.
static bool holds_free_loop(Context *context, const Inst *loop) {
  EACH_NESTED_INST (inner, ir_body(loop)) {
    bool is_free = inner->op == OP_FOR && constant_trip_count(inner) < 0 &&
                   enclosing_loop(inner) == loop && !get_footprint(context, inner).has_io &&
                   !may_jump_out(inner);
    for (uint32_t i = 0; is_free && i < carried_count(inner); i++)
      is_free = classify_carried(context, inner, i).kind != CARRIES_RECURRENCE;
    if (is_free && carried_count(inner)) return true;
  }
  return false;
}

bool distribute(Context *context, Inst *loop) {
  if (!is_candidate(context, loop)) return false;
  Distributor distributor = {context, loop, new_map(context), .fillers = new_map(context),
                             .buffers = new_map(context)};

  if (uses_threads(context) && contains_loop(ir_body(loop)))
    distributor.scratch_arrays = find_scratch_arrays(start_test(context, loop));
  build_graph(&distributor);
  if (!distributor.knot_count || (distributor.parts_streams && holds_free_loop(context, loop)))
    return false;
  spread_knots(&distributor);
  double costs[STAGE_COUNT] = {};
  choose_stages(&distributor, costs);
  bool is_heavy = uses_threads(context) && costs[MIDDLE] >= HEAVY_ROUND_COST &&
                  costs[MIDDLE] >= costs[FRONT] + costs[BACK];
  distributor.block_length = is_heavy ? HEAVY_BLOCK_ROUNDS : LIGHT_BLOCK_ROUNDS;
  uint64_t travelling_bytes = count_travelling_bytes(&distributor);
  while (distributor.block_length * travelling_bytes > MOST_TRAVELLING_BYTES)
    distributor.block_length /= 2;
  if (distributor.block_length < FEWEST_PIECES) return false;
  if (!is_heavy &&
      (distributor.parts_streams || costs[MIDDLE] < LIGHTEST_MIDDLE_COST ||
       likely_rounds(loop) < LIGHT_BLOCK_ROUNDS || most_rounds(context, loop) < LIGHT_BLOCK_ROUNDS))
    return false;

  // All is built round a copy, which may yet be dropped.  A short loop is left to it.
  Builder apart = builder_apart(context, loop);
  Cloner cloner = new_cloner(context);
  Inst *rest = clone_unfolded(&cloner, &apart, loop);
  Builder before = builder_before(context->module, rest);
  Inst *is_long = is_heavy ? build_bool(&before, true)
                           : build_with_constant(&before, OP_GE, build_trip_count(&before, rest),
                                                 LIGHT_BLOCK_ROUNDS / 2);
  Inst *affords_copies = build_affords_copies(context, &before, rest, travelling_bytes);
  Groups blocks = open_groups(context, rest, build_and(&before, is_long, affords_copies),
                              build_block_length(&distributor, &before), true);
  distributor.outside = blocks.builder;
  for (Stage stage = FRONT; stage < STAGE_COUNT; stage++)
    build_stage(&distributor, stage, blocks.first, blocks.count, blocks.carried);
  close_groups(&blocks);
  if ((!is_heavy && !pays_in_lanes(&distributor)) ||
      !may_enlarge_frame(context, array_bytes(apart.region)) ||
      !may_grow_by(context, region_size(apart.region, UINT32_MAX)))
    return false;
  if (is_constant(affords_copies)) mark_as_cold(rest);
  Builder builder = builder_before(context->module, loop);
  move_contents(&builder, apart.region);
  replace_construct(loop, rest->construct->results.items);
  return remark_done(context, rest,
                     "parted the independent work of this loop from what must stay in order");
}
