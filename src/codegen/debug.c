// Debug info, in the spelling that every LLVM from 12 on reads.
//
// An instruction knows only its source offset and the call that it was inlined at. Its line comes
// from the source, and its scope from looking the offset up in Module.scopes. Each node is written
// when something first refers to it. Optimised code has lines and inlined frames, but no locals.
#include "codegen/debug.h"

typedef struct {
  const Function *function; // that `node` was made for: copies of a function share their origins
  uint32_t node;
} ScopeNode;

typedef struct DebugInfo {
  uint32_t unit, file;
  Map types;
  ScopeNode *scopes;       // by index into Module.scopes
  ScopeNode *inline_sites; // by index into Module.inline_sites
  Buffer globals;          // the unit's list
} DebugInfo;

void debug_start(Writer *writer) {
  const Module *module = writer->module;
  DebugInfo *debug = writer->debug = ARENA_NEW(&writer->arena, DebugInfo);
  debug->unit = new_metadata(writer);
  debug->file = new_metadata(writer);
  debug->types.arena = &writer->arena;
  debug->scopes = ARENA_ARRAY(&writer->arena, ScopeNode, module->scopes.count);
  debug->inline_sites = ARENA_ARRAY(&writer->arena, ScopeNode, module->inline_sites.count);
  const char *directory = writer->settings->directory;
  EMIT_METADATA(writer, "!$u = !DIFile(filename: $q, directory: $q)\n", debug->file,
                source_main_name(writer->settings->source), directory ? directory : "");
  buffer_string(&writer->declarations,
                "declare void @llvm.dbg.declare(metadata, metadata, metadata)\n");
}

void debug_finish(Writer *writer) {
  DebugInfo *debug = writer->debug;
  EMIT_METADATA(writer,
                "!$u = distinct !DICompileUnit(language: DW_LANG_C99, file: !$u, "
                "producer: \"sysyc\", isOptimized: $s, emissionKind: FullDebug, globals: !{$s})\n"
                "!llvm.dbg.cu = !{!$u}\n",
                debug->unit, debug->file, writer->settings->is_optimised ? "true" : "false",
                buffer_text(&debug->globals), debug->unit);
  buffer_free(&debug->globals);
}

// Line 0 is DWARF's way to say that code comes from no line.
static Position position_of(const Writer *writer, uint32_t offset) {
  if (!offset) return (Position){};
  PresumedPlace location = source_location(writer->settings->source, offset);
  return (Position){location.line, location.column};
}

// ---- Types.

static uint32_t type_node(Writer *writer, const IrType *type);

static void describe_array(Writer *writer, uint32_t node, const IrType *type) {
  uint32_t scalar = type_node(writer, ir_innermost_type(type));
  EMIT_METADATA(writer, "!$u = !DICompositeType(tag: DW_TAG_array_type, baseType: !$u, size: $d, ",
                node, scalar, (int64_t)type->size * 8);
  for (const IrType *row = type; row->kind == IR_ARRAY; row = row->element)
    EMIT_METADATA(writer, "$s!DISubrange(count: $u)", row == type ? "elements: !{" : ", ",
                  row->length);
  EMIT_METADATA(writer, "})\n");
}

static void describe_scalar(Writer *writer, uint32_t node, const IrType *type) {
  const char *name = type == &ir_int ? "int" : type == &ir_byte ? "char" : type->spelling.text;
  bool is_unsigned = dialect_has(writer->settings->dialect, FEATURE_UNSIGNED_CHAR);
  const char *of_char = is_unsigned ? "unsigned_char" : "signed_char";
  const char *encoding = ir_is_floating(type) ? "float" : type == &ir_byte ? of_char : "signed";
  EMIT_METADATA(writer, "!$u = !DIBasicType(name: $q, size: $d, encoding: DW_ATE_$s)\n", node, name,
                (int64_t)type->size * 8, encoding);
}

static uint32_t type_node(Writer *writer, const IrType *type) {
  uint32_t node = (uint32_t)map_get_number(&writer->debug->types, type);
  if (node) return node;
  node = new_metadata(writer);
  map_put_number(&writer->debug->types, type, node);
  if (type->kind == IR_ARRAY) {
    describe_array(writer, node, type);
  } else if (type->kind == IR_POINTER) {
    uint32_t pointee = type_node(writer, type->element);
    EMIT_METADATA(writer,
                  "!$u = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !$u, size: $u)\n", node,
                  pointee, writer->target->pointer_bytes * 8);
  } else {
    describe_scalar(writer, node, type);
  }
  return node;
}

static uint32_t signature_node(Writer *writer, const Function *function) {
  Buffer *types = &writer->scratch;
  if (function->result_type == &ir_void)
    buffer_string(types, "null");
  else
    emit_to(writer, types, "!$u", type_node(writer, function->result_type));
  VECTOR_EACH (Inst *, param, function->params)
    emit_to(writer, types, ", !$u", type_node(writer, (*param)->type));
  uint32_t node = new_metadata(writer);
  EMIT_METADATA(writer, "!$u = !DISubroutineType(types: !{$s})\n", node, buffer_text(types));
  types->length = 0;
  return node;
}

// ---- Scopes.

uint32_t debug_subprogram(Writer *writer, const Function *function) {
  FunctionRecord *record = function_record(writer, function);
  if (record->subprogram) return record->subprogram;
  const DebugInfo *debug = writer->debug;
  uint32_t signature = signature_node(writer, function);
  uint32_t line = position_of(writer, function->offset).line;
  // What the optimiser makes out of a function is named after it, with a dot and an ending.
  const char *name = function->name ? function->name : "";
  name = arena_copy_text(&writer->arena, name, strcspn(name, "."));
  record->subprogram = new_metadata(writer);
  EMIT_METADATA(writer,
                "!$u = distinct !DISubprogram(name: $q, scope: !$u, file: !$u, line: $u, "
                "type: !$u, scopeLine: $u, flags: DIFlagPrototyped, "
                "spFlags: DISPFlagDefinition$s, unit: !$u, retainedNodes: !{})\n",
                record->subprogram, name, debug->file, debug->file, line, signature, line,
                writer->settings->is_optimised ? " | DISPFlagOptimized" : "", debug->unit);
  return record->subprogram;
}

static uint32_t scope_at(const Module *module, uint32_t offset) {
  uint32_t low = 0, high = module->scopes.count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (module->scopes.items[middle].offset <= offset)
      low = middle + 1;
    else
      high = middle;
  }
  return low ? module->scopes.items[low - 1].scope : 0;
}

static uint32_t scope_node(Writer *writer, uint32_t scope) {
  if (!scope) return debug_subprogram(writer, writer->function);
  ScopeNode *known = &writer->debug->scopes[scope - 1];
  if (known->function == writer->function) return known->node;
  const ScopeStretch *stretch = &writer->module->scopes.items[scope - 1];
  uint32_t parent = scope_node(writer, stretch->parent);
  Position start = position_of(writer, stretch->offset);
  *known = (ScopeNode){writer->function, new_metadata(writer)};
  EMIT_METADATA(writer,
                "!$u = distinct !DILexicalBlock(scope: !$u, file: !$u, line: $u, column: $u)\n",
                known->node, parent, writer->debug->file, start.line,
                start.column > UINT16_MAX ? 0 : start.column);
  return known->node;
}

// ---- Locations.

typedef struct {
  Position position;
  uint32_t scope, inlined_at; // nodes
} Location;

static void put_location(Writer *writer, Buffer *out, Location location) {
  uint32_t column = location.position.column; // LLVM has 16 bits for it
  emit_to(writer, out, "!DILocation(line: $u, column: $u, scope: !$u", location.position.line,
          column > UINT16_MAX ? 0 : column, location.scope);
  if (location.inlined_at) emit_to(writer, out, ", inlinedAt: !$u", location.inlined_at);
  buffer_char(out, ')');
}

static Location locate(Writer *writer, Origin origin) {
  Location location = {.position = position_of(writer, origin.offset)};
  if (!origin.inline_site) {
    bool has_locals = !writer->settings->is_optimised;
    location.scope = scope_node(writer, has_locals ? scope_at(writer->module, origin.offset) : 0);
    return location;
  }
  const InlineSite *site = &writer->module->inline_sites.items[origin.inline_site - 1];
  ScopeNode *known = &writer->debug->inline_sites[origin.inline_site - 1];
  if (known->function != writer->function) {
    Location call = locate(writer, site->call);
    *known = (ScopeNode){writer->function, new_metadata(writer)};
    EMIT_METADATA(writer, "!$u = distinct ", known->node);
    put_location(writer, &writer->metadata, call);
    buffer_char(&writer->metadata, '\n');
  }
  location.scope = debug_subprogram(writer, site->callee);
  location.inlined_at = known->node;
  return location;
}

// The prologue ends at the first instruction with a location, and a debugger that stops there
// should find the parameters in their places.
static bool is_prologue(const Inst *inst) {
  if (inst->op != OP_STORE) return false;
  const Inst *address = ir_operand(inst, 0), *value = ir_operand(inst, 1);
  return address->op == OP_ALLOCA && value->op == OP_PARAM && address->variable->parameter_number;
}

void debug_attach_location(Writer *writer, const Inst *inst) {
  if (is_prologue(inst)) return;
  buffer_string(&writer->out, ", !dbg ");
  put_location(writer, &writer->out, locate(writer, inst->origin));
}

// ---- Variables.

void debug_attach_global(Writer *writer, const Variable *global, bool is_indirect) {
  if (global->shown == SHOWN_NEVER) return;
  DebugInfo *debug = writer->debug;
  uint32_t type = type_node(writer, global->type);
  uint32_t variable = new_metadata(writer), expression = new_metadata(writer);
  EMIT_METADATA(writer,
                "!$u = distinct !DIGlobalVariable(name: $q, scope: !$u, file: !$u, line: $u, "
                "type: !$u, isLocal: false, isDefinition: true)\n"
                "!$u = !DIGlobalVariableExpression(var: !$u, expr: !DIExpression($s))\n",
                variable, global->name->text, debug->unit, debug->file,
                position_of(writer, global->offset).line, type, expression, variable,
                is_indirect ? "DW_OP_deref" : "");
  emit_to(writer, &debug->globals, debug->globals.length ? ", !$u" : "!$u", expression);
  EMIT(writer, ", !dbg !$u", expression);
}

void debug_declare_local(Writer *writer, const Inst *inst) {
  const Variable *local = inst->variable;
  if (local->shown == SHOWN_NEVER || writer->settings->is_optimised || inst->origin.inline_site)
    return;
  bool is_indirect = local->shown == SHOWN_POINTEE;
  Location location = locate(writer, inst->origin);
  uint32_t type = type_node(writer, is_indirect ? local->type->element : local->type);
  uint32_t node = new_metadata(writer);
  // LLVM has 16 bits for a parameter's number; any later parameter is shown as a local.
  EMIT_METADATA(writer,
                "!$u = distinct !DILocalVariable(name: $q, arg: $u, scope: !$u, file: !$u, "
                "line: $u, type: !$u)\n",
                node, local->name->text,
                local->parameter_number > UINT16_MAX ? 0 : local->parameter_number, location.scope,
                writer->debug->file, location.position.line, type);
  EMIT(writer, "  call void @llvm.dbg.declare(metadata $o, metadata !$u, ", inst, node);
  EMIT(writer, "metadata !DIExpression($s)), !dbg ", is_indirect ? "DW_OP_deref" : "");
  put_location(writer, &writer->out, location);
  buffer_char(&writer->out, '\n');
}
