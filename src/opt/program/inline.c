// Inlining, from main downwards.
//
// The walk goes on into each body that it has put in, so a chain of calls is copied once, where
// working upwards would copy its tail again at every level. A function has one return, at its
// end, so its body is simply spliced in.
#include "opt/pass.h"

typedef struct {
  uint32_t size;
  uint64_t frame_bytes;
  int64_t call_count; // by functions that are still needed
  bool is_recursive;
} Profile;

typedef struct {
  Context *context;
  Map profiles;
  Profile *caller;
  bool changed;
} Inliner;

static Profile *profile_of(Inliner *inliner, const Function *function) {
  Profile *profile = map_get(&inliner->profiles, function);
  if (profile) return profile;
  profile = ARENA_NEW(inliner->context->scratch, Profile);
  const CallNode *node = call_node(get_call_graph(inliner->context), function);
  profile->call_count = (int64_t)node->calls.count + node->is_address_taken +
                        (function == inliner->context->module->main);
  profile->is_recursive = node->own_calls.count;
  profile->size = region_size(&function->body, UINT32_MAX);
  profile->frame_bytes = array_bytes(&function->body);
  map_put(&inliner->profiles, function, profile);
  return profile;
}

static const char *obstacle(Inliner *inliner, const Inst *call, bool is_in_loop) {
  const Profile *callee = profile_of(inliner, call->callee), *caller = inliner->caller;
  if (callee->is_recursive) return "not inlined: it is recursive";
  if (call->callee->body.last->op != OP_RETURN) return "not inlined: it never returns";
  if (callee->size > TRIVIAL_CALLEE_SIZE && caller->size + callee->size > LARGEST_CALLER_SIZE)
    return "not inlined: the caller is big enough";
  bool is_hot = is_in_loop || caller->is_recursive;
  if (callee->call_count > 1 &&
      (callee->size > (is_hot ? INLINE_IN_LOOP_SIZE : INLINE_ALWAYS_SIZE) ||
       !may_grow_by(inliner->context, callee->size)))
    return "not inlined: it is too big to copy";
  if (may_enlarge_frame(inliner->context, callee->frame_bytes)) return nullptr;
  return "not inlined: its arrays would take too much stack";
}

static void inline_call(Inliner *inliner, Inst *call) {
  Module *module = inliner->context->module;
  const Function *callee = call->callee;
  remark_done(inliner->context, call, "inlined '%s'", callee->name);
  Profile *profile = profile_of(inliner, callee);
  inliner->caller->size += profile->size;
  if (--profile->call_count)
    EACH_NESTED_INST (inst, &callee->body)
      if (inst->op == OP_CALL && !inst->callee->is_external)
        profile_of(inliner, inst->callee)->call_count++;

  VECTOR_PUSH(module->arena, module->inline_sites, (InlineSite){call->origin, callee});
  Cloner cloner = new_cloner(inliner->context);
  cloner.inline_site = module->inline_sites.count;
  for (uint32_t i = 0; i < call->operand_count; i++)
    clone_bind(&cloner, callee->params.items[i], ir_operand(call, i));
  Builder builder = builder_before(module, call);
  clone_contents(&cloner, &builder, &callee->body);
  if (call->type == &ir_void)
    ir_remove(call);
  else
    ir_replace(call, clone_operand(&cloner, callee->body.last, 0));
  inliner->changed = true;
}

static void inline_in_region(Inliner *inliner, Region *region, bool is_in_loop) {
  for (Inst *done = nullptr, *inst; (inst = done ? done->next : region->first);) {
    if (inst->op == OP_CALL && !inst->callee->is_external) {
      const char *reason = obstacle(inliner, inst, is_in_loop);
      if (!reason) {
        inline_call(inliner, inst);
        continue;
      }
      remark_missed(inliner->context, inst, "%s", reason);
    }
    EACH_REGION (inner, inst) inline_in_region(inliner, inner, is_in_loop || ir_is_loop(inst));
    done = inst;
  }
}

bool inline_calls(Context *context) {
  Inliner inliner = {.context = context, .profiles = {.arena = context->scratch}};
  for (uint32_t i = context->module->functions.count; i--;) {
    Function *function = context->function = context->module->functions.items[i];
    inliner.caller = profile_of(&inliner, function);
    if (inliner.caller->call_count) inline_in_region(&inliner, &function->body, false);
  }
  if (!inliner.changed) return false;

  // Functions that are no longer called go at once, before anything is spent on tidying them.
  uint32_t kept = 0;
  VECTOR_EACH (Function *, function, context->module->functions)
    if (profile_of(&inliner, *function)->call_count)
      context->module->functions.items[kept++] = *function;
  context->module->functions.count = kept;
  return true;
}
