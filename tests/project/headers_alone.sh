#!/usr/bin/env bash
# headers_alone.sh INCLUDE_FOLDER COMPILER...
# Every header compiles as the only include of a unit. The roll-ups only list such headers, and are left to
# one_definition.sh.
set -euo pipefail
cd "$1"
shift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# A header that includes one of these anyway gets it precompiled, which hides no missing include.
slow=(sayso/detail/linear_algebra.hpp sayso/detail/xtensor.hpp)
for door in "${slow[@]}"; do
  echo "#include <$door>" >"$scratch/${door##*/}"
  "$@" -x c++-header "$scratch/${door##*/}" -o "$scratch/${door##*/}.gch"
done

status=0
for header in $(find sayso -mindepth 2 -name '*.hpp' | sort); do
  includes=$("$1" -MM -MG -nostdinc -I. -x c++ - <<<"#include <$header>")
  precompiled=()
  for door in "${slow[@]}"; do
    [[ $includes == *"$door"* ]] && precompiled=(-include "$scratch/${door##*/}") && break
  done
  "$@" "${precompiled[@]}" -fsyntax-only -x c++ - <<<"#include <$header>" || { echo "FAILED: $header"; status=1; }
done
exit $status
