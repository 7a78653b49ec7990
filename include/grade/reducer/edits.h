// Inside the reducer: edits, and the passes that propose them.
#ifndef SYSYC_GRADE_REDUCER_EDITS_H
#define SYSYC_GRADE_REDUCER_EDITS_H

#include "grade/reducer/reduce.h"
#include "grade/sample/study.h"

typedef struct {
  Span span;
  const char *text;
} Change;

// Changes that make sense only together, and do not overlap.
typedef VECTOR(Change) Edit;

typedef struct {
  const Study *study;
  Outlet outlet;
  VECTOR(Edit) edits;
} Editor;

// ---- edits.c

void start_edit(Editor *editor);

// These add to the latest edit. The second cuts away what lies round `kept`.
void change(Editor *editor, Span span, const char *text);
void keep_only(Editor *editor, Span whole, Span kept);
void rename_declared(Editor *editor, const Node *declaration, const char *name);
void rewrite_uses(Editor *editor, const Node *declaration, const char *text);

// An edit of one change.
void propose(Editor *editor, Span span, const char *text);

// The stretch of the text, with the edits made. One that overlaps an earlier one is left out.
const char *edited(Arena *arena, const char *text, Span stretch, const Edit *edits, uint32_t count);

// ---- The passes. Each proposes its edits, the most promising first.

typedef void Pass(Editor *editor);

// statements.c
Pass drop_unreached, drop_statements, unwrap_statements, complete_returns, show_values_sooner,
    trace_functions;

// declarations.c
Pass drop_unused, drop_list_items, expand_calls, simplify_variables, join_declarations;

// expressions.c
Pass replace_reads, replace_invariants, simplify_expressions;

// text.c
Pass drop_remarks, drop_lines, tidy_gaps, shrink_literals, shorten_names;
Pass drop_unread_input, drop_input_words, shrink_input_numbers; // these edit the input

// Moves on from one word of the input, at first an empty span, to the next if there is one.
bool next_word(const char *input, Span *word);

#endif
