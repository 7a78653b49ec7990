// The syntax tree. The parser builds it and the checker completes it in place.
//
// In a checked tree every name has its symbol and every expression its type, each implicit
// conversion is a node, constants are folded, initialisers are flat and formats are split. What
// walks it needs to know no rule of the language, only to evaluate operands from left to right.
#ifndef SYSYC_FRONTEND_AST_H
#define SYSYC_FRONTEND_AST_H

#include "frontend/dialect.h"
#include "frontend/type.h"
#include "support/arithmetic.h"
#include "support/interner.h"
#include "support/source.h"

typedef struct Expr Expr;
typedef struct Stmt Stmt;
typedef struct Symbol Symbol;

// ---- Expressions ----

// A char is held as the int that it converts to.
typedef union {
  int32_t integer;
  float real;
} Scalar;

// An expression of array type stands for the array's address. Chars are converted to int before
// any operator sees them, and where the result is a char it is converted back. A condition, or an
// operand of !, && or ||, is an int or a float and is true unless it equals zero.
typedef enum {
  EXPR_NUMBER,  // a literal, always constant
  EXPR_NAME,    // symbol
  EXPR_INDEX,   // left[right], where left is an array or a pointer and right an int
  EXPR_CALL,    // call; each argument has its parameter's type
  EXPR_PRINT,   // format: putf or printf
  EXPR_PLUS,    // +operand
  EXPR_NEGATE,  // -operand
  EXPR_NOT,     // !operand, an int
  EXPR_BINARY,  // left `operation` right, both int or both float; a comparison gives an int
  EXPR_AND,     // left && right, an int
  EXPR_OR,      // left || right, an int
  EXPR_CAST,    // (type) operand, which has been converted to that type already
  EXPR_CONVERT, // operand, from one scalar type to another; or from a pointer to the int 1
  EXPR_DECAY,   // the address of operand (an array or a pointer) as this node's pointer type: to
                // its first element or, for a matrix passed as a row, to its first scalar
  EXPR_ADVANCE, // left + right: a pointer, moved on by an int number of its elements
  // The rest never stand in a checked expression.
  EXPR_STRING, // string
  EXPR_LIST,   // list: a braced initialiser
  EXPR_ERROR,  // left and right, each perhaps null: what is left of something already reported
} ExprKind;

typedef struct {
  Expr **items;
  uint32_t count;
} ExprList;

// Bytes with their escapes decoded, followed by a NUL that `length` does not count.
typedef struct {
  const char *bytes;
  uint32_t length;
} Text;

typedef struct {
  const Name *name;
  Symbol *callee;
  ExprList arguments;
} Call;

typedef enum { PIECE_TEXT, PIECE_INT, PIECE_CHAR, PIECE_FLOAT, PIECE_STRING } PieceKind;

typedef struct {
  PieceKind kind;
  Text text;      // of PIECE_TEXT: never empty, holds no NUL, and %% is already %
  Expr *argument; // of the others: what the library function that prints it takes
} FormatPiece;

// All arguments are evaluated before anything is printed.
typedef struct {
  // putf, to be called with `text` and the arguments. Null for printf, which is a call of
  // the library for each piece.
  Symbol *callee;
  Text text;
  FormatPiece *pieces;
  uint32_t piece_count;
} Format;

struct Expr {
  ExprKind kind : 8;
  Arithmetic operation : 8; // of EXPR_BINARY: ARITH_ADD to ARITH_REM
  bool is_constant;         // then `value` stands for the whole subtree, which has no effects
  bool is_parenthesised;
  Scalar value;
  Span span;
  uint32_t offset; // of its own operator, `[`, name or literal
  const Type *type;
  union {
    struct {
      Expr *left, *right;
    };
    Expr *operand;
    struct {
      const Name *name;
      Symbol *symbol;
    };
    Call *call;
    Format *format;
    Text string;
    ExprList list;
  };
};

static inline bool is_true(const Expr *constant) {
  return constant->type == &type_float ? constant->value.real != 0 : constant->value.integer != 0;
}

// ---- Declarations ----

typedef struct {
  uint32_t index; // counts scalars in row-major order; 0 for a scalar variable
  Expr *value;    // has the variable's scalar type
} Element;

typedef enum {
  SYMBOL_GLOBAL,
  SYMBOL_STATIC, // a local with the lifetime and the constant initialiser of a global
  SYMBOL_LOCAL,
  SYMBOL_PARAMETER,
  SYMBOL_FUNCTION,
  SYMBOL_RUNTIME, // a function of the dialect's library
} SymbolKind;

struct Symbol {
  SymbolKind kind : 8;
  bool is_const;
  bool is_static;    // as written, which it may be on a global
  bool is_used;      // named anywhere after its declaration; a function, outside itself
  bool is_written;   // a scalar that is the target of an assignment
  bool is_recursive; // a function that calls itself
  bool is_damaged;   // a function whose parameters were lost to a syntax error
  uint32_t id;       // below Program.symbol_count, for side tables
  const Name *name;
  uint32_t offset;  // of the name; 0 for a runtime function
  const Type *type; // of a function: its result
  union {
    struct { // a variable, constant or parameter
      // The initialiser by rising index; what it leaves out is zero. The values are constant unless
      // this is a SYMBOL_LOCAL that is not const.
      Element *elements;
      uint32_t element_count;
      Expr *initialiser;   // as written; null if there is none
      ExprList dimensions; // as written; an array parameter's first is null
    };
    struct { // a function
      Symbol **parameters;
      uint32_t parameter_count;
      Stmt *body;                 // of SYMBOL_FUNCTION: a STMT_BLOCK
      const RuntimeName *runtime; // of SYMBOL_RUNTIME
    };
  };
};

// ---- Statements ----

typedef enum {
  STMT_EMPTY,
  STMT_DECLARE,    // symbol: one variable (`int a, b;` is two statements), or a function
  STMT_ASSIGN,     // target = value; the value is evaluated first, and has the target's type
  STMT_EXPRESSION, // value, of any type, evaluated for its effects
  STMT_BLOCK,      // first, end_offset
  STMT_IF,         // condition, then, otherwise (or null)
  STMT_WHILE,      // condition, body
  STMT_FOR,        // start, condition (or null), step, body; `continue` goes to the step
  STMT_SWITCH,     // condition, an int; body, a list of STMT_CASE, perhaps empty
  STMT_CASE, // condition, a constant int (null for `default`); body, a list that falls through
  STMT_BREAK,
  STMT_CONTINUE,
  STMT_RETURN, // value (or null), of the function's result type
  STMT_ERROR,  // never in a checked tree
} StmtKind;

struct Stmt {
  StmtKind kind;
  uint32_t offset; // of its keyword, `{`, `=` or declared name; else of its first token
  Stmt *next;      // in the same list
  union {
    Symbol *symbol;
    struct {
      Expr *target, *value;
    };
    struct {
      Stmt *first;
      uint32_t end_offset; // of the closing brace
    };
    struct {
      Expr *condition;
      union {
        Stmt *then, *body;
      };
      union {
        Stmt *otherwise, *step;
      };
      Stmt *start; // `start` and `step` are lists of STMT_ASSIGN, perhaps empty
    };
  };
};

// Whether the last statement written in a block is a `return`.
bool ends_in_return(const Stmt *block);

typedef struct {
  Source *source;
  const Dialect *dialect;
  Interner *names;
  Stmt *declarations; // a STMT_DECLARE for each global and function, in source order
  Symbol *main;
  bool has_recursion;
  uint64_t local_array_bytes; // the total over all functions
  uint32_t symbol_count;
  uint32_t operation_count; // statements, operators and lists: a measure of size
} Program;

#endif
