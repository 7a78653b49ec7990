// One run of dot draws the graphs in turn, and prints an SVG document after each. So when its time
// is up, those that it has finished still serve, and the ones most worth having go first.
#include "views/drawings.h"

#include "support/escape.h"
#include "support/process.h"

#include <stdlib.h>

enum {
  SECONDS_FOR_DOT = 3,
  // A block's drawing takes a kilobyte. This limit, unlike that on time, is the same on any
  // machine.
  MOST_BLOCKS_DRAWN = 8000,
};

typedef struct {
  uint32_t position; // among the page's graphs
  uint32_t block_count;
  bool is_between_passes; // it shows neither the program as lowered, nor the final one
} Request;

typedef struct {
  const char *svg;
  size_t length;
  const char *problem; // if there is no SVG
} Drawing;

static int compare_requests(const void *left, const void *right) {
  const Request *one = left, *other = right;
  if (one->is_between_passes != other->is_between_passes) return one->is_between_passes ? 1 : -1;
  if (one->block_count != other->block_count) return one->block_count < other->block_count ? -1 : 1;
  return one->position < other->position ? -1 : 1;
}

static const Request *requests_by_worth(const Page *page) {
  Request *requests = ARENA_ARRAY(page->arena, Request, page->graphs.count);
  for (uint32_t i = 0; i < page->graphs.count; i++) {
    const PageGraph *graph = &page->graphs.items[i];
    requests[i] =
        (Request){i, graph->block_count,
                  graph->first_snapshot && graph->last_snapshot + 1 < page->snapshot_count};
  }
  qsort(requests, page->graphs.count, sizeof *requests, compare_requests);
  return requests;
}

// Returns why a graph of the input may be missing from the output.
static const char *run_dot(Arena *arena, const Buffer *outlines, Buffer *svg) {
  const char *dot = find_program(arena, "dot");
  if (!dot) return "Install Graphviz and make the page again to see the graph.";
  int status =
      run_filter_within(SECONDS_FOR_DOT, (const char *[]){dot, "-Tsvg", nullptr}, outlines, svg);
  if (status == STATUS_OUT_OF_TIME)
    return arena_format(arena, "Graphviz had not drawn this graph after %d seconds.",
                        SECONDS_FOR_DOT);
  if (status < 0) return "Graphviz's dot could not be started.";
  return arena_format(arena, "Graphviz's dot ended with status %d and did not draw this graph.",
                      status);
}

// The drawings point into `svg`.
static const Drawing *draw(const Page *page, Buffer *svg) {
  const Request *requests = requests_by_worth(page);
  Buffer outlines = {};
  uint32_t asked = 0;
  for (uint32_t blocks = 0; asked < page->graphs.count && blocks < MOST_BLOCKS_DRAWN; asked++) {
    buffer_string(&outlines, page->graphs.items[requests[asked].position].outline);
    blocks += requests[asked].block_count;
  }
  const char *problem = run_dot(page->arena, &outlines, svg);
  buffer_free(&outlines);

  Drawing *drawings = ARENA_ARRAY(page->arena, Drawing, page->graphs.count);
  const char *end = buffer_text(svg);
  for (uint32_t i = 0; i < page->graphs.count; i++) {
    const char *start = end ? strstr(end, "<svg") : nullptr;
    end = start ? strstr(start, "</svg>") : nullptr;
    drawings[requests[i].position] =
        end ? (Drawing){.svg = start, .length = (size_t)(end - start) + strlen("</svg>")}
            : (Drawing){.problem = i < asked ? problem : "The page had no room for this graph."};
  }
  return drawings;
}

void write_drawings(const Page *page, Buffer *out) {
  Buffer svg = {};
  const Drawing *drawings = draw(page, &svg);
  for (const Drawing *drawing = drawings; drawing < drawings + page->graphs.count; drawing++) {
    buffer_format(out, "%s{\"%s\":", drawing > drawings ? "," : "",
                  drawing->svg ? "svg" : "problem");
    if (drawing->svg)
      write_json_string(out, drawing->svg, drawing->length);
    else
      write_json_string(out, drawing->problem, strlen(drawing->problem));
    buffer_char(out, '}');
  }
  buffer_free(&svg);
}
