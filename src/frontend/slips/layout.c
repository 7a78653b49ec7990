// Text that looks as if a statement belonged to an `if`, an `else` or a loop, when it does not.
//
// Indentations are compared byte for byte, so that the width of a tab never matters.
#include "frontend/slips.h"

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

// Whether the offset starts a line that is indented further than the head's.
static bool is_under(Source *source, uint32_t offset, const Stmt *head) {
  if (!source_starts_line(source, offset)) return false;
  Span own = source_blanks_before(source, offset);
  Span outer = source_starts_line(source, head->offset) ? source_blanks_before(source, head->offset)
                                                        : source_indentation(source, head->offset);
  return length_of(outer) < length_of(own) && starts_alike(source, outer, own);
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
  bool seems_followed = following && (following->kind == STMT_BLOCK ||
                                      is_under(source, start_of(checker, following), head));
  if (may_be_meant && !seems_followed) return false;
  Span semicolon = {body->offset, body->offset + 1};
  Diagnostic *warning =
      diagnose(checker->diagnostics, WARN_EMPTY_BODY, semicolon,
               "this ';' is the whole body of the '%s'; remove it, or write '{}' if that is meant",
               keyword_of(head, body));
  diagnostic_fix(warning, semicolon, "");
  return warning != nullptr;
}

static bool lines_up(const Checker *checker, const Stmt *head, const Stmt *body, uint32_t next) {
  Source *source = checker->diagnostics->source;
  uint32_t start = start_of(checker, body);
  return is_same_indent(source, source_blanks_before(source, start),
                        source_blanks_before(source, next)) &&
         source_starts_line(source, next) && is_under(source, start, head);
}

// `if (x) a = 1; b = 2;` as a line of its own.
static bool shares_line(const Checker *checker, const Stmt *head, const Stmt *body,
                        const Stmt *following, uint32_t next) {
  Source *source = checker->diagnostics->source;
  bool are_simple = (body->kind == STMT_ASSIGN || body->kind == STMT_EXPRESSION) &&
                    (following->kind == STMT_ASSIGN || following->kind == STMT_EXPRESSION);
  return are_simple && source_blanks_before(source, next).begin == body->value->span.end + 1 &&
         ((body != head->otherwise && source_starts_line(source, head->offset)) ||
          source_starts_line(source, start_of(checker, body)));
}

bool look_at_layout(Slips *slips, const Stmt *head, const Stmt *body, const Stmt *following) {
  if (body->kind == STMT_EMPTY) return look_at_empty_body(slips, head, body, following);
  // What stands after a jump was surely not meant to run with it.
  bool is_jump =
      body->kind == STMT_RETURN || body->kind == STMT_BREAK || body->kind == STMT_CONTINUE;
  if (!following || following->kind == STMT_EMPTY || is_jump) return false;
  Checker *checker = slips->checker;
  uint32_t next = start_of(checker, following);
  if (!lines_up(checker, head, body, next) && !shares_line(checker, head, body, following, next))
    return false;
  const char *keyword = keyword_of(head, body);
  Diagnostic *warning =
      diagnose(checker->diagnostics, WARN_MISLEADING_INDENTATION, (Span){next, next},
               "this statement is laid out as part of the '%s', but is not in it", keyword);
  uint32_t start = start_of(checker, body);
  diagnostic_note(checker->diagnostics, warning, (Span){start, start},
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
  if (inner->kind != STMT_IF || !inner->otherwise || !is_under(source, inner->offset, outer))
    return;
  Span keyword = else_before(source, start_of(checker, inner->otherwise));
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
