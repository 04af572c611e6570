#!/usr/bin/env bash
# layers.sh INCLUDE_FOLDER
# A folder includes only itself and lower layers, has a roll-up header, and reaches other libraries only
# through the doors made for them.
set -euo pipefail
cd "$1/sayso"

layers='detail
core
detail/linear_algebra
distance warping search covariance normalisation signal evaluation
features dtw gmm discriminant
hmm fusion
verification
selection
io'

status=0
for folder in */; do
  [[ $folder == detail/ || -f ${folder%/}.hpp ]] || { echo "$folder has no roll-up header"; status=1; }
done

grep -rE '^#include' -- * | awk -v layers="$layers" '
  function part(path) {
    sub(/\.hpp$/, "", path)
    if (!(path in layer)) sub(/\/.*/, "", path)
    return path
  }
  function complain(text) { print file ": " text; failed = 1 }
  BEGIN {
    for (row = split(layers, rows, "\n"); row > 0; --row)
      for (i = split(rows[row], names, " "); i > 0; --i) layer[names[i]] = row
  }
  {
    split($0, pieces, /:#include [<"]|[>"]/)
    file = pieces[1]; included = pieces[2]; from = part(file)
    if (!(from in layer)) complain("its folder is in no layer")
    else if (sub(/^sayso\//, "", included)) {
      to = part(included)
      if (to != from && !(to in layer && layer[to] < layer[from])) complain("includes " included ", which is not below it")
    } else if (included ~ /^(xsimd|xtensor)\//) {
      if (from !~ /^detail/) complain("includes " included " outside detail/")
    } else if (included ~ /\.h(pp)?$/ && from != "io" && file != "core/tbb_executor.hpp")
      complain("includes " included ", which would have to be linked")
  }
  END { exit failed }' || status=1
exit $status
