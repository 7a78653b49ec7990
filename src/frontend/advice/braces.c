// Finds the block that lacks its `}`. Counting braces would blame the outermost, since each later
// `}` is taken for the block inside its own. The indentation tells better: the block to blame is
// the first whose lines go back to its head's indentation, and whose `}` does not line up with that
// head.
#include "frontend/advice.h"
#include "parser.h"

enum { TAB_WIDTH = 4 };

typedef struct {
  const Token *opener;
  uint32_t indent;       // of the line on which its statement starts
  const Token *outsider; // the first in it that starts a line and is indented no further
} OpenBlock;

static uint32_t indent_of(const Source *source, const Token *token) {
  Span blanks = source_blanks_before(source, token->span.begin);
  uint32_t width = 0;
  for (uint32_t i = blanks.begin; i < blanks.end; i++)
    width += source->text[i] == '\t' ? TAB_WIDTH - width % TAB_WIDTH : 1;
  return width;
}

// Without a clue, the innermost that is still open.
static OpenBlock find_open_block(Parser *parser, const Token *first, const Token *end) {
  const Source *source = parser->diagnostics->source;
  VECTOR(OpenBlock) blocks = {};
  uint32_t indent = 0, parentheses = 0;
  for (const Token *token = first; token < end; token++) {
    bool starts_line = !parentheses && token->span.begin < token->span.end &&
                       source_starts_line(source, token->span.begin);
    if (starts_line) indent = indent_of(source, token);
    OpenBlock *block = blocks.count ? &VECTOR_LAST(blocks) : nullptr;
    bool is_label = token->kind == TOKEN_CASE || token->kind == TOKEN_DEFAULT;
    if (block && starts_line && !is_label && !block->outsider && indent <= block->indent)
      block->outsider = token;
    parentheses += (token->kind == '(') - (token->kind == ')' && parentheses);
    if (token->kind == '{') {
      VECTOR_PUSH(parser->arena, blocks, (OpenBlock){token, indent, nullptr});
    } else if (token->kind == '}' && block) {
      if (starts_line && indent < block->indent) return *block;
      blocks.count--;
    }
  }
  return blocks.count ? VECTOR_LAST(blocks) : (OpenBlock){};
}

void note_open_block(Parser *parser, Diagnostic *error, const Token *first, const Token *end) {
  OpenBlock block = find_open_block(parser, first, end);
  if (!block.opener) return;
  Diagnostics *diagnostics = parser->diagnostics;
  diagnostic_note(diagnostics, error, block.opener->span, "to match this '{'");
  if (!block.outsider || (block.outsider == block.opener + 1 && !block.indent))
    return; // nothing is indented
  diagnostic_note(diagnostics, error, block.outsider->span,
                  "by the indentation, the '}' belongs before this line");
  uint32_t place = block.outsider[-1].span.end;
  diagnostic_fix(error, (Span){place, place}, "}");
}
