# Turns runtime/*.ll into the C table that include/codegen/runtime.h declares: one row for each
# function, declaration and variable. Comments between them are dropped.

function quoted(line) {
  gsub(/[\\"?]/, "\\\\&", line)
  return "\"" line "\\n\""
}

BEGIN {
  print "// Made from runtime/*.ll by scripts/embed-runtime.awk."
  print "#include \"codegen/runtime.h\"\n"
  print "const RuntimePiece runtime_pieces[] = {"
}

/^(define|declare|@)/ {
  file = FILENAME
  sub(/.*\//, "", file)
  sub(/\.ll$/, "", file)
  match($0, /@[A-Za-z0-9_.]+/)
  printf "{\"%s\", \"%s\",\n", file, substr($0, RSTART + 1, RLENGTH - 1)
  is_in_piece = 1
}

is_in_piece { print "  " quoted($0) }

/^(}|declare|@)/ {
  print "},"
  is_in_piece = 0
}

END {
  print "};"
  print "const uint32_t runtime_piece_count = ARRAY_LENGTH(runtime_pieces);"
}
