# Prints a valid SysY program that is large in one direction, to show that no direction costs the
# compiler more than linear time.
#
#   awk -f scripts/shapes.awk SHAPE N > big.sy
#   awk -f scripts/shapes.awk                     lists the shapes

# Prints the text n times. In it, # stands for the round, from 1, and $ for the round before.
function times(text,    parts, count, round, i, mark) {
  gsub(/[#$]/, "|&|", text)
  count = split(text, parts, /\|/)
  for (round = 1; round <= n; round++)
    for (i = 1; i <= count; i++) {
      mark = parts[i]
      printf "%s", (mark == "#" ? round : mark == "$" ? round - 1 : mark)
    }
}

function open_main() { print "int main() {\n  int x = getint(), y = 1;" }

# Each shape leaves main open, with its result in y.
function write_shape(shape) {
  if (shape == "parameters") {
    printf "int f(int p0"; times(", int p#"); print ") {"; times("  p# = p# + p$ * 3;\n")
    print "  return p" n ";\n}"; open_main(); printf "  y = f(x"; times(", x + #"); print ");"
  } else if (shape == "globals") {
    print "int g0;"; times("int g# = #;\n"); open_main(); times("  g# = g# + g$ + x;\n")
    print "  y = g" n ";"
  } else if (shape == "constants") {
    print "const int c0 = 1;"; times("const int c# = c$ * 3 + #;\n"); open_main()
    print "  y = c" n ";"
  } else if (shape == "call-chain") {
    print "int f0(int a) { return a; }"; times("int f#(int a) { return f$(a + #) * 3; }\n")
    open_main(); print "  y = f" n "(x);"
  } else if (shape == "call-tree") {
    print "int f0(int a) { return a + getch(); }"
    times("int f#(int a) { if (a < 1) return #; return f$(a - 1) + f$(a - 2); }\n")
    open_main(); print "  y = f" n "(x);"
  } else if (shape == "nested-calls") {
    print "int f(int a) { return a * 3 + 1; }"; open_main()
    printf "  y = "; times("f("); printf "x"; times(")"); print ";"
  } else if (shape == "subscripts") {
    print "int a[4] = {1, 2, 3, 0};"; open_main()
    printf "  y = "; times("a["); printf "x"; times("]"); print ";"
  } else if (shape == "negations") {
    open_main(); printf "  y = "; times("-!"); print "x;"
  } else if (shape == "scopes") {
    open_main(); times("{ int t = x + #; int x = t * y;\n"); print "y = x;"; times("}"); print ""
  } else if (shape == "else-chain") {
    open_main(); times("  if (x * 350 == #) { y = y + #; putch(10); } else\n"); print "  y = 0;"
  } else if (shape == "if-nest") {
    open_main(); times("if (x * 350 > #) { y = y * 3 + getch();\n"); times("}"); print ""
  } else if (shape == "loop-nest") {
    open_main(); times("int i# = 0; while (i# < x) { i# = i# + 1;\n"); print "y = y * 3 + 1;"
    times("}"); print ""
  } else if (shape == "loop-variables") {
    open_main(); print "  int v0 = x;"; times("  int v# = #;\n"); print "  while (v0 > 0) {"
    times("    v# = v# * 3 + v$;\n"); print "    v0 = v0 - 1;\n  }\n  y = v" n ";"
  } else if (shape == "breaks") {
    open_main(); print "  while (y < x) {\n    y = y + 1;"
    times("    if (y * x == #) break;\n    if (y - x == #) continue;\n"); print "  }"
  } else if (shape == "returns") {
    open_main(); times("  if (x == # + 1) return y; y = y * 3 + #;\n")
  } else if (shape == "array-stores") {
    print "int a[" n + 1 "], b[" n + 1 "];"; open_main()
    times("  a[#] = a[$] + b[x]; b[x] = a[#] * 3;\n"); print "  y = a[x];"
  } else if (shape == "local-arrays") {
    open_main(); times("  int a#[2] = {y, #}; y = y + a#[x];\n")
  } else if (shape == "array-loops") {
    print "int a[64], b[64];"; open_main()
    times("  y = 0; while (y < x) { a[y] = a[y] + b[y] * #; y = y + 1; } b[0] = b[0] + a[0];\n")
    print "  y = b[0];"
  } else {
    print "shapes.awk: no shape named " shape > "/dev/stderr"
    exit 2
  }
}

BEGIN {
  if (ARGC < 3) {
    print "parameters globals constants call-chain call-tree nested-calls subscripts negations",
          "scopes else-chain if-nest loop-nest loop-variables breaks returns array-stores",
          "local-arrays array-loops"
    exit
  }
  n = ARGV[2] + 0
  write_shape(ARGV[1])
  print "  putint(y);\n  return 0;\n}"
}
