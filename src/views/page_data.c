// What the page shows, as JSON that page/data.d.ts describes. Most passes change few functions, so
// a stage is a list of parts that stages share.
#include "views/page_data.h"

#include "support/escape.h"
#include "views/dot.h"
#include "views/listing.h"
#include "views/source.h"

enum {
  // Once the parts take this much, only the last stage is added: a browser has to load them all.
  PAGE_SIZE_BUDGET = 8 << 20,
  // The tokens and the tree take some twenty times the room of their source.
  LARGEST_SOURCE_WITH_TREE = 128 << 10,
  MOST_BLOCKS_IN_GRAPH = 2000,
  NO_GRAPH = -1,
};

static void write_string(Buffer *out, const char *text) {
  write_json_string(out, text, strlen(text));
}

static void separate(Buffer *out, uint32_t position) {
  if (position) buffer_char(out, ',');
}

// Empties the buffer into the pool, and returns its position there.
static uint32_t add_to_pool(Arena *arena, TextPool *pool, Buffer *text) {
  pool->interner.arena = arena;
  const Name *kept = intern(&pool->interner, buffer_text(text), (uint32_t)text->length);
  if (kept->id == pool->texts.count) VECTOR_PUSH(arena, pool->texts, kept);
  buffer_free(text);
  return kept->id;
}

// ---- Taking a snapshot.

static int add_graph(Page *page, const ListedFunction *function) {
  if (function->blocks.count > MOST_BLOCKS_IN_GRAPH) return NO_GRAPH;
  Buffer text = {};
  write_dot_outline(page->arena, function, &text);
  uint32_t position = add_to_pool(page->arena, &page->outlines, &text);
  if (position == page->graphs.count)
    VECTOR_PUSH(page->arena, page->graphs,
                (PageGraph){.outline = page->outlines.texts.items[position]->text,
                            .block_count = function->blocks.count,
                            .first_snapshot = page->snapshot_count});
  page->graphs.items[position].last_snapshot = page->snapshot_count;
  return (int)position;
}

static void write_function_fields(Page *page, const ListedFunction *function, uint32_t first_line,
                                  Buffer *out) {
  buffer_string(out, ",\"name\":");
  write_string(out, function->name);
  buffer_format(out, ",\"graph\":%d,\"blocks\":[", add_graph(page, function));
  for (uint32_t i = 0; i < function->blocks.count; i++) {
    separate(out, i);
    buffer_integer(out, function->blocks.items[i].first_line - first_line);
  }
  buffer_char(out, ']');
}

// Adds the lines from `first` up to `end` to the stage. `function` may be null.
static void add_part(Page *page, PageStage *stage, const Listing *listing, uint32_t first,
                     uint32_t end, const ListedFunction *function) {
  if (first == end) return;
  Buffer part = {};
  const Line *last = &listing->lines[end - 1];
  buffer_string(&part, "{\"text\":");
  const char *text = listing->lines[first].text;
  write_json_string(&part, text, (size_t)(last->text - text) + last->length);
  buffer_string(&part, ",\"origins\":[");
  for (uint32_t line = first; line < end; line++) {
    uint32_t offset = listing->facts.line_offsets.items[line];
    separate(&part, line - first);
    buffer_integer(
        &part, offset == NO_SOURCE_OFFSET ? 0 : source_position(page->llvm.source, offset).line);
  }
  buffer_char(&part, ']');
  if (function) write_function_fields(page, function, first, &part);
  buffer_char(&part, '}');

  size_t size = part.length;
  uint32_t known = page->parts.texts.count;
  uint32_t position = add_to_pool(page->arena, &page->parts, &part);
  if (position == known) page->size += size;
  VECTOR_PUSH(page->arena, stage->parts, position);
}

static bool line_starts_with(const Line *line, const char *start) {
  return strncmp(line->text, start, strlen(start)) == 0;
}

static void take_snapshot(Page *page, PageStage *stage, const Module *module) {
  Arena scratch = {};
  Listing listing = list_module(&scratch, module, page->llvm);
  uint32_t done = 0, line_count = listing.facts.line_offsets.count;
  VECTOR_EACH (const ListedFunction, function, listing.facts.functions) {
    uint32_t first = function->blocks.items[0].first_line, end = first;
    while (first > done && !line_starts_with(&listing.lines[first], "define")) first--;
    while (end < line_count && !line_starts_with(&listing.lines[end - 1], "}")) end++;
    add_part(page, stage, &listing, done, first, nullptr);
    add_part(page, stage, &listing, first, end, function);
    done = end;
  }
  page->snapshot_count++;
  buffer_free(&listing.text);
  arena_free(&scratch);
}

void page_add_front_end(Page *page, Language language, const Program *program) {
  Source *source = page->llvm.source;
  if (source->length > LARGEST_SOURCE_WITH_TREE) return;
  Buffer text = {};
  Diagnostics already_shown = {.arena = page->arena, .source = source};
  write_tokens(page->arena, language, &already_shown, &text);
  page->tokens = arena_copy_text(page->arena, buffer_text(&text), text.length);
  text.length = 0;
  write_tree(program, &text);
  page->tree = arena_copy_text(page->arena, buffer_text(&text), text.length);
  buffer_free(&text);
}

void page_add_stage(Page *page, const char *name, const Module *module, bool changed) {
  VECTOR_PUSH(page->arena, page->stages, (PageStage){.name = name, .changed = changed});
  if (changed && page->size < PAGE_SIZE_BUDGET)
    take_snapshot(page, &VECTOR_LAST(page->stages), module);
}

// ---- Writing the data.

static const char *summary_of(const char *stage) {
  for (uint32_t i = 0; pass_description(i); i++)
    if (strcmp(pass_description(i)->name, stage) == 0) return pass_description(i)->summary;
  return "the source turned into IR, before any pass";
}

static void write_stages(const Page *page, Buffer *out) {
  for (uint32_t i = 0; i < page->stages.count; i++) {
    const PageStage *stage = &page->stages.items[i];
    separate(out, i);
    buffer_string(out, "\n{\"name\":");
    write_string(out, stage->name);
    buffer_string(out, ",\"summary\":");
    write_string(out, summary_of(stage->name));
    buffer_format(out, ",\"changed\":%s,\"parts\":[", stage->changed ? "true" : "false");
    for (uint32_t j = 0; j < stage->parts.count; j++) {
      separate(out, j);
      buffer_integer(out, stage->parts.items[j]);
    }
    buffer_string(out, "]}");
  }
}

static void write_source_lines(Source *source, Buffer *out) {
  for (uint32_t i = 0; i < source_line_count(source); i++) {
    Span line = source_line(source, i + 1);
    separate(out, i);
    write_json_string(out, source->text + line.begin, line.end - line.begin);
  }
}

static void write_remarks(Source *source, const Remark *remarks, uint32_t count, Buffer *out) {
  for (uint32_t i = 0; i < count; i++) {
    separate(out, i);
    buffer_format(out, "\n{\"line\":%u,\"done\":%s,\"pass\":",
                  source_position(source, remarks[i].origin.offset).line,
                  remarks[i].is_done ? "true" : "false");
    write_string(out, remarks[i].pass);
    buffer_string(out, ",\"text\":");
    write_string(out, remarks[i].text);
    buffer_char(out, '}');
  }
}

static bool is_utf8(const Source *source) {
  for (size_t at = 0, size = 0; at < source->length; at += size) {
    uint32_t character;
    size = decode_utf8(source->text + at, source->length - at, &character);
    if (character == REPLACEMENT_CHARACTER && size == 1) return false;
  }
  return true;
}

static void write_text_field(Buffer *out, const char *name, const char *text) {
  if (!text) return;
  buffer_format(out, "\"%s\":", name);
  write_string(out, text);
  buffer_string(out, ",\n");
}

// However full the page is, it ends with the program as the last pass left it.
static void keep_final_stage(Page *page, const Module *module) {
  PageStage *last = &VECTOR_LAST(page->stages);
  while (!last->changed) last--;
  if (!last->parts.count) take_snapshot(page, last, module);
}

void write_page_data(Page *page, const Module *module, const Remark *remarks, uint32_t remark_count,
                     GraphWriter *write_graphs, Buffer *out) {
  keep_final_stage(page, module);
  Source *source = page->llvm.source;
  buffer_format(out, "{\"isUtf8\":%s,", is_utf8(source) ? "true" : "false");
  write_text_field(out, "file", source->name);
  write_text_field(out, "tokens", page->tokens);
  write_text_field(out, "tree", page->tree);
  buffer_string(out, "\"source\":[");
  write_source_lines(source, out);
  buffer_string(out, "],\n\"stages\":[");
  write_stages(page, out);
  buffer_string(out, "],\n\"parts\":[");
  for (uint32_t i = 0; i < page->parts.texts.count; i++) {
    separate(out, i);
    buffer_string(out, page->parts.texts.items[i]->text);
  }
  buffer_string(out, "],\n\"remarks\":[");
  write_remarks(source, remarks, remark_count, out);
  buffer_string(out, "],\n\"graphs\":[");
  write_graphs(page, out);
  buffer_string(out, "]}");
}
