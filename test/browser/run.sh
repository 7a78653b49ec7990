#!/usr/bin/env bash
# The page of --emit=html and the playground, used in headless Chromium as a person would use them.
source "$(dirname "$0")/../lib.sh"
cd "$ROOT" || exit

# Of Node's report, this keeps the failures.
passes() {
  node --test --test-reporter=spec "test/browser/$1.js" >"$SCRATCH/report" ||
    ! sed -n '/failing tests/,$p' "$SCRATCH/report"
}

build() {
  make -s BUILD="${BUILD#"$ROOT"/}" "$@"
}

if [[ ${SANITIZE-} ]]; then
  skip "the pages in a browser" "they are tested with the plain build"
elif ! have chromium || ! have dot || ! have npm || (($(node -p 'parseInt(process.versions.node)') < 26)); then
  skip "the pages in a browser" "needs Chromium, Graphviz, npm and Node.js 26"
else
  check "npm's packages are installed" build npm-packages
  check "the page works" passes page
  if build wasi-tools 2>/dev/null; then
    check "the playground builds" build playground
    check "the playground works" passes playground
    check "the playground runs the cases" node test/browser/cases.js test/sysy/language
    check "the playground writes what sysyc does" node test/browser/bytes.js test/sysy/{optimiser,styles} bench/tuning
  else
    skip "the playground" "./setup.sh playground installs what it needs"
  fi
fi
finish
