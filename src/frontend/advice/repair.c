// Syntax errors: finds each, says what is wrong, and mends the tokens so that they parse.
//
// The tokens run through the grammar's automaton, without its actions. Its stack is a linked list
// that is never changed, so trying something out costs no copy. Where a token is refused:
//
//   1. Small edits are tried (put in a `;`, drop a token, ...), and the one that lets the most of
//      what follows through is taken. This is Burke and Fisher's method.
//   2. If none does, text is given up, from the start of the faulty expression or statement to a
//      token such as `)` or `;`, and a LOST token stands in for it.
#include "frontend/advice.h"
#include "frontend/automaton.h"
#include "parser.h"

#include <ctype.h>

enum {
  LOOKAHEAD = 8,        // the tokens over which an edit is tried
  CONVINCING = 3,       // the tokens that an edit must let through, unless it only closes something
  LONGEST_EDIT = 6,     // in inserted tokens
  STEPS_PER_TOKEN = 50, // a trial may unwind the whole stack, so all of them share a budget
  SPARE_STEPS = 1 << 20,
  DEEPEST_RETREAT = 64, // in stack entries, when giving up less than a whole statement
};

typedef struct Frame {
  const struct Frame *below;
  int state;
  uint32_t first; // the index in the result of the first token of this frame's symbol
} Frame;

typedef struct {
  Parser *parser;
  const Token *first, *next;
  const Frame *top;
  TokenList result;
  VECTOR(const Frame *) before; // the stack before each token of the result
  Arena frames;
  int64_t steps_left; // of the automaton, trials included
  int missing_braces; // by the count of the whole file's, less those that were put in
} Mender;

typedef struct {
  int inserted[LONGEST_EDIT];
  int inserted_count, dropped_count;
} Edit;

// ---- The automaton ----

static const Frame *push(Mender *mender, const Frame *below, int state, uint32_t first) {
  Frame *frame = ARENA_NEW(&mender->frames, Frame);
  *frame = (Frame){below, state, first};
  return frame;
}

// The stack after one more token, or null if it is refused or `top` is null.
static const Frame *feed(Mender *mender, const Frame *top, int token) {
  if (!top) return nullptr;
  // The top frame is held here, since most of those that reductions make are popped at once.
  Frame current = *top;
  for (;;) {
    mender->steps_left--;
    const GrammarState *state = &grammar_states[current.state];
    int move = state->moves[grammar_tokens[token].symbol];
    if (!move) move = -state->default_rule;
    if (!move) return nullptr;
    if (move > 0 || grammar_rules[-move].length == 0) {
      current = (Frame){push(mender, current.below, current.state, current.first), move,
                        mender->result.count};
      if (move > 0) return push(mender, current.below, current.state, current.first);
    }
    const GrammarRule *rule = &grammar_rules[-move];
    for (int i = 1; i < rule->length; i++) current = *current.below;
    current.state = grammar_states[current.below->state].moves[rule->result];
  }
}

static bool accepts(Mender *mender, int token) {
  return feed(mender, mender->top, token) != nullptr;
}

// How many of the tokens go through, up to LOOKAHEAD.
static int progress(Mender *mender, const Frame *top, const Token *tokens) {
  for (int count = 0; count < LOOKAHEAD; count++) {
    top = feed(mender, top, tokens[count].kind);
    if (!top) return count;
    if (tokens[count].kind == TOKEN_END) break;
  }
  return LOOKAHEAD;
}

static bool take(Mender *mender, Token token) {
  const Frame *top = feed(mender, mender->top, token.kind);
  if (!top) return false;
  VECTOR_PUSH(&mender->frames, mender->before, mender->top);
  VECTOR_PUSH(mender->parser->arena, mender->result, token);
  mender->top = top;
  return true;
}

// The empty place just after the last token.
static Span gap(const Mender *mender) {
  uint32_t offset =
      mender->result.count ? VECTOR_LAST(mender->result).span.end : mender->next->span.begin;
  return (Span){offset, offset};
}

static void insert(Mender *mender, int kind) {
  take(mender, (Token){.kind = kind, .span = gap(mender)});
  mender->missing_braces -= kind == '}';
}

// The stack as it was when the result had `count` tokens.
static const Frame *stack_at(const Mender *mender, uint32_t count) {
  return count < mender->result.count ? mender->before.items[count] : mender->top;
}

static void rewind_to(Mender *mender, uint32_t count) {
  mender->top = stack_at(mender, count);
  mender->result.count = mender->before.count = count;
}

// Where the statement or declaration starts that was unfinished when the result had `count` tokens.
static uint32_t start_of_statement(Mender *mender, uint32_t count) {
  for (const Frame *frame = stack_at(mender, count);
       !feed(mender, stack_at(mender, count), TOKEN_LOST_STATEMENT); frame = frame->below)
    count = frame->first;
  return count;
}

// The kind of the token that was taken `distance` tokens ago.
static int kind_before(const Mender *mender, uint32_t distance) {
  uint32_t count = mender->result.count;
  return distance <= count ? mender->result.items[count - distance].kind : TOKEN_END;
}

// ---- Messages ----

static const void *line_key(const Parser *parser, uint32_t offset) {
  Source *source = parser->diagnostics->source;
  return source->text + source_line(source, source_position(source, offset).line).begin;
}

static bool is_same_line(const Mender *mender, uint32_t offset, uint32_t other) {
  return line_key(mender->parser, offset) == line_key(mender->parser, other);
}

bool is_guessed_line(const Parser *parser, uint32_t offset) {
  return parser->guessed_lines.count && map_get(&parser->guessed_lines, line_key(parser, offset));
}

static void mark_guess(Mender *mender) {
  map_put(&mender->parser->guessed_lines, line_key(mender->parser, mender->next->span.begin),
          mender);
}

static bool follows_from_another(const Mender *mender) {
  return mender->next->is_reported || is_guessed_line(mender->parser, mender->next->span.begin) ||
         (mender->result.count && VECTOR_LAST(mender->result).is_reported);
}

static const char *describe(const Mender *mender, const Token *token) {
  if (token->kind == TOKEN_END || token->kind == TOKEN_STRING)
    return grammar_tokens[token->kind].description;
  const char *text = span_text(mender->parser, token->span);
  bool is_macro = token->kind == TOKEN_NUMBER && (isalpha((unsigned char)*text) || *text == '_');
  return arena_format(mender->parser->arena, is_macro ? "the macro '%s'" : "'%s'", text);
}

static void note_opener(Mender *mender, Diagnostic *error, int opener, int closer) {
  int depth = 0;
  for (uint32_t i = mender->result.count; i-- > 0;) {
    const Token *token = &mender->result.items[i];
    depth += (token->kind == closer) - (token->kind == opener);
    if (depth >= 0) continue;
    if (!is_same_line(mender, token->span.begin, error->caret))
      diagnostic_note(mender->parser->diagnostics, error, token->span, "to match this '%c'",
                      opener);
    return;
  }
}

// The function starts at the third frame from the bottom, above those of the start and of `unit`.
static void note_missing_brace(Mender *mender, Diagnostic *error) {
  const Frame *frame = mender->top;
  while (frame->below->below->state) frame = frame->below;
  mender->steps_left -= mender->result.count - frame->first;
  note_open_block(mender->parser, error, mender->result.items + frame->first,
                  mender->result.items + mender->result.count);
}

static void report_missing(Mender *mender, int token) {
  static const struct {
    const char *text;
    DiagnosticKind kind;
    char opener;
  } marks[] = {{";", ERROR_MISSING_SEMICOLON, 0},
               {")", ERROR_MISSING_PARENTHESIS, '('},
               {"]", ERROR_MISSING_BRACKET, '['},
               {"}", ERROR_MISSING_BRACE, 0},
               {",", ERROR_SYNTAX, 0},
               {":", ERROR_SYNTAX, 0},
               {"(", ERROR_SYNTAX, 0},
               {"{", ERROR_SYNTAX, 0}};
  size_t i = 0;
  while (*marks[i].text != token) i++;
  Diagnostic *error = diagnose(mender->parser->diagnostics, marks[i].kind, gap(mender),
                               "expected '%c' before %s", token, describe(mender, mender->next));
  diagnostic_fix(error, gap(mender), marks[i].text);
  if (error && marks[i].opener) note_opener(mender, error, marks[i].opener, token);
  if (error && token == '}') note_missing_brace(mender, error);
}

// What could have come next, in a few words; null if that is too many things.
static const char *expectation(Mender *mender) {
  bool takes_value = accepts(mender, TOKEN_NUMBER), takes_type = accepts(mender, TOKEN_INT);
  if (accepts(mender, TOKEN_RETURN)) return "a statement";
  if (takes_value) return "an expression";
  if (accepts(mender, TOKEN_CASE)) return "'case' or 'default'";
  if (takes_type && accepts(mender, TOKEN_END)) return "a declaration or a function";
  if (takes_type) return "a type";
  if (accepts(mender, TOKEN_NAME)) return "a name";
  for (const char *mark = ")];}{(:"; *mark; mark++)
    if (accepts(mender, *mark)) return grammar_tokens[(int)*mark].description;
  return "something else";
}

static bool can_start_statement(int kind) {
  return kind == TOKEN_NAME || kind == '{' || (kind >= TOKEN_IF && kind <= TOKEN_PRINTF);
}

// A name, a `(`, and a `{` before any `;`.
static bool is_function_head(const Token *name) {
  if (name->kind != TOKEN_NAME || name[1].kind != '(') return false;
  const Token *token = name;
  while (token->kind != TOKEN_END && token->kind != ';' && token->kind != '{') token++;
  return token->kind == '{';
}

static void report_unexpected(Mender *mender) {
  Diagnostics *diagnostics = mender->parser->diagnostics;
  const Token *token = mender->next;
  Span span = token->kind == TOKEN_END ? gap(mender) : token->span;
  bool is_top_level = accepts(mender, TOKEN_END);
  if (token->kind == TOKEN_ELSE) {
    diagnose(diagnostics, ERROR_SYNTAX, span,
             "this 'else' has no 'if'; check the braces and any ';' before it");
  } else if ((token->kind == TOKEN_CASE || token->kind == TOKEN_DEFAULT) &&
             accepts(mender, TOKEN_RETURN)) {
    diagnose(diagnostics, ERROR_SYNTAX, span, "a label must stand directly inside a 'switch'");
  } else if (token->kind == '}' && is_top_level) {
    diagnose(diagnostics, ERROR_SYNTAX, span, "this '}' closes nothing");
  } else if (is_top_level && is_function_head(token)) {
    diagnose(diagnostics, ERROR_SYNTAX, span,
             "a function needs a result type, such as 'int' or 'void'");
  } else if (is_top_level && can_start_statement(token->kind)) {
    diagnose(diagnostics, ERROR_SYNTAX, span, "a statement must be inside a function");
  } else if (token->kind == '=' && accepts(mender, TOKEN_EQUAL)) {
    Diagnostic *error = diagnose(diagnostics, ERROR_NESTED_ASSIGNMENT, span,
                                 "an assignment is a whole statement, with a variable on its left");
    diagnostic_advise(diagnostics, error, "to compare, write '=='");
  } else if (is_type_token(token->kind) && accepts(mender, TOKEN_RETURN)) {
    diagnose(diagnostics, ERROR_SYNTAX, span, "a declaration here needs braces round it");
  } else {
    diagnose(diagnostics, ERROR_SYNTAX, span, "expected %s, but found %s", expectation(mender),
             describe(mender, token));
  }
}

// ---- Small edits ----

static int score(Mender *mender, const Edit *edit) {
  if (edit->dropped_count && mender->next->kind == TOKEN_END) return 0;
  const Frame *top = mender->top;
  for (int i = 0; i < edit->inserted_count; i++) top = feed(mender, top, edit->inserted[i]);
  return progress(mender, top, mender->next + edit->dropped_count);
}

// Closes open brackets and then the statement, until the next token fits. At most one of the three
// is acceptable at a time, except that `;` may go on for ever.
static Edit closing_edit(Mender *mender) {
  Edit edit = {};
  const Frame *top = mender->top;
  while (edit.inserted_count < LONGEST_EDIT && !feed(mender, top, mender->next->kind)) {
    const char *closer = ")];";
    while (*closer && !feed(mender, top, *closer)) closer++;
    if (!*closer || (*closer == ';' && feed(mender, top, TOKEN_RETURN))) break;
    top = feed(mender, top, *closer);
    edit.inserted[edit.inserted_count++] = (unsigned char)*closer;
  }
  return edit;
}

// At the end of a line a missing closer is by far the likeliest fault. In BUAA's tests it is the
// only kind of syntax error.
static bool is_closer_likely(const Mender *mender, const Token *before, const Token *after) {
  return !is_same_line(mender, before->span.end, after->span.begin) ||
         dialect_has(mender->parser->language.dialect, FEATURE_COURSE_FILES);
}

static bool is_plausible(Mender *mender, const Edit *edit) {
  if (edit->inserted[0] == TOKEN_EQUAL) return mender->next->kind == '=';
  // A block opened on a guess would most likely never be closed, and one closed would be so twice.
  if (edit->inserted[0] == '}') return mender->missing_braces > 0 || !accepts(mender, TOKEN_RETURN);
  if (edit->inserted[0] == '{') return !accepts(mender, TOKEN_RETURN);
  // Outside a function, a statement should not be made into a declaration.
  return !can_start_statement(mender->next->kind) || !accepts(mender, TOKEN_END) ||
         (edit->inserted[0] == TOKEN_LOST_TYPE && is_function_head(mender->next));
}

// `int a b;` lacks a comma sooner than a semicolon. An `else` inside its own `if`'s block could be
// dropped, but if the file is short of a `}`, it belongs there.
static bool wins_tie(const Edit *edit, const Edit *best) {
  if (edit->dropped_count) return false;
  if (edit->inserted[0] == '}') return best->dropped_count;
  return edit->inserted[0] == ',' && best->inserted_count;
}

// Returns an edit that does nothing if none is convincing.
static Edit choose_edit(Mender *mender, bool *is_sure) {
  // In order of preference.
  static const Edit edits[] = {
      {{','}, 1, 0},
      {{TOKEN_LOST_VALUE}, 1, 0},
      {{TOKEN_LOST_TYPE}, 1, 0},
      {{}, 0, 1},
      {{TOKEN_EQUAL}, 1, 1},
      {{';'}, 1, 1},
      {{')'}, 1, 1},
      {{']'}, 1, 1},
      {{','}, 1, 1},
      {{':'}, 1, 1},
      {{':'}, 1, 0},
      {{'('}, 1, 0},
      {{'}'}, 1, 0},
      {{'{'}, 1, 0},
  };
  Edit best = closing_edit(mender);
  int best_score = score(mender, &best);
  // A likely closer is taken even if another error follows soon.
  bool is_likely =
      mender->result.count && is_closer_likely(mender, &VECTOR_LAST(mender->result), mender->next);
  *is_sure = is_likely && best_score >= (best.inserted_count > 1 ? 2 : 1);
  if (*is_sure) return best;
  if (best_score < CONVINCING) {
    best = (Edit){};
    best_score = CONVINCING - 1;
  }
  for (const Edit *edit = edits; edit < edits + ARRAY_LENGTH(edits); edit++) {
    if (!is_plausible(mender, edit)) continue;
    int edit_score = score(mender, edit);
    if (edit_score + wins_tie(edit, &best) <= best_score) continue;
    best = *edit;
    best_score = edit_score;
  }
  return best;
}

static bool try_edit(Mender *mender) {
  bool is_sure;
  Edit edit = choose_edit(mender, &is_sure);
  if (!edit.inserted_count && !edit.dropped_count) return false;
  bool is_quiet = follows_from_another(mender);
  if (!is_quiet && (edit.dropped_count || edit.inserted[0] > '~')) {
    report_unexpected(mender);
    is_quiet = true;
  }
  for (int i = 0; i < edit.inserted_count; i++) {
    if (!is_quiet) report_missing(mender, edit.inserted[i]);
    insert(mender, edit.inserted[i]);
  }
  if (!is_sure) mark_guess(mender);
  const Token *name = is_type_token(mender->next->kind) ? mender->next + 1 : mender->next;
  if (edit.dropped_count && name->kind == TOKEN_NAME) doubt_name(mender->parser, name->name);
  mender->next += edit.dropped_count;
  return true;
}

// ---- Faults that show later than they happen ----

// Declarations that are not indented, just before a function, are meant to be global. Returns how
// many tokens they have. The function starts at `head`, which is at `count` in the result.
static uint32_t length_of_globals(Mender *mender, const Token *head, uint32_t count) {
  uint32_t first = count;
  while (first && mender->result.items[first - 1].kind == ';') {
    uint32_t start = start_of_statement(mender, first - 1), length = count - start;
    const Token *token = &mender->result.items[start];
    bool is_unmended =
        length <= head - mender->first && (head - length)->span.begin == token->span.begin;
    if (!is_unmended || !(is_type_token(token->kind) || token->kind == TOKEN_CONST) ||
        source_position(mender->parser->diagnostics->source, token->span.begin).column > 1)
      break;
    first = start;
  }
  return count - first;
}

// `int f(` inside a function: the function before it lacks its closing braces. So does one that
// runs into the end of the file.
static bool try_closing_function(Mender *mender) {
  const Token *resume = mender->next;
  uint32_t count = mender->result.count;
  if (kind_before(mender, 1) == TOKEN_NAME && is_type_token(kind_before(mender, 2)) &&
      resume - mender->first >= 2 && is_type_token(resume[-2].kind) &&
      is_function_head(resume - 1)) {
    uint32_t length = 2 + length_of_globals(mender, resume - 2, count - 2);
    resume -= length;
    count -= length;
  } else if (resume->kind != TOKEN_END) {
    return false;
  }
  const Frame *top = stack_at(mender, count);
  if (!feed(mender, top, TOKEN_RETURN) || !feed(mender, top, '}')) return false;
  rewind_to(mender, count);
  mender->next = resume;
  if (!follows_from_another(mender)) report_missing(mender, '}');
  insert(mender, TOKEN_LOST_STATEMENT);
  while (accepts(mender, '}')) insert(mender, '}');
  return true;
}

// An `=` where none can stand may show that its target began a new statement: `return`, and then
// `a[i] = 1;` on the next line.
static bool try_earlier_semicolon(Mender *mender) {
  if (mender->next->kind != '=') return false;
  // The target is a name, and then any subscripts.
  uint32_t length = 1;
  for (int depth = 0; length < DEEPEST_RETREAT; length++) {
    depth += (kind_before(mender, length) == ']') - (kind_before(mender, length) == '[');
    if (depth == 0 && kind_before(mender, length) != '[') break;
  }
  if (length >= mender->result.count || length > mender->next - mender->first) return false;
  uint32_t count = mender->result.count - length;
  const Token *target = &mender->result.items[count];
  const Frame *top = feed(mender, stack_at(mender, count), ';');
  for (uint32_t i = 0; i < length; i++) top = feed(mender, top, target[i].kind);
  if (target->span.begin != (mender->next - length)->span.begin ||
      !is_closer_likely(mender, target - 1, target) ||
      progress(mender, top, mender->next) < CONVINCING)
    return false;
  rewind_to(mender, count);
  mender->next -= length;
  report_missing(mender, ';');
  insert(mender, ';');
  return true;
}

// `Int x` or `string s`: a name where a type belongs.
static bool try_unknown_type(Mender *mender) {
  if (mender->next->kind != TOKEN_NAME) return false;
  uint32_t count = mender->result.count;
  const Token *type = mender->next;
  const Frame *top = mender->top;
  if (kind_before(mender, 1) == TOKEN_NAME && type[-1].kind == TOKEN_NAME &&
      is_same_line(mender, type[-1].span.end, type->span.begin)) {
    type--;
    top = mender->before.items[--count];
  }
  if (type[1].kind != TOKEN_NAME ||
      progress(mender, feed(mender, top, TOKEN_LOST_TYPE), type + 1) < CONVINCING)
    return false;
  if (!type->is_reported && !map_get(&mender->parser->doubtful_names, type->name))
    diagnose(mender->parser->diagnostics, ERROR_SYNTAX, type->span,
             "'%s' is not a type or a keyword", type->name->text);
  rewind_to(mender, count);
  take(mender, (Token){.kind = TOKEN_LOST_TYPE, .span = type->span});
  // It may be `retrun x;`, so x is not declared after all.
  if (type[2].kind == ';' && feed(mender, top, TOKEN_RETURN)) {
    rewind_to(mender, count);
    doubt_name(mender->parser, type[1].name);
    insert(mender, TOKEN_LOST_STATEMENT);
    type += 2;
  }
  mender->next = type + 1;
  return true;
}

// A statement at the start of a `switch` gets a label that is already reported.
static bool try_missing_label(Mender *mender) {
  if (!accepts(mender, TOKEN_CASE) || accepts(mender, TOKEN_RETURN) ||
      mender->next->kind == TOKEN_END)
    return false;
  report_unexpected(mender);
  insert(mender, TOKEN_CASE);
  insert(mender, TOKEN_LOST_VALUE);
  insert(mender, ':');
  return true;
}

// ---- Giving text up ----

// Puts `filler` in place of the result from `count` on and of the input up to `resume`.
static void give_up_text(Mender *mender, uint32_t count, int filler, const Token *resume) {
  for (uint32_t i = count; i < mender->result.count; i++)
    if (mender->result.items[i].kind == TOKEN_NAME)
      doubt_name(mender->parser, mender->result.items[i].name);
  for (; mender->next < resume; mender->next++)
    if (mender->next->kind == TOKEN_NAME) doubt_name(mender->parser, mender->next->name);
  rewind_to(mender, count);
  insert(mender, filler);
  // One `}` too many leaves all the statements after it outside their function.
  VECTOR_LAST(mender->result).is_reported = accepts(mender, TOKEN_END);
}

// Tries a LOST value in place of ever more of the statement, followed by `closer` unless that is 0.
static bool try_losing_value(Mender *mender, int closer, const Token *resume) {
  // Reaching the end of the statement is enough: the next may have a fault of its own.
  int needed = 1;
  while (needed < CONVINCING && resume[needed - 1].kind != ';' &&
         resume[needed - 1].kind != TOKEN_END)
    needed++;
  uint32_t count = mender->result.count;
  const Frame *frame = mender->top;
  for (int depth = 0; depth < DEEPEST_RETREAT && mender->steps_left > 0; depth++) {
    const Frame *start = stack_at(mender, count);
    if (feed(mender, start, TOKEN_LOST_STATEMENT)) return false;
    const Frame *top = feed(mender, start, TOKEN_LOST_VALUE);
    if (progress(mender, closer ? feed(mender, top, closer) : top, resume) >= needed) {
      give_up_text(mender, count, TOKEN_LOST_VALUE, resume);
      if (closer) insert(mender, closer);
      return true;
    }
    count = frame->first;
    frame = frame->below;
  }
  return false;
}

static const Token *after_braces(const Token *token) {
  for (int depth = 0; token->kind != TOKEN_END; token++) {
    depth += (token->kind == '{') - (token->kind == '}');
    if (depth == 0) return token + 1;
  }
  return token;
}

// Gives up the statement, which ends at `end` or, if that opens a block, with the block.
static void lose_statement(Mender *mender, const Token *end) {
  uint32_t start = start_of_statement(mender, mender->result.count);
  int open_lists = 0;
  for (uint32_t i = start; i < mender->result.count; i++)
    open_lists += (mender->result.items[i].kind == '{') - (mender->result.items[i].kind == '}');
  for (; open_lists > 0 && end->kind != ';' && end->kind != TOKEN_END; end++)
    open_lists += (end->kind == '{') - (end->kind == '}');
  if (end->kind == '{') end = after_braces(end);
  if (end->kind == ';') end++;
  // Something must go, or the same token would be refused for ever.
  if (end == mender->next && start == mender->result.count && end->kind != TOKEN_END) end++;
  give_up_text(mender, start, TOKEN_LOST_STATEMENT, end);
}

static void skip_fault(Mender *mender) {
  if (!follows_from_another(mender)) report_unexpected(mender);
  mark_guess(mender);
  const Token *token = mender->next;
  for (int depth = 0;; token++) {
    int kind = token->kind;
    bool ends_statement = kind == ';' || kind == '{' || kind == '}' || kind == TOKEN_END;
    bool ends_value = depth <= 0 && (kind == ')' || kind == ']');
    if ((ends_value || ends_statement) && try_losing_value(mender, 0, token)) return;
    if (kind == '{' && try_losing_value(mender, ')', token)) return;
    if (ends_statement) break;
    depth += (kind == '(' || kind == '[') - (kind == ')' || kind == ']');
  }
  lose_statement(mender, token);
}

TokenList repair_syntax(Parser *parser, TokenList tokens) {
  Mender mender = {.parser = parser, .first = tokens.items, .next = tokens.items};
  static const Frame bottom = {.below = &bottom};
  mender.top = &bottom;
  mender.steps_left = (int64_t)tokens.count * STEPS_PER_TOKEN + SPARE_STEPS;
  VECTOR_EACH (Token, token, tokens)
    mender.missing_braces += (token->kind == '{') - (token->kind == '}');
  for (uint32_t repairs = 0; !is_hopeless(parser);) {
    if (take(&mender, *mender.next)) {
      if (mender.next++->kind == TOKEN_END) break;
      continue;
    }
    repairs++;
    if (repairs > 2 * MOST_SYNTAX_ERRORS || (repairs > 1 && mender.steps_left < 0))
      give_up(parser);
    else if (!try_closing_function(&mender) && !try_earlier_semicolon(&mender) &&
             !try_missing_label(&mender) && !try_unknown_type(&mender) && !try_edit(&mender))
      skip_fault(&mender);
  }
  arena_free(&mender.frames);
  return mender.result;
}
