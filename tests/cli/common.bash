# Sourced by the program's tests: a scratch folder, synthetic voices and checks.
set -euo pipefail
sayso=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
  echo "FAILED at line ${BASH_LINENO[-2]}: $*" >&2
  exit 1
}

# expect STATUS PATTERN ARGUMENT...: the program exits with STATUS, and its output matches PATTERN.
expect() {
  local wanted=$1 pattern=$2 status=0
  shift 2
  "$sayso" "$@" >output 2>&1 || status=$?
  ((status == wanted)) || fail "sayso $* exited with $status, not $wanted: $(cat output)"
  grep -Eq -- "$pattern" output || [[ -z $pattern ]] || fail "sayso $* did not say /$pattern/: $(cat output)"
}

# say VOICE TAKE WORDS FILE: takes differ in pace and pitch.
say() {
  mkdir -p "$(dirname "$4")"
  espeak-ng -v "en+$1" -s $((150 + 7 * $2)) -p $((46 + 3 * ($2 % 3))) -w "$4" "$3"
}

# Writes background/VOICE/PHRASE/TAKE.wav. Many of espeak-ng's voices are near twins; these are not.
make_background() {
  for voice in zac steph norbert boris travis m2 shelby Alicia david Andy edward anika; do
    for take in 0 1 2 3; do
      for phrase in open_sesame good_morning; do
        say $voice $take "${phrase/_/ }" background/$voice/$phrase/$take.wav
      done
    done
  done
}
