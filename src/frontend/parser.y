// The grammar of every dialect at once: the scanner decides which keywords exist.
//
// It is a little wider than the language. It takes some C (casts, `?:`, prototypes) only to say
// what to write instead, and leaves rules such as "a variable cannot be void" to the checker, which
// can word them better. It has no error recovery: see repair.c, which also puts in the LOST tokens.

%require "3.6"
%define api.pure full
%define api.token.prefix {TOKEN_}
%define api.location.type {Span}
%define parse.error custom
%locations
%param {Parser *parser}
%expect 0

%code requires {
#include "frontend/tree.h"
}

%union {
  TokenValue token;
  Expr *expr;
  Stmt *stmt;
  StmtList stmts;
  Symbol *symbol;
  Specifiers specifiers;
  TypeKind type;
  uint32_t count; // of a list whose items are pending
}

%code {
#define YYLLOC_DEFAULT(whole, parts, count) \
  ((whole) = (Span){(count) ? (parts)[1].begin : (parts)[0].end, (parts)[count].end})

// One level of nesting takes at most this many entries of the stack: `for ( a ; b ; c )`.
#define YYMAXDEPTH (10 * NESTING_LIMIT)
#define YYMALLOC(size) arena_allocate(parser->arena, (size))
#define YYFREE(memory) ((void)(memory))

static inline int yylex(YYSTYPE *value, Span *span, Parser *parser) {
  if (!parser->mended) return scan_token(&value->token, span, parser->scanner);
  const Token *token = parser->mended++;
  value->token = token->value;
  *span = token->span;
  return token->kind;
}

// With custom syntax errors, bison calls this only when its stack is full.
static void yyerror(const Span *span, Parser *parser, const char *message) {
  (void)message;
  report_deep_nesting(parser->diagnostics, *span);
  parser->has_given_up = true;
}

#define BINARY(operation, span, left, sign, right) \
  new_binary(parser, operation, span, sign, left, right)
#define PREFIX(kind, span, sign, operand) new_operation(parser, kind, span, sign, operand, NULL)
}

%token END 0 "the end of the file"
%token <token> NAME "a name" NUMBER "a number" STRING "a string"
%token INT "'int'" FLOAT "'float'" CHAR "'char'" VOID "'void'" CONST "'const'" STATIC "'static'"
%token IF "'if'" ELSE "'else'" WHILE "'while'" FOR "'for'" BREAK "'break'" CONTINUE "'continue'"
%token RETURN "'return'" PRINTF "'printf'"
%token OR "'||'" AND "'&&'" EQUAL "'=='" UNEQUAL "'!='" AT_MOST "'<='" AT_LEAST "'>='"
%token BIT_OPERATOR "a bit operator"
%token LOST_VALUE "an expression" LOST_STATEMENT "a statement" LOST_TYPE "a type"

%precedence THEN
%precedence ELSE
%right '?'
%left OR
%left AND
%left BIT_OPERATOR
%left EQUAL UNEQUAL
%left '<' '>' AT_MOST AT_LEAST
%left '+' '-'
%left '*' '/' '%'
%precedence SIGN

%type <expr> expr optional_expr lvalue initialiser
%type <stmt> block stmt assignment clause
%type <stmts> unit items declaration clauses for_start for_step
%type <symbol> definition parameter
%type <specifiers> specifiers
%type <type> type
%type <count> dimensions initialisers parameters parameter_list arguments argument_list

%%

program
  : unit  { parser->declarations = $1.first; }
  ;

unit
  : %empty                { $$ = (StmtList){0}; }
  | unit declaration ';'  { $$ = join_statements($1, $2); }
  | unit specifiers NAME '(' parameters ')' block
      { $$ = join_statements($1, one_statement(new_function(parser, $2, $3.name, @3, $5, @6, $7))); }
  | unit specifiers NAME '(' parameters ')' ';'
      { $$ = $1; report_prototype(parser, $3.name, @3, $5); }
  | unit LOST_STATEMENT
  ;

// ---- Declarations ----

type
  : INT        { $$ = TYPE_INT; }
  | FLOAT      { $$ = TYPE_FLOAT; }
  | CHAR       { $$ = TYPE_CHAR; }
  | VOID       { $$ = TYPE_VOID; }
  | LOST_TYPE  { $$ = TYPE_ERROR; }
  ;

specifiers
  : type         { $$ = (Specifiers){.type = $1, .span = @1}; }
  | CONST type   { $$ = (Specifiers){.type = $2, .is_const = true, .span = @1}; }
  | STATIC type  { $$ = (Specifiers){.type = $2, .is_static = true, .span = @1}; }
  ;

declaration
  : specifiers definition  { $$ = one_statement(declare_first(parser, $1, $2)); }
  | declaration ',' definition
      { $$ = join_statements($1, one_statement(declare_next(parser, $1.last, $3))); }
  ;

definition
  : NAME dimensions                  { $$ = new_variable(parser, $1.name, @1, $2, NULL); }
  | NAME dimensions '=' initialiser  { $$ = new_variable(parser, $1.name, @1, $2, $4); }
  ;

dimensions
  : %empty                            { $$ = 0; }
  | dimensions '[' optional_expr ']'  { $$ = add_pending(parser, $1, $3); }
  ;

initialiser
  : expr
  | '{' '}'               { $$ = new_list(parser, @$, 0); }
  | '{' initialisers '}'  { $$ = new_list(parser, @$, $2); }
  ;

initialisers
  : initialiser                   { $$ = add_pending(parser, 0, $1); }
  | initialisers ',' initialiser  { $$ = add_pending(parser, $1, $3); }
  ;

parameters
  : %empty  { $$ = 0; }
  | VOID    { $$ = 0; report_unofficial(parser->diagnostics, parser->language, @1, "'(void)'"); }
  | parameter_list
  ;

parameter_list
  : parameter                     { $$ = add_pending(parser, 0, $1); }
  | parameter_list ',' parameter  { $$ = add_pending(parser, $1, $3); }
  ;

parameter
  : specifiers NAME dimensions  { $$ = new_parameter(parser, $1, $2.name, @2, $3); }
  | LOST_VALUE                  { $$ = NULL; }
  ;

// ---- Statements ----

block
  : '{' items '}'  { $$ = new_block(parser, @$, $2.first); }
  ;

items
  : %empty                 { $$ = (StmtList){0}; }
  | items declaration ';'  { $$ = join_statements($1, $2); }
  | items stmt             { $$ = join_statements($1, one_statement($2)); }
  ;

stmt
  : ';'  { $$ = new_stmt(parser, STMT_EMPTY, @1); }
  | clause ';'
  | block
  | IF '(' expr ')' stmt %prec THEN  { $$ = new_if(parser, @1, $3, $5, NULL); }
  | IF '(' expr ')' stmt ELSE stmt   { $$ = new_if(parser, @1, $3, $5, $7); }
  | WHILE '(' expr ')' stmt          { $$ = new_loop(parser, STMT_WHILE, @1, $3, $5); }
  | FOR '(' for_start ';' optional_expr ';' for_step ')' stmt
      { $$ = new_loop(parser, STMT_FOR, @1, $5, $9); $$->start = $3.first; $$->step = $7.first; }
  | BREAK ';'                 { $$ = new_stmt(parser, STMT_BREAK, @1); }
  | CONTINUE ';'              { $$ = new_stmt(parser, STMT_CONTINUE, @1); }
  | RETURN optional_expr ';'  { $$ = new_value_stmt(parser, STMT_RETURN, @1, NULL, $2); }
  | RETURN assignment ';'     { $$ = new_return_of_assignment(parser, @1, $2); }
  | PRINTF '(' arguments ')' ';'
      {
        Expr *call = new_call(parser, NULL, (Span){@1.begin, @4.end}, $3);
        $$ = new_value_stmt(parser, STMT_EXPRESSION, @1, NULL, call);
      }
  | LOST_STATEMENT  { $$ = new_stmt(parser, STMT_ERROR, @1); }
  ;

assignment
  : lvalue '=' expr  { $$ = new_value_stmt(parser, STMT_ASSIGN, @2, $1, $3); }
  ;

clause
  : assignment
  | expr  { $$ = new_value_stmt(parser, STMT_EXPRESSION, @1, NULL, $1); }
  ;

clauses
  : clause              { $$ = one_statement($1); }
  | clauses ',' clause  { $$ = join_statements($1, one_statement($3)); }
  ;

for_start
  : for_step
  | declaration
  ;

for_step
  : %empty  { $$ = (StmtList){0}; }
  | clauses
  ;

// ---- Expressions ----

optional_expr
  : %empty  { $$ = NULL; }
  | expr
  ;

lvalue
  : NAME                 { $$ = new_name(parser, $1.name, @1); }
  | lvalue '[' expr ']'  { $$ = new_operation(parser, EXPR_INDEX, @$, @2, $1, $3); }
  ;

arguments
  : %empty  { $$ = 0; }
  | argument_list
  ;

argument_list
  : expr                    { $$ = add_pending(parser, 0, $1); }
  | argument_list ',' expr  { $$ = add_pending(parser, $1, $3); }
  ;

expr
  : NUMBER                  { $$ = $1.literal; }
  | STRING                  { $$ = $1.literal; }
  | lvalue
  | NAME '(' arguments ')'  { $$ = new_call(parser, $1.name, @$, $3); }
  | '(' expr ')'            { $$ = $2; $$->is_parenthesised = true; }
  | '+' expr %prec SIGN     { $$ = PREFIX(EXPR_PLUS, @$, @1, $2); }
  | '-' expr %prec SIGN     { $$ = PREFIX(EXPR_NEGATE, @$, @1, $2); }
  | '!' expr %prec SIGN     { $$ = PREFIX(EXPR_NOT, @$, @1, $2); }
  | expr '*' expr           { $$ = BINARY(ARITH_MUL, @$, $1, @2, $3); }
  | expr '/' expr           { $$ = BINARY(ARITH_DIV, @$, $1, @2, $3); }
  | expr '%' expr           { $$ = BINARY(ARITH_REM, @$, $1, @2, $3); }
  | expr '+' expr           { $$ = BINARY(ARITH_ADD, @$, $1, @2, $3); }
  | expr '-' expr           { $$ = BINARY(ARITH_SUB, @$, $1, @2, $3); }
  | expr '<' expr           { $$ = BINARY(ARITH_LT, @$, $1, @2, $3); }
  | expr '>' expr           { $$ = BINARY(ARITH_GT, @$, $1, @2, $3); }
  | expr AT_MOST expr       { $$ = BINARY(ARITH_LE, @$, $1, @2, $3); }
  | expr AT_LEAST expr      { $$ = BINARY(ARITH_GE, @$, $1, @2, $3); }
  | expr EQUAL expr         { $$ = BINARY(ARITH_EQ, @$, $1, @2, $3); }
  | expr UNEQUAL expr       { $$ = BINARY(ARITH_NE, @$, $1, @2, $3); }
  | expr AND expr           { $$ = new_operation(parser, EXPR_AND, @$, @2, $1, $3); }
  | expr OR expr            { $$ = new_operation(parser, EXPR_OR, @$, @2, $1, $3); }

  // What follows is not SysY.
  | LOST_VALUE              { $$ = PREFIX(EXPR_ERROR, @$, @1, NULL); }
  | expr BIT_OPERATOR expr
      { report_bit_operator(parser, @2, false); $$ = new_operation(parser, EXPR_ERROR, @$, @2, $1, $3); }
  | BIT_OPERATOR expr %prec SIGN
      { report_bit_operator(parser, @1, true); $$ = PREFIX(EXPR_ERROR, @$, @1, $2); }
  | '(' type ')' expr %prec SIGN
      { report_cast(parser, (Span){@1.begin, @3.end}, $2); $$ = PREFIX(EXPR_ERROR, @$, @1, $4); }
  | expr '?' expr ':' expr %prec '?'
      {
        report_not_in_sysy(parser, @2, "'?:' operator", "use 'if' and 'else'");
        Expr *arms = new_operation(parser, EXPR_ERROR, @$, @4, $3, $5);
        $$ = new_operation(parser, EXPR_ERROR, @$, @2, $1, arms);
      }
  ;

%%

// The first parse only has to notice an error, and the second gets tokens that have none.
static int yyreport_syntax_error(const yypcontext_t *context, Parser *parser) {
  (void)context;
  (void)yypcontext_expected_tokens; // bison defines it whether or not it is used
  (void)parser;
  return 0;
}

// These two read bison's compressed tables, in the way that its own parser does.

AutomatonStep automaton_step(int state, int token) {
  int symbol = YYTRANSLATE(token), entry = yypact[state] + symbol, rule = yydefact[state];
  if (!yypact_value_is_default(yypact[state]) && entry >= 0 && entry <= YYLAST &&
      yycheck[entry] == symbol) {
    if (yytable[entry] > 0) return (AutomatonStep){.kind = STEP_SHIFT, .state = yytable[entry]};
    rule = -yytable[entry];
  }
  if (rule == 0) return (AutomatonStep){.kind = STEP_REJECT};
  return (AutomatonStep){.kind = STEP_REDUCE, .rule = rule, .length = yyr2[rule]};
}

int automaton_after_reduction(int uncovered_state, int rule) {
  int symbol = yyr1[rule] - YYNTOKENS, entry = yypgoto[symbol] + uncovered_state;
  bool is_listed = entry >= 0 && entry <= YYLAST && yycheck[entry] == uncovered_state;
  return is_listed ? yytable[entry] : yydefgoto[symbol];
}

const char *token_description(int token) {
  return yysymbol_name(YYTRANSLATE(token));
}
