// Text that looks as if a statement belonged to an `if`, an `else` or a loop, when it does not.
//
// Indentations are compared byte for byte, so that the width of a tab never matters.
#include "frontend/slips.h"

#include <ctype.h>

// A declaration knows only where its name is, so the words before that are stepped over.
static uint32_t start_of(const Source *source, const Stmt *stmt) {
  if (stmt->kind == STMT_ASSIGN) return stmt->target->span.begin;
  if (stmt->kind != STMT_DECLARE) return stmt->offset;
  const char *text = source->text;
  uint32_t start = stmt->offset;
  for (uint32_t i = start; i && (islower((unsigned char)text[i - 1]) || text[i - 1] == ' '); i--)
    if (text[i - 1] != ' ') start = i - 1;
  return start;
}

static Placement placement_of(const Source *source, const Stmt *stmt) {
  Span blanks = source_blanks_before(source, start_of(source, stmt));
  return (Placement){stmt, blanks, source_starts_line(source, blanks.begin)};
}

static Placement placement_of_following(Slips *slips, const Stmt *following) {
  if (slips->following.stmt != following)
    slips->following = placement_of(slips->checker->diagnostics->source, following);
  return slips->following;
}

static uint32_t length_of(Span span) {
  return span.end - span.begin;
}

static bool starts_alike(const Source *source, Span shorter, Span longer) {
  return length_of(shorter) <= length_of(longer) &&
         !memcmp(source->text + shorter.begin, source->text + longer.begin, length_of(shorter));
}

static bool is_same_indent(const Source *source, Span left, Span right) {
  return length_of(left) == length_of(right) && starts_alike(source, left, right);
}

// Whether a statement starts a line that is indented further than the head's.
static bool is_under(Source *source, Placement place, const Stmt *head) {
  if (!place.starts_line) return false;
  Placement own = placement_of(source, head);
  Span outer = own.starts_line ? own.blanks : source_indentation(source, head->offset);
  return length_of(outer) < length_of(place.blanks) && starts_alike(source, outer, place.blanks);
}

static const char *keyword_of(const Stmt *head, const Stmt *body) {
  if (head->kind == STMT_IF) return body == head->then ? "if" : "else";
  return head->kind == STMT_FOR ? "for" : "while";
}

// A `;` on a line of its own is meant. So is the one of `while (getch() != 10);`, where the head
// does the work, unless what follows looks like a body.
static bool look_at_empty_body(Slips *slips, const Stmt *head, const Stmt *body,
                               const Stmt *following) {
  Checker *checker = slips->checker;
  Source *source = checker->diagnostics->source;
  if (source_starts_line(source, body->offset) ||
      (head->kind == STMT_IF && body == head->then && head->otherwise))
    return false;
  bool may_be_meant =
      body == head->otherwise ||
      (head->kind != STMT_IF &&
       (head->step || !is_empty_set(footprint_of_expr(slips, head->condition).writes)));
  bool seems_followed =
      following && (following->kind == STMT_BLOCK ||
                    is_under(source, placement_of_following(slips, following), head));
  if (may_be_meant && !seems_followed) return false;
  Span semicolon = {body->offset, body->offset + 1};
  Diagnostic *warning =
      diagnose(checker->diagnostics, WARN_EMPTY_BODY, semicolon,
               "this ';' is the whole body of the '%s'; remove it, or write '{}' if that is meant",
               keyword_of(head, body));
  diagnostic_fix(warning, semicolon, "");
  return warning != nullptr;
}

static bool is_simple(const Stmt *stmt) {
  return stmt->kind == STMT_ASSIGN || stmt->kind == STMT_EXPRESSION;
}

// The second statement starts a line just below the first, which may share its head's line.
static bool lines_up(Source *source, const Stmt *head, Placement body, Placement next) {
  if (body.starts_line)
    return next.starts_line && is_same_indent(source, body.blanks, next.blanks) &&
           is_under(source, body, head);
  return is_simple(body.stmt) && is_under(source, next, head) &&
         source_position(source, body.blanks.end).column == length_of(next.blanks) + 1;
}

// `if (x) a = 1; b = 2;` as a line of its own.
static bool shares_line(const Source *source, const Stmt *head, Placement body, Placement next) {
  return is_simple(body.stmt) && is_simple(next.stmt) &&
         next.blanks.begin == body.stmt->value->span.end + 1 &&
         (body.starts_line ||
          (body.stmt != head->otherwise && source_starts_line(source, head->offset)));
}

bool look_at_layout(Slips *slips, const Stmt *head, const Stmt *body, const Stmt *following) {
  if (body->kind == STMT_EMPTY) return look_at_empty_body(slips, head, body, following);
  // What stands after a jump was surely not meant to run with it.
  bool is_jump =
      body->kind == STMT_RETURN || body->kind == STMT_BREAK || body->kind == STMT_CONTINUE;
  if (!following || following->kind == STMT_EMPTY || is_jump) return false;
  Diagnostics *diagnostics = slips->checker->diagnostics;
  Source *source = diagnostics->source;
  Placement own = slips->following.stmt == head ? slips->following : placement_of(source, head);
  Placement next = placement_of_following(slips, following);
  // Nearly every statement stops here: the next is indented no further.
  if (own.starts_line && next.starts_line && length_of(next.blanks) <= length_of(own.blanks))
    return false;
  Placement first = placement_of(source, body);
  if (!lines_up(source, head, first, next) && !shares_line(source, head, first, next)) return false;
  Diagnostic *warning = diagnose(
      diagnostics, WARN_MISLEADING_INDENTATION, (Span){next.blanks.end, next.blanks.end},
      "this statement is laid out as part of the '%s', but is not in it", keyword_of(head, body));
  diagnostic_note(diagnostics, warning, (Span){first.blanks.end, first.blanks.end},
                  "only this one is; put '{' and '}' round both, or give the second a line and an "
                  "indentation of its own");
  return false;
}

// The `else` before a statement, or an empty span if a comment is in the way.
static Span else_before(const Source *source, uint32_t offset) {
  while (offset && strchr(" \t\r\n", source->text[offset - 1])) offset--;
  uint32_t length = strlen("else");
  bool is_there = offset >= length && !memcmp(source->text + offset - length, "else", length);
  return is_there ? (Span){offset - length, offset} : (Span){0, 0};
}

void look_for_dangling_else(Slips *slips, const Stmt *outer) {
  Checker *checker = slips->checker;
  Source *source = checker->diagnostics->source;
  const Stmt *inner = outer->then;
  while (inner->kind == STMT_WHILE || inner->kind == STMT_FOR) inner = inner->body;
  if (inner->kind != STMT_IF || !inner->otherwise ||
      !is_under(source, placement_of(source, inner), outer))
    return;
  Span keyword = else_before(source, start_of(source, inner->otherwise));
  if (!keyword.end || !source_starts_line(source, keyword.begin) ||
      !is_same_indent(source, source_blanks_before(source, keyword.begin),
                      source_indentation(source, outer->offset)))
    return;
  Diagnostic *warning =
      diagnose(checker->diagnostics, WARN_MISLEADING_INDENTATION, keyword,
               "this 'else' lines up with the outer 'if', but belongs to the inner one");
  diagnostic_note(checker->diagnostics, warning, keyword_span(inner, "if"),
                  "put '{' and '}' round this 'if'");
}
