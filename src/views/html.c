// The page is page.html with its style, its script and the data filled in. The data is JSON, which
// page.js describes and turns into elements, so nothing from the source is ever read as markup.
//
// Most passes change few functions, so a stage is a list of parts that stages share.
#include "views/html.h"

#include "support/escape.h"
#include "support/process.h"
#include "views/dot.h"
#include "views/listing.h"

enum {
  // Once the parts take this much, only the last stage is added: a browser has to load them all.
  PAGE_SIZE_BUDGET = 8 << 20,
  // Graphviz takes more than linear time, and a larger graph cannot be read anyway.
  MOST_BLOCKS_IN_GRAPH = 120,
  MOST_BLOCKS_DRAWN = 4000,
  NO_GRAPH = -1,
};

static const char page_html[] = {
#include "page.html.bytes"
    0};
static const char page_css[] = {
#include "page.css.bytes"
    0};
static const char page_js[] = {
#include "page.js.bytes"
    0};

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
  uint32_t blocks = function->blocks.count, known = page->graphs.texts.count;
  if (blocks > MOST_BLOCKS_IN_GRAPH || page->drawn_blocks > MOST_BLOCKS_DRAWN) return NO_GRAPH;
  Buffer text = {0};
  write_dot_outline(function, &text);
  uint32_t position = add_to_pool(page->arena, &page->graphs, &text);
  if (position == known) page->drawn_blocks += blocks;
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

// Adds the lines from `first` up to `end` to the newest stage. `function` may be NULL.
static void add_part(Page *page, const Listing *listing, uint32_t first, uint32_t end,
                     const ListedFunction *function) {
  if (first == end) return;
  Buffer part = {0};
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
  VECTOR_PUSH(page->arena, VECTOR_LAST(page->stages).parts, position);
}

static bool line_starts_with(const Line *line, const char *start) {
  return strncmp(line->text, start, strlen(start)) == 0;
}

static void take_snapshot(Page *page, const Module *module) {
  Arena scratch = {0};
  Listing listing = list_module(&scratch, module, page->llvm);
  uint32_t done = 0, line_count = listing.facts.line_offsets.count;
  VECTOR_EACH (const ListedFunction, function, listing.facts.functions) {
    uint32_t first = function->blocks.items[0].first_line, end = first;
    while (first > done && !line_starts_with(&listing.lines[first], "define")) first--;
    while (end < line_count && !line_starts_with(&listing.lines[end - 1], "}")) end++;
    add_part(page, &listing, done, first, NULL);
    add_part(page, &listing, first, end, function);
    done = end;
  }
  buffer_free(&listing.text);
  arena_free(&scratch);
}

void page_add_stage(Page *page, const char *name, const Module *module, bool changed) {
  VECTOR_PUSH(page->arena, page->stages, (PageStage){.name = name, .changed = changed});
  if (changed && page->size < PAGE_SIZE_BUDGET) take_snapshot(page, module);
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

// One run of dot draws every graph, and prints one SVG document after another.
static void write_drawings(const Page *page, Buffer *out) {
  const char *dot = find_program(page->arena, "dot");
  Buffer graphs = {0}, drawings = {0};
  VECTOR_EACH (const Name *, graph, page->graphs.texts) buffer_string(&graphs, (*graph)->text);
  if (dot && run_filter((const char *[]){dot, "-Tsvg", NULL}, &graphs, &drawings) == 0) {
    const char *start, *end = buffer_text(&drawings);
    for (uint32_t i = 0; (start = strstr(end, "<svg")) && (end = strstr(start, "</svg>")); i++) {
      separate(out, i);
      write_json_string(out, start, (size_t)(end - start) + strlen("</svg>"));
    }
  }
  buffer_free(&graphs);
  buffer_free(&drawings);
}

static void write_data(const Page *page, const Remark *remarks, uint32_t remark_count,
                       Buffer *out) {
  buffer_string(out, "{\"file\":");
  write_string(out, page->llvm.source->name);
  buffer_string(out, ",\n\"source\":[");
  write_source_lines(page->llvm.source, out);
  buffer_string(out, "],\n\"stages\":[");
  write_stages(page, out);
  buffer_string(out, "],\n\"parts\":[");
  for (uint32_t i = 0; i < page->parts.texts.count; i++) {
    separate(out, i);
    buffer_string(out, page->parts.texts.items[i]->text);
  }
  buffer_string(out, "],\n\"remarks\":[");
  write_remarks(page->llvm.source, remarks, remark_count, out);
  buffer_string(out, "],\n\"graphs\":[");
  write_drawings(page, out);
  buffer_string(out, "]}");
}

// Copies the template up to the marker, and returns what follows it.
static const char *copy_until(const char *template, const char *marker, Buffer *out) {
  const char *place = strstr(template, marker);
  buffer_bytes(out, template, (size_t)(place - template));
  return place + strlen(marker);
}

void write_page(Page *page, const Module *module, const Remark *remarks, uint32_t remark_count,
                Buffer *out) {
  while (!VECTOR_LAST(page->stages).changed && page->size >= PAGE_SIZE_BUDGET) page->stages.count--;
  if (VECTOR_LAST(page->stages).changed && !VECTOR_LAST(page->stages).parts.count)
    take_snapshot(page, module);

  const char *rest = copy_until(page_html, "/*STYLE*/", out);
  buffer_string(out, page_css);
  rest = copy_until(rest, "/*DATA*/", out);
  write_data(page, remarks, remark_count, out);
  rest = copy_until(rest, "/*SCRIPT*/", out);
  buffer_string(out, page_js);
  buffer_string(out, rest);
}
