// The passes that need no tree: over comments, lines, literals and names, and over the input.
#include "grade/reducer/edits.h"

#include <ctype.h>
#include <math.h>

void drop_remarks(Editor *editor) {
  Lexemes lexemes = split_code_and_remarks(editor->study->arena, editor->study->sample.source);
  for (const Lexeme *lexeme = lexemes.items; lexeme->kind != LEXEME_END; lexeme++)
    if (lexeme->kind == LEXEME_REMARK) propose(editor, lexeme->span, " ");
}

// For what the tree does not show, such as the prototypes of a preprocessed header.
void drop_lines(Editor *editor) {
  const char *source = editor->study->sample.source;
  for (uint32_t begin = 0, end = 0; source[begin]; begin = end) {
    end += strcspn(source + begin, "\n");
    end += source[end] == '\n';
    propose(editor, (Span){begin, end}, "");
  }
}

// For a failure that goes away when the whole text is laid out: only the gaps that matter stay odd.
void tidy_gaps(Editor *editor) {
  Arena *arena = editor->study->arena;
  const char *source = editor->study->sample.source, *tidy = lay_out(arena, source);
  Lexemes lexemes = split_code_and_remarks(arena, source);
  const Lexeme *model = split_code_and_remarks(arena, tidy).items;
  for (uint32_t i = 0; i <= lexemes.count; i++) {
    const Lexeme *lexeme = &lexemes.items[i];
    Span gap = {lexeme[-1].span.end, lexeme->span.begin};
    uint32_t start = (model + i - 1)->span.end;
    const char *wanted = arena_copy_text(arena, tidy + start, model[i].span.begin - start);
    if (strcmp(wanted, text_in(editor->study, gap)) != 0) propose(editor, gap, wanted);
  }
}

// ---- Literals.

static void shrink_number(Editor *editor, Span span, const char *text, bool is_source) {
  static const char *const FLOATS[] = {"0.0", "1.0", "0.5", "0.1", "1.5"};
  Arena *arena = editor->study->arena;
  char *end = nullptr;
  long long value = strtoll(text, &end, is_source ? 0 : 10);
  if (*end) {
    for (size_t i = 0; i < ARRAY_LENGTH(FLOATS); i++) propose(editor, span, FLOATS[i]);
    propose(editor, span, arena_format(arena, "%.1f", strtod(text, nullptr)));
    return;
  }
  long long sign = value < 0 ? -1 : 1, root = sign * (long long)sqrt(fabs((double)value));
  const long long smaller[] = {0,    1,         sign,         2 * sign, 3 * sign,
                               root, value / 2, value - sign, value};
  for (size_t i = 0; i < ARRAY_LENGTH(smaller); i++)
    // In the input, a run of steps by one could be endless: there, each digit has a weight.
    if (is_source || smaller[i] != value - sign)
      propose(editor, span, arena_format(arena, "%lld", smaller[i]));
}

// By halves, quarters and so on.
static void shrink_inside(Editor *editor, Span inside) {
  for (uint32_t size = inside.end - inside.begin; size; size /= 2)
    for (uint32_t begin = inside.begin; begin + size <= inside.end; begin += size)
      propose(editor, (Span){begin, begin + size}, "");
}

void shrink_literals(Editor *editor) {
  for (const Lexeme *lexeme = editor->study->lexemes.items; lexeme->kind != LEXEME_END; lexeme++) {
    if (lexeme->kind == LEXEME_NUMBER) shrink_number(editor, lexeme->span, lexeme->text, true);
    if (lexeme->text[0] == '"')
      shrink_inside(editor, (Span){lexeme->span.begin + 1, lexeme->span.end - 1});
  }
}

// ---- Names.

static const char *next_name(Arena *arena, const char *letters, uint32_t *count) {
  uint32_t number = (*count)++, letter_count = strlen(letters);
  return number < letter_count ? arena_copy_text(arena, letters + number, 1)
                               : arena_format(arena, "%c%u", letters[0], number);
}

// Two that were spelt alike still are, so whatever hid another still does.
void shorten_names(Editor *editor) {
  const Study *study = editor->study;
  Map new_names = {.arena = study->arena};
  uint32_t function_count = 0, variable_count = 0;
  start_edit(editor);
  VECTOR_EACH (Node *, each, study->nodes) {
    const Node *node = *each;
    const Symbol *symbol = node->stmt->kind == STMT_DECLARE ? node->stmt->symbol : nullptr;
    if (!symbol || symbol == study->program->main) continue;
    const char *name = map_get(&new_names, symbol->name);
    if (!name)
      name = node == node->function ? next_name(study->arena, "fgh", &function_count)
                                    : next_name(study->arena, "abcdemnpqrstuvw", &variable_count);
    map_put(&new_names, symbol->name, name);
    rename_declared(editor, node, name);
    rewrite_uses(editor, node, name);
  }
}

// ---- The input.

// It keeps its last line end, which some libraries wait for.
void drop_unread_input(Editor *editor) {
  const char *input = editor->study->sample.input;
  uint32_t used = editor->study->input_used;
  propose(editor, (Span){used, strlen(input)}, used && input[used - 1] != '\n' ? "\n" : "");
}

bool next_word(const char *input, Span *word) {
  word->begin = word->end + strspn(input + word->end, " \t\r\n");
  word->end = word->begin + strcspn(input + word->begin, " \t\r\n");
  return word->end > word->begin;
}

// Each with the blanks before it or, for the first, after it.
void drop_input_words(Editor *editor) {
  const char *input = editor->study->sample.input;
  uint32_t done = 0;
  for (Span word = {}; next_word(input, &word); done = word.end) {
    if (!done) word.end += strspn(input + word.end, " \t\r\n");
    propose(editor, (Span){done, word.end}, "");
  }
}

void shrink_input_numbers(Editor *editor) {
  const char *input = editor->study->sample.input;
  for (Span word = {}; next_word(input, &word);) {
    const char *text =
        arena_copy_text(editor->study->arena, input + word.begin, word.end - word.begin);
    if (isdigit((unsigned char)text[*text == '-']))
      shrink_number(editor, word, text, false);
    else
      shrink_inside(editor, word);
  }
}
