#!/usr/bin/env bash
# listings.sh ROOT
# The lines of a fence that follows "<!-- listing: FILE -->" appear, in order, in that file.
set -euo pipefail
cd "$1"
find README.md docs -name '*.md' -print0 | xargs -0 awk '
  function trimmed(text) { gsub(/^[ \t]+|[ \t]+$/, "", text); return text }
  function complain(text) { print FILENAME ":" FNR ": " text; failed = 1 }
  /^<!-- listing: .* -->$/ { source = $3; fence_due = 1; ++listings; next }
  fence_due { fence_due = 0; inside = /^```/; if (!inside) complain("a fence must follow the marker"); next }
  inside && /^```/ { inside = 0; close(source) }
  inside && NF {
    found = 0
    while (!found && (getline line <source) > 0) found = trimmed(line) == trimmed($0)
    if (!found) { complain("not in " source ", or out of order: " $0); inside = 0; close(source) }
  }
  END { print listings + 0 " listings"; exit failed || !listings }'
