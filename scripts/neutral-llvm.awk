# Makes one text of clang's output for several files, each after a line `; ---- NAME`. It names no
# target, has only spellings that LLVM 12 to 22 all read, and can be cut into pieces:
#
#   - Whatever the runtime defines is internal, and starts with __sysy_.
#   - Every function has the attributes #0, which the writer defines. All but the hot ones are
#     `optnone`; see HOT in runtime/libc.h.
#   - Types and branch weights are written in place. Other metadata is dropped.

# Replaces each match of the pattern by its entry in the table, if it has one.
function substitute(text, pattern, table,    done, word) {
  for (done = ""; match(text, pattern); text = substr(text, RSTART + RLENGTH)) {
    word = substr(text, RSTART, RLENGTH)
    done = done substr(text, 1, RSTART - 1) (word in table ? table[word] : word)
  }
  return done text
}

function global_name(line) {
  match(line, GLOBAL)
  return substr(line, RSTART, RLENGTH)
}

function note_name(name,    bare) {
  bare = substr(name, 2)
  sub(/^sysy_/, "", bare)
  sub(/^\.str/, file ".text", bare)
  names[name] = "@__sysy_" bare
}

function attributes_of(line,    group) {
  match(line, /#[0-9]+/)
  group = groups[substr(line, RSTART, RLENGTH)]
  return (group ~ / noreturn / ? " noreturn" : "") \
         (group !~ / hot / ? " noinline optnone" : group ~ / noinline / ? " noinline" : "") " #0 {"
}

function neutral(line,    string) {
  if (match(line, / c".*/)) {
    string = substr(line, RSTART, RLENGTH)
    line = substr(line, 1, RSTART - 1)
  }
  if (line ~ /^define/) sub(/ #[0-9]+ \{$/, attributes_of(line), line)
  else sub(/ #[0-9]+/, "", line)
  while (gsub(DROPPED " ", " ", line)) continue
  gsub(DROPPED ",", ",", line)
  gsub(DROPPED "\\)", ")", line)
  sub(DROPPED "$", "", line)
  # A course's library may replace ours, and its char may have a sign.
  gsub(/zeroext i8/, "i8", line)
  gsub(/i8 zeroext/, "i8", line)
  sub(/ +; preds = .*/, "", line)
  gsub(/, !(llvm\.loop|range|noalias|alias\.scope) ![0-9]+/, "", line)
  if (line ~ / = (cmpxchg|atomicrmw) /) sub(/, align [0-9]+/, "", line)
  sub(/^define/, "define internal", line)
  if (line ~ /^@/ && line !~ / = private /) sub(/ = /, " = internal ", line)
  line = substitute(line, "![0-9]+", metadata)
  line = substitute(line, "%(struct|union)\\.[A-Za-z0-9_.]+", types)
  return substitute(line, GLOBAL, names) string
}

function finish_file(    i, line, name) {
  for (i = 1; i <= count; i++) {
    line = neutral(lines[i])
    if (line ~ /^(define|declare|@)/) {
      name = global_name(line)
      if (line ~ /^declare/ && (name in seen || name ~ /^@__sysy_/)) continue
      if (name in seen) {
        print name " is defined in two files" >"/dev/stderr"
        exit 1
      }
      seen[name]
      if (line ~ /^define/ || previous == "}") print ""
    }
    print previous = line
  }
  count = 0
  split("", names)
}

BEGIN {
  GLOBAL = "@[A-Za-z0-9_.]+"
  DROPPED = " (dso_local|(local_)?unnamed_addr|internal|noundef|nonnull|nocapture|noalias|returned" \
            "|readonly|writeonly|readnone|immarg|dereferenceable(_or_null)?\\([0-9]+\\))"
  print "; Made from runtime/*.c by scripts/compile-runtime.sh. Do not edit."
}

/^; ---- / { finish_file(); file = $3; print "\n" $0; next }
/^attributes / { groups[$2] = $0; next }
/^![0-9]/ { metadata[$1] = substr($0, length($1) + 4); next }
/^%.* = type / { types[$1] = substr($0, length($1) + 9); next }
/^(define|@)/ || /^declare .*@sysy_/ { note_name(global_name($0)) }
/^(;|!|source_filename|target |$)/ || / = external / || /@llvm\.(lifetime|experimental)/ { next }
{ lines[++count] = $0 }

END { finish_file() }
