// Loops that cannot end once they have repeated: the slip that a language without `for` invites.
//
// A round that changes nothing of what its conditions have read leaves the next round to take the
// same way. So the body is followed from its top to each `continue` and to its end, gathering what
// may have been tested and what may have been changed. Where the two are apart, the loop is stuck.
#include "frontend/slips.h"

// All the ways from the top of the loop to one place.
typedef struct {
  bool is_open; // there is such a way
  VariableSet tested, changed;
  // `odd = i % 2` gives the same in each round in which `i` is the same. So that is no change of
  // `odd`, which is derived, and a test of it is a test of its source.
  VariableSet derived, sources;
} Way;

typedef struct {
  Slips *slips;
  const Stmt *loop;
  Way repeating; // to the loop's next round
  Way *breaking; // out of the innermost switch; null if there is none
  bool has_exit, has_given_up;
  VECTOR(const Stmt *) stuck_continues;
} Follower;

static Way joined(Way left, Way right) {
  if (!left.is_open || !right.is_open) return left.is_open ? left : right;
  return (Way){true, united(left.tested, right.tested), united(left.changed, right.changed),
               united(left.derived, right.derived), united(left.sources, right.sources)};
}

static bool is_stuck(Way way) {
  return way.is_open && !sets_meet(way.tested, way.changed);
}

static Way after_test(Way way, Footprint test) {
  way.tested = united(way.tested, test.reads);
  if (sets_meet(test.reads, way.derived)) way.tested = united(way.tested, way.sources);
  way.changed = united(way.changed, test.writes);
  return way;
}

static Way only_if(Way way, bool is_possible) {
  way.is_open &= is_possible;
  return way;
}

// `target` is the variable that the statement sets, or null.
static Way after_action(Follower *follower, Way way, const Stmt *stmt, const Symbol *target) {
  Footprint action = footprint_of_stmt(follower->slips, stmt);
  VariableSet needed = united(action.reads, united(way.tested, way.sources));
  if (target && !target->type->rank && !sets_meet(action.writes, needed)) {
    way.derived = united(way.derived, action.writes);
    way.sources = united(way.sources, action.reads);
    return way;
  }
  way.changed = united(way.changed, action.writes);
  // An inner loop decides on our way only if it can leave the function.
  follower->has_exit |= action.may_return;
  return action.may_return ? after_test(way, action) : way;
}

static Way follow(Follower *follower, const Stmt *first, Way way);

static Way follow_switch(Follower *follower, const Stmt *stmt, Way way) {
  Way entry = after_test(way, footprint_of_expr(follower->slips, stmt->condition));
  Way falling = {}, breaking = {}, *outer = follower->breaking;
  bool has_default = false;
  follower->breaking = &breaking;
  for (const Stmt *each = stmt->body; each; each = each->next) {
    falling = follow(follower, each->body, joined(falling, entry));
    has_default |= !each->condition;
  }
  follower->breaking = outer;
  return joined(joined(falling, breaking), only_if(entry, !has_default));
}

// Goes on to the next round, by way of the step of a `for`. Returns whether it is stuck.
static bool repeat(Follower *follower, Way way) {
  way = follow(follower, follower->loop->step, way);
  follower->repeating = joined(follower->repeating, way);
  return is_stuck(way);
}

static Way follow_statement(Follower *follower, const Stmt *stmt, Way way) {
  switch (stmt->kind) {
  case STMT_BLOCK: return follow(follower, stmt->first, way);
  case STMT_DECLARE: return after_action(follower, way, stmt, stmt->symbol);
  case STMT_ASSIGN: return after_action(follower, way, stmt, root_of(stmt->target)->symbol);
  case STMT_SWITCH: return follow_switch(follower, stmt, way);
  case STMT_IF: {
    way = after_test(way, footprint_of_expr(follower->slips, stmt->condition));
    Way then = follow(follower, stmt->then, only_if(way, can_be(stmt->condition, true)));
    return joined(then,
                  follow(follower, stmt->otherwise, only_if(way, can_be(stmt->condition, false))));
  }
  case STMT_CONTINUE:
    if (repeat(follower, way))
      VECTOR_PUSH(follower->slips->checker->arena, follower->stuck_continues, stmt);
    return (Way){};
  case STMT_BREAK:
  case STMT_RETURN:
    if (stmt->kind == STMT_BREAK && follower->breaking)
      *follower->breaking = joined(*follower->breaking, way);
    else
      follower->has_exit = true;
    return (Way){};
  default: return after_action(follower, way, stmt, nullptr);
  }
}

static Way follow(Follower *follower, const Stmt *first, Way way) {
  for (; first && way.is_open; first = first->next) {
    follower->has_given_up = !take_step(follower->slips);
    if (follower->has_given_up) return (Way){};
    way = follow_statement(follower, first, way);
  }
  return way;
}

// ---- Reports.

// The last assignment in the body's own list to one of the variables, or null.
static const Stmt *find_step(const Stmt *loop, VariableSet variables) {
  const Stmt *step = nullptr;
  const Stmt *first = loop->step                       ? loop->step
                      : loop->body->kind == STMT_BLOCK ? loop->body->first
                                                       : loop->body;
  for (const Stmt *stmt = first; stmt; stmt = stmt->next)
    if (stmt->kind == STMT_ASSIGN && stmt->target->kind == EXPR_NAME &&
        sets_meet(set_of(stmt->target->symbol), variables))
      step = stmt;
  return step;
}

static const Expr *leftmost_test(const Expr *condition) {
  while (condition->kind == EXPR_AND || condition->kind == EXPR_OR) condition = condition->left;
  return condition;
}

static void advise_step(Checker *checker, Diagnostic *warning, const Expr *condition) {
  const Expr *test = condition ? leftmost_test(condition) : nullptr;
  bool is_swapped = test && is_comparison(test) && test->left->is_constant;
  const Expr *counter = !test || !is_comparison(test) ? nullptr
                        : is_swapped                  ? test->right
                                                      : test->left;
  if (!counter || counter->kind != EXPR_NAME || test->operation == ARITH_EQ ||
      test->operation == ARITH_NE) {
    diagnostic_advise(checker->diagnostics, warning,
                      "add the step that is to end it, or write 'if'");
    return;
  }
  bool rises = (test->operation == ARITH_LT || test->operation == ARITH_LE) != is_swapped;
  diagnostic_advise(checker->diagnostics, warning, "add a step, such as '%s = %s %c 1;'",
                    counter->name->text, counter->name->text, rises ? '+' : '-');
}

static void report_endless(Checker *checker, const Stmt *loop) {
  const Expr *condition =
      loop->condition && !loop->condition->is_constant ? loop->condition : nullptr;
  Span span =
      condition ? condition->span : keyword_span(loop, loop->kind == STMT_FOR ? "for" : "while");
  Diagnostic *warning =
      diagnose(checker->diagnostics, WARN_ENDLESS_LOOP, span,
               "this loop never changes what it tests, so once it repeats it never ends");
  advise_step(checker, warning, condition);
}

static void report_skipped_step(Checker *checker, const Stmt *jump, const Stmt *step) {
  Span span = keyword_span(jump, "continue");
  bool is_skipped = step && step->offset > jump->offset;
  Diagnostic *warning =
      diagnose(checker->diagnostics, WARN_SKIPPED_STEP, span,
               "%s, so once it is reached the loop never ends",
               is_skipped ? "this 'continue' skips the loop's step"
                          : "nothing that the loop tests has changed before this 'continue'");
  if (!is_skipped) {
    diagnostic_advise(checker->diagnostics, warning, "take the loop's step before it");
    return;
  }
  Span step_span = {step->target->span.begin, step->value->span.end};
  diagnostic_note(checker->diagnostics, warning, step_span,
                  "write this step before the 'continue' too");
  if (checker->diagnostics->source->text[span.end] == ';' && can_quote(checker, step_span))
    diagnostic_fix(warning, (Span){span.begin, span.end + 1},
                   arena_format(checker->arena, "{ %s; continue; }", quote(checker, step_span)));
}

// A loop that repeats only by `continue` is better blamed on that.
static bool is_endless(const Follower *follower, Way to_end, VariableSet in_condition) {
  Way all = follower->repeating;
  if (follower->has_exit) return to_end.is_open && is_stuck(all) && !is_empty_set(all.tested);
  // What else it tests cannot lead out of it.
  return all.is_open && !is_empty_set(in_condition) &&
         !sets_meet(in_condition, united(all.changed, all.derived));
}

void look_at_loop(Slips *slips, const Stmt *loop, bool has_continue) {
  Footprint test = footprint_of_expr(slips, loop->condition);
  // Nearly every loop stops here.
  if (!has_continue && find_step(loop, test.reads)) return;
  if (sets_meet(test.reads, test.writes) || !can_be(loop->condition, true)) return;

  Follower follower = {.slips = slips, .loop = loop};
  Way to_end = follow(&follower, loop->body, after_test((Way){.is_open = true}, test));
  repeat(&follower, to_end);
  if (follower.has_given_up) return;
  if (is_endless(&follower, to_end, test.reads)) {
    report_endless(slips->checker, loop);
  } else if (follower.has_exit || can_be(loop->condition, false)) {
    const Stmt *step =
        follower.stuck_continues.count ? find_step(loop, follower.repeating.tested) : nullptr;
    VECTOR_EACH (const Stmt *, jump, follower.stuck_continues)
      report_skipped_step(slips->checker, *jump, step);
  }
}
