// Collecting edits, and making them.
#include "grade/reducer/edits.h"

#include "support/buffer.h"

#include <ctype.h>

void start_edit(Editor *editor) {
  VECTOR_PUSH(editor->study->arena, editor->edits, (Edit){});
}

void change(Editor *editor, Span span, const char *text) {
  VECTOR_PUSH(editor->study->arena, VECTOR_LAST(editor->edits), (Change){span, text});
}

void keep_only(Editor *editor, Span whole, Span kept) {
  change(editor, (Span){whole.begin, kept.begin}, "");
  change(editor, (Span){kept.end, whole.end}, "");
}

void propose(Editor *editor, Span span, const char *text) {
  start_edit(editor);
  change(editor, span, text);
}

static Span span_of_name(const Symbol *symbol, uint32_t offset) {
  return (Span){offset, offset + symbol->name->length};
}

void rename_declared(Editor *editor, const Node *declaration, const char *name) {
  const Symbol *symbol = declaration->stmt->symbol;
  change(editor, span_of_name(symbol, symbol->offset), name);
}

void rewrite_uses(Editor *editor, const Node *declaration, const char *text) {
  VECTOR_EACH (const Term *, use, declaration->uses)
    change(editor, span_of_name(declaration->stmt->symbol, (*use)->expr->offset), text);
}

static int compare_changes(const void *left, const void *right) {
  Span a = ((const Change *)left)->span, b = ((const Change *)right)->span;
  if (a.begin != b.begin) return a.begin < b.begin ? -1 : 1;
  return (a.end > b.end) - (a.end < b.end);
}

static bool is_free(const char *is_taken, Edit edit) {
  VECTOR_EACH (const Change, each, edit)
    if (memchr(is_taken + each->span.begin, true, each->span.end - each->span.begin)) return false;
  return true;
}

// Two words that an edit has brought together get a space between them.
static void append(Buffer *out, const char *text, size_t length) {
  if (length && out->length && isalnum((unsigned char)out->bytes[out->length - 1]) &&
      isalnum((unsigned char)*text))
    buffer_char(out, ' ');
  buffer_bytes(out, text, length);
}

const char *edited(Arena *arena, const char *text, Span stretch, const Edit *edits,
                   uint32_t count) {
  char *is_taken = arena_allocate(arena, strlen(text) + 1);
  Edit all = {};
  for (uint32_t i = 0; i < count; i++) {
    if (!is_free(is_taken, edits[i])) continue;
    VECTOR_EACH (const Change, each, edits[i]) {
      memset(is_taken + each->span.begin, true, each->span.end - each->span.begin);
      VECTOR_PUSH(arena, all, *each);
    }
  }
  if (all.count) qsort(all.items, all.count, sizeof *all.items, compare_changes);
  Buffer out = {};
  uint32_t done = stretch.begin;
  VECTOR_EACH (const Change, each, all) {
    if (each->span.begin < done || each->span.end > stretch.end) continue;
    append(&out, text + done, each->span.begin - done);
    append(&out, each->text, strlen(each->text));
    done = each->span.end;
  }
  append(&out, text + done, stretch.end - done);
  const char *result = arena_copy_text(arena, buffer_text(&out), out.length);
  buffer_free(&out);
  return result;
}
