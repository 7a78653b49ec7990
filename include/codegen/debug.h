// Debug info: the LLVM metadata from which DWARF is made.
#ifndef SYSYC_CODEGEN_DEBUG_H
#define SYSYC_CODEGEN_DEBUG_H

#include "codegen/writer.h"

// Sets writer->debug, which the rest need.
void debug_start(Writer *writer);
void debug_finish(Writer *writer);

// The number of the function's description.
uint32_t debug_subprogram(Writer *writer, const Function *function);

// Each adds `, !dbg ...` to the current line, where there is something to say.
void debug_attach_location(Writer *writer, const Inst *inst);
void debug_attach_global(Writer *writer, const Variable *global, bool is_indirect);

// Writes the line that ties an alloca to its variable, if that is one of the source's.
void debug_declare_local(Writer *writer, const Inst *inst);

#endif
