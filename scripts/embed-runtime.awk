# Makes the C tables that include/codegen/runtime_text.h declares. A file of LLVM text gives one row
# for each function, declaration and variable. The C files give one row for each paragraph, without
# its comments.

function quoted(line) {
  gsub(/[\\"?]/, "\\\\&", line)
  return "  \"" line "\\n\""
}

function start_piece(name) {
  printf "{\"%s\", \"%s\",\n", file, name
  is_in_piece = 1
}

function end_piece() {
  if (is_in_piece) print "},"
  is_in_piece = 0
}

function start_table(name) {
  if (name == table) return
  end_piece()
  if (table) print "{0}};"
  if (name) print "const RuntimePiece runtime_" name "[] = {"
  table = name
}

BEGIN {
  print "// Made from runtime/ by scripts/embed-runtime.awk."
  print "#include \"codegen/runtime_text.h\"\n"
}

FNR == 1 {
  end_piece()
  file = FILENAME
  gsub(/.*\/|\.[a-z]+$/, "", file)
  is_c = FILENAME ~ /\.c$/
  start_table(is_c ? "source" : "text_" file)
}

is_c && /^#/ { is_preprocessor = 1 }
is_c && /^$/ { end_piece(); is_preprocessor = 0 }
is_c && !is_in_piece && !is_preprocessor && !/^\/\// && match($0, /sysy_[a-z_]+/) {
  start_piece(substr($0, RSTART, RLENGTH))
}

!is_c && /^; ---- / { file = $3 }
!is_c && /^(define|declare|@)/ && match($0, /@[A-Za-z0-9_.]+/) {
  start_piece(substr($0, RSTART + 1, RLENGTH - 1))
}

is_in_piece { print quoted($0) }
!is_c && /^(}|declare|@)/ { end_piece() }

END { start_table("") }
