// The grammar of every dialect at once: the scanner decides which keywords exist.
//
// It is a little wider than the language. It takes some C (`&`, `?:`, prototypes) only to say
// what to write instead, and leaves rules such as "a variable cannot be void" to the checker, which
// can word them better. It has no error recovery: advice/repair.c does that, and puts in
// the LOST tokens. Tokens and nodes carry their own places.

%require "3.0"
%define api.pure full
%define api.token.prefix {TOKEN_}
%param {Parser *parser}
%expect 0
%initial-action { (void)yynerrs; }

%code requires {
#include "frontend/tree.h"
}

%union {
  Lexeme token;
  Expr *expr;
  Stmt *stmt;
  StmtList stmts;
  Symbol *symbol;
  Specifiers specifiers;
  uint32_t count; // of a list whose items are pending
}

%code {
// One level of nesting takes at most this many entries of the stack: `for ( a ; b ; c )`.
#define YYMAXDEPTH (10 * NESTING_LIMIT)
#define YYMALLOC(size) arena_allocate(parser->arena, (size))
#define YYFREE(memory) ((void)(memory))

static inline int yylex(YYSTYPE *value, Parser *parser) {
  if (!parser->mended) return scan_token(&value->token, parser->scanner);
  const Token *token = parser->mended++;
  value->token = (Lexeme){.span = token->span, .name = token->name};
  return token->kind;
}

// Messages are written elsewhere, so this only notes where the parser has stopped.
#define yyerror(parser, message) ((parser)->stop = yylval.token.span)

#define SPAN(first, last) spanning((first).span, (last).span)
#define TYPE(kind, word) ((Specifiers){.type = (kind), .span = (word).span})
#define PREFIX(kind, sign, operand) new_prefix(parser, kind, (sign).span, operand)
#define INFIX(kind, left, sign, right) new_infix(parser, kind, ARITH_NONE, left, (sign).span, right)
#define BINARY(operation, left, sign, right) \
  new_infix(parser, EXPR_BINARY, operation, left, (sign).span, right)
#define HEADED(kind, keyword, head, body) new_headed(parser, kind, (keyword).span, head, body)
#define STATEMENT(kind, place, value) new_value_stmt(parser, kind, place, nullptr, value)
}

%token END 0 "the end of the file"
%token <token>
  NAME "a name"  NUMBER "a number"  STRING "a string"
  INT "'int'"  FLOAT "'float'"  CHAR "'char'"  VOID "'void'"  CONST "'const'"  STATIC "'static'"
  IF "'if'"  ELSE "'else'"  WHILE "'while'"  FOR "'for'"  BREAK "'break'"  CONTINUE "'continue'"
  SWITCH "'switch'"  CASE "'case'"  DEFAULT "'default'"  RETURN "'return'"  PRINTF "'printf'"
  OR "'||'"  AND "'&&'"  EQUAL "'=='"  UNEQUAL "'!='"  AT_MOST "'<='"  AT_LEAST "'>='"
  BIT_OPERATOR "a bit operator"
  LOST_VALUE "an expression"  LOST_STATEMENT "a statement"  LOST_TYPE "a type"
  '(' ')' '[' ']' '{' '}' ';' '=' '?' '<' '>' '+' '-' '*' '/' '%' '!'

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

%type <expr> expr optional_expr element initialiser
%type <stmt> block stmt assignment clause case
%type <stmts> unit items declaration clauses for_start for_step cases
%type <symbol> definition parameter
%type <specifiers> specifiers type
%type <count> dimensions initialisers parameters parameter_list arguments argument_list

%%

program
  : unit  { parser->declarations = $1.first; }
  ;

unit
  : %empty                { $$ = (StmtList){}; }
  | unit declaration ';'  { $$ = join_statements($1, $2); }
  | unit specifiers NAME '(' parameters ')' block
      { $$ = join_statements($1, one_statement(new_function(parser, $2, $3, $5, $6.span, $7))); }
  | unit specifiers NAME '(' parameters ')' ';'  { $$ = $1; skip_prototype(parser, $2, $3, $5); }
  | unit LOST_STATEMENT
  ;

// ---- Declarations ----

type
  : INT        { $$ = TYPE(TYPE_INT, $1); }
  | FLOAT      { $$ = TYPE(TYPE_FLOAT, $1); }
  | CHAR       { $$ = TYPE(TYPE_CHAR, $1); }
  | VOID       { $$ = TYPE(TYPE_VOID, $1); }
  | LOST_TYPE  { $$ = TYPE(TYPE_ERROR, $1); }
  ;

specifiers
  : type
  | CONST type   { $$ = TYPE($2.type, $1); $$.is_const = true; }
  | STATIC type  { $$ = TYPE($2.type, $1); $$.is_static = true; }
  ;

declaration
  : specifiers definition  { $$ = one_statement(declare_first(parser, $1, $2)); }
  | declaration ',' definition
      { $$ = join_statements($1, one_statement(declare_next(parser, $1.last, $3))); }
  ;

definition
  : NAME                             { $$ = new_variable(parser, $1, 0, nullptr); }
  | NAME '=' initialiser             { $$ = new_variable(parser, $1, 0, $3); }
  | NAME dimensions                  { $$ = new_variable(parser, $1, $2, nullptr); }
  | NAME dimensions '=' initialiser  { $$ = new_variable(parser, $1, $2, $4); }
  ;

dimensions
  : '[' optional_expr ']'             { $$ = add_pending(parser, 0, $2); }
  | dimensions '[' optional_expr ']'  { $$ = add_pending(parser, $1, $3); }
  ;

initialiser
  : expr
  | '{' '}'               { $$ = new_list(parser, SPAN($1, $2), 0); }
  | '{' initialisers '}'  { $$ = new_list(parser, SPAN($1, $3), $2); }
  ;

initialisers
  : initialiser                   { $$ = add_pending(parser, 0, $1); }
  | initialisers ',' initialiser  { $$ = add_pending(parser, $1, $3); }
  ;

parameters
  : %empty  { $$ = 0; }
  | VOID  { $$ = 0; report_unofficial(parser->diagnostics, parser->language, $1.span, "'(void)'"); }
  | parameter_list
  ;

parameter_list
  : parameter                     { $$ = add_pending(parser, 0, $1); }
  | parameter_list ',' parameter  { $$ = add_pending(parser, $1, $3); }
  ;

parameter
  : specifiers NAME             { $$ = new_parameter(parser, $1, $2, 0); }
  | specifiers NAME dimensions  { $$ = new_parameter(parser, $1, $2, $3); }
  | LOST_VALUE                  { $$ = nullptr; }
  ;

// ---- Statements ----

block
  : '{' items '}'  { $$ = new_block(parser, SPAN($1, $3), $2.first); }
  ;

items
  : %empty                 { $$ = (StmtList){}; }
  | items declaration ';'  { $$ = join_statements($1, $2); }
  | items stmt             { $$ = join_statements($1, one_statement($2)); }
  ;

stmt
  : ';'       { $$ = new_stmt(parser, STMT_EMPTY, $1.span); }
  | expr ';'  { $$ = STATEMENT(STMT_EXPRESSION, $1->span, $1); }
  | assignment ';'
  | block
  | IF '(' expr ')' stmt %prec THEN  { $$ = new_if(parser, $1.span, $3, $5, nullptr); }
  | IF '(' expr ')' stmt ELSE stmt   { $$ = new_if(parser, $1.span, $3, $5, $7); }
  | WHILE '(' expr ')' stmt          { $$ = HEADED(STMT_WHILE, $1, $3, $5); }
  | FOR '(' for_start ';' optional_expr ';' for_step ')' stmt
      {
        $$ = HEADED(STMT_FOR, $1, $5, $9);
        $$->start = $3.first;
        $$->step = $7.first;
      }
  | SWITCH '(' expr ')' '{' cases '}'  { $$ = HEADED(STMT_SWITCH, $1, $3, $6.first); }
  | BREAK ';'                 { $$ = new_stmt(parser, STMT_BREAK, $1.span); }
  | CONTINUE ';'              { $$ = new_stmt(parser, STMT_CONTINUE, $1.span); }
  | RETURN optional_expr ';'  { $$ = STATEMENT(STMT_RETURN, $1.span, $2); }
  | PRINTF '(' arguments ')' ';'
      { $$ = STATEMENT(STMT_EXPRESSION, $1.span, new_call(parser, nullptr, SPAN($1, $4), $3)); }
  | LOST_STATEMENT  { $$ = new_stmt(parser, STMT_ERROR, $1.span); }
  ;

assignment
  : NAME '=' expr     { $$ = new_value_stmt(parser, STMT_ASSIGN, $2.span, new_name(parser, $1), $3); }
  | element '=' expr  { $$ = new_value_stmt(parser, STMT_ASSIGN, $2.span, $1, $3); }
  ;

cases
  : %empty      { $$ = (StmtList){}; }
  | cases case  { $$ = join_statements($1, one_statement($2)); }
  ;

case
  : CASE expr ':' items  { $$ = HEADED(STMT_CASE, $1, $2, $4.first); }
  | DEFAULT ':' items    { $$ = HEADED(STMT_CASE, $1, nullptr, $3.first); }
  ;

for_start
  : for_step
  | declaration
  ;

for_step
  : %empty  { $$ = (StmtList){}; }
  | clauses
  ;

clauses
  : clause              { $$ = one_statement($1); }
  | clauses ',' clause  { $$ = join_statements($1, one_statement($3)); }
  ;

clause
  : assignment
  | expr  { $$ = STATEMENT(STMT_EXPRESSION, $1->span, $1); }
  ;

// ---- Expressions ----

optional_expr
  : %empty  { $$ = nullptr; }
  | expr
  ;

element
  : NAME '[' expr ']'     { $$ = new_index(parser, new_name(parser, $1), $2.span, $3, $4.span); }
  | element '[' expr ']'  { $$ = new_index(parser, $1, $2.span, $3, $4.span); }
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
  | NAME                    { $$ = new_name(parser, $1); }
  | element
  | NAME '(' arguments ')'  { $$ = new_call(parser, $1.name, SPAN($1, $4), $3); }
  | '(' expr ')'            { $$ = parenthesise($2, SPAN($1, $3)); }
  | '+' expr %prec SIGN     { $$ = PREFIX(EXPR_PLUS, $1, $2); }
  | '-' expr %prec SIGN     { $$ = PREFIX(EXPR_NEGATE, $1, $2); }
  | '!' expr %prec SIGN     { $$ = PREFIX(EXPR_NOT, $1, $2); }
  | '(' type ')' expr %prec SIGN  { $$ = new_cast(parser, SPAN($1, $3), $2.type, $4); }
  | expr '*' expr           { $$ = BINARY(ARITH_MUL, $1, $2, $3); }
  | expr '/' expr           { $$ = BINARY(ARITH_DIV, $1, $2, $3); }
  | expr '%' expr           { $$ = BINARY(ARITH_REM, $1, $2, $3); }
  | expr '+' expr           { $$ = BINARY(ARITH_ADD, $1, $2, $3); }
  | expr '-' expr           { $$ = BINARY(ARITH_SUB, $1, $2, $3); }
  | expr '<' expr           { $$ = BINARY(ARITH_LT, $1, $2, $3); }
  | expr '>' expr           { $$ = BINARY(ARITH_GT, $1, $2, $3); }
  | expr AT_MOST expr       { $$ = BINARY(ARITH_LE, $1, $2, $3); }
  | expr AT_LEAST expr      { $$ = BINARY(ARITH_GE, $1, $2, $3); }
  | expr EQUAL expr         { $$ = BINARY(ARITH_EQ, $1, $2, $3); }
  | expr UNEQUAL expr       { $$ = BINARY(ARITH_NE, $1, $2, $3); }
  | expr AND expr           { $$ = INFIX(EXPR_AND, $1, $2, $3); }
  | expr OR expr            { $$ = INFIX(EXPR_OR, $1, $2, $3); }

  // What follows is not SysY.
  | LOST_VALUE  { $$ = new_expr(parser->arena, EXPR_ERROR, $1.span, $1.span.begin); }
  | expr BIT_OPERATOR expr
      { report_bit_operator(parser, $2.span, false); $$ = INFIX(EXPR_ERROR, $1, $2, $3); }
  | BIT_OPERATOR expr %prec SIGN
      { report_bit_operator(parser, $1.span, true); $$ = PREFIX(EXPR_ERROR, $1, $2); }
  | expr '?' expr ':' expr %prec '?'
      {
        report_not_in_sysy(parser, $2.span, "'?:' operator", "use 'if' and 'else'");
        $$ = INFIX(EXPR_ERROR, $1, $2, INFIX(EXPR_ERROR, $3, $2, $5));
      }
  ;
