// The optimiser analyses the loops; this file lays its reports out as an outline.
#include "views/loops.h"

#include "opt/optimiser.h"

// Indenting without end would make the text quadratic in the depth of a nest.
enum { DEEPEST_INDENT = 32 };

void write_loops(Module *module, Source *source, Buffer *out) {
  LoopReports reports = report_loops(module);
  const Function *function = NULL;
  VECTOR_EACH (const LoopReport, report, reports) {
    if (report->function != function) buffer_format(out, "%s:\n", report->function->name);
    function = report->function;
    int depth = report->depth < DEEPEST_INDENT ? (int)report->depth : DEEPEST_INDENT;
    Position position = source_position(source, report->origin.offset);
    buffer_format(out, "%*sloop at %u:%u: %s\n", 2 * depth + 2, "", position.line, position.column,
                  report->text);
  }
  if (!function) buffer_string(out, "no loops\n");
}
