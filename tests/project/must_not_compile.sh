#!/usr/bin/env bash
# must_not_compile.sh SOURCE COMPILER...
# The source must fail with a message that matches its first line, "// expect: REGEX".
set -euo pipefail
source=$1
shift
expected=$(sed -n '1s|^// expect: ||p' "$source")
[[ -n $expected ]] || { echo "$source does not start with '// expect: REGEX'"; exit 1; }
if output=$(LC_ALL=C "$@" -fsyntax-only "$source" 2>&1); then
  echo "$source compiled"
  exit 1
fi
grep -E -m1 -- "$expected" <<<"$output" || { echo "no line matches '$expected':"; echo "$output"; exit 1; }
