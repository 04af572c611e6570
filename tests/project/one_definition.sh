#!/usr/bin/env bash
# one_definition.sh INCLUDE_FOLDER COMPILER...
# Two units that include every header link together: no definition lacks its `inline`.
set -euo pipefail
cd "$1"
shift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

find sayso -name '*.hpp' | sort | sed 's/.*/#include <&>/' | "$@" -Og -c -x c++ - -o "$scratch/first.o"
cp "$scratch/first.o" "$scratch/second.o"
"$@" "$scratch/first.o" "$scratch/second.o" -x c++ - -o "$scratch/linked" -ltbb <<<'int main() {}'
