#!/usr/bin/env bash
# headers_alone.sh INCLUDE_FOLDER COMPILER...
# Every header compiles as the only include of a unit. The roll-ups only list such headers, and are left to
# one_definition.sh.
set -euo pipefail
cd "$1"
shift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# A header that includes this anyway gets it precompiled, which hides no missing include.
slow=sayso/detail/xtensor.hpp
echo "#include <$slow>" >"$scratch/slow.hpp"
"$@" -x c++-header "$scratch/slow.hpp" -o "$scratch/slow.hpp.gch"

status=0
for header in $(find sayso -mindepth 2 -name '*.hpp' | sort); do
  includes=$("$1" -MM -MG -nostdinc -I. -x c++ - <<<"#include <$header>")
  precompiled=()
  if [[ $includes == *"$slow"* ]]; then precompiled=(-include "$scratch/slow.hpp"); fi
  "$@" "${precompiled[@]}" -fsyntax-only -x c++ - <<<"#include <$header>" || { echo "FAILED: $header"; status=1; }
done
exit $status
