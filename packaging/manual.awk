# Makes a manual page from a template, so that the options are described in one place. The first
# file is what the program prints for --help; its lists take the place of the template's @OPTIONS@.
#
#   build/sysyc --help | awk -v version=1.0.0 -f packaging/manual.awk - packaging/sysyc.1.in

function roff(text) {
  gsub(/-/, "\\-", text)
  return text
}

function add(line) { options = options line "\n" }

NR == FNR {
  if ($0 ~ /^[A-Z].*:$/) {
    add(".SS " substr($0, 1, length($0) - 1))
  } else if (match($0, /^(Dialects|Targets|Parts):/)) {
    add(".SS " substr($0, 1, RLENGTH - 1) "\n" roff(substr($0, RLENGTH + 2)))
  } else if (match($0, /^  (-o FILE|-WNAME, [^ ]+|[^ ]+) +/) && $1 != "sysyc") {
    term = substr($0, 3, RLENGTH - 2)
    sub(/ +$/, "", term)
    add(".TP\n\\fB" roff(term) "\\fR\n\\&" roff(substr($0, RLENGTH + 1)))
  }
  next
}

$0 == "@OPTIONS@" { printf "%s", options; next }

{ sub(/@VERSION@/, version); print }
