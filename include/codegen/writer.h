// The state that the parts of the LLVM writer share, and how they spell things. Nothing outside
// src/codegen needs it.
#ifndef SYSYC_CODEGEN_WRITER_H
#define SYSYC_CODEGEN_WRITER_H

#include "codegen/llvm.h"

// How often a name has been given out.
typedef struct {
  uint32_t as_global;
  uint32_t as_local, function_id; // in the last function that used it
} NameUses;

// How a value is written: as the temporary of this number, or by its entry in Writer.spellings.
// A constant that has not been written yet is neither.
typedef struct {
  enum { UNNAMED, NUMBERED, SPELT } form : 2;
  uint32_t number : 30;
} ValueName;

typedef struct {
  Spelling name;
  bool is_written;
  bool recurses;        // it, or something that it calls
  uint64_t stack_bytes; // at most, for its deepest chain of calls without recursion
  uint32_t subprogram;  // its metadata for debug info; 0 until needed
} FunctionRecord;

struct Writer {
  const Module *module;
  const LlvmSettings *settings;
  const Target *target; // never null
  Arena arena;
  Arena function_arena; // emptied for each function

  Buffer out;
  Buffer declarations, metadata; // gathered on the way, and written at the end
  Buffer scratch;

  VECTOR(ValueName) value_names; // by id
  VECTOR(Spelling) spellings;
  VECTOR(NameUses) name_uses;              // by the name's id
  VECTOR(FunctionRecord) function_records; // by the function's id
  // These three are keyed by name_key.
  Map pieces;     // of the runtime
  Map link_names; // of the pieces that stand under one
  Map written;    // the pieces and declarations that the module has so far

  const Function *function; // being written
  Map bool_uses;         // how often each of its bools is used; has no arena until they are counted
  uint32_t helper_count; // of its temporaries that stand for no IR value

  uint32_t global_count; // written so far
  size_t globals_end;    // in `out`; where `late_globals` belong
  Buffer late_globals;   // those that the module got after a function was written
  uint64_t near_bytes;   // of the globals so far that are not far
  Map far_globals;       // from each Variable to its name in the text
  Buffer start_code;     // what must run before main

  double frame_growth; // the most that a recursive frame exceeds its variables by, as a factor

  uint32_t metadata_count;
  Map alias_tags;
  struct DebugInfo *debug; // null without -g
  VECTOR(const char *) needed_pieces;
  bool has_runtime;     // some of it has been written
  size_t listed_length; // how much of `out` the listing covers
};

// ---- Names (names.c). Each is unique, and close to the source's: `x`, then `x.1`.

// A 63-bit hash, for the runtime's names and for declarations.
const void *name_key(const char *name, size_t length);

// Valid until the module gets another function.
FunctionRecord *function_record(Writer *writer, const Function *function);

// Keeps the program from using the names that libc, LLVM and the runtime have a claim to.
void reserve_names(Writer *writer);

// Both include the sigil.
Spelling new_global_name(Writer *writer, const Name *name);
Spelling function_name(Writer *writer, const Function *function);
void put_function_address(Writer *writer, Buffer *out, const Function *function); // as an i8*
void name_params(Writer *writer, const Function *function);

// Copies what `scratch` holds, and empties it.
Spelling keep_scratch(Writer *writer);
void set_spelling(Writer *writer, const Inst *value, Spelling spelling);

// A constant gets its name here.
ValueName name_of_value(Writer *writer, const Inst *value);

// ---- Text (text.c).

// Appends a pattern, as printf would:
//
//   $s  a C string           $t  a type                         $u  a uint32_t
//   $q  the same, in quotes  $m  a type in an intrinsic's name  $d  an int64_t
//   $n  a Spelling           $v  a value
//   $l  a block's label      $o  a value after its type
void emit_to(Writer *writer, Buffer *out, const char *pattern, ...);
#define EMIT(writer, ...) emit_to((writer), &(writer)->out, __VA_ARGS__)
#define EMIT_METADATA(writer, ...) emit_to((writer), &(writer)->metadata, __VA_ARGS__)

void put_quoted(Buffer *out, const char *bytes, size_t length);
void put_floating(Buffer *out, double value);

static inline void put_type(Buffer *out, const IrType *type) {
  buffer_spelling(out, type->spelling);
}

// Tells whether the module still lacks this piece or declaration, and notes that it no longer does.
bool is_first_writing(Writer *writer, const char *name, size_t length);

// Numbers start at 1, so that 0 can mean none.
static inline uint32_t new_metadata(Writer *writer) {
  return ++writer->metadata_count;
}

// Tells the listing, if there is one, where the lines written since the last call come from.
void list_lines(Writer *writer, uint32_t offset);

// ---- The parts of a module.

void write_global(Writer *writer, const Variable *global);
// In an entry block: loads the address of each far global that the function uses.
void load_far_globals(Writer *writer, const Function *function);
void write_function(Writer *writer, const Function *function);

// Any instruction but an alloca, a construct or a terminator. The caller ends the line.
void write_instruction(Writer *writer, const Inst *inst);

#endif
