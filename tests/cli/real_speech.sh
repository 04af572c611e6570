# Error rates on one fold of real telephone speech: a guard against regressions, with room for rounding.
[[ -n ${SAYSO_CORPORA-} ]] || { echo "SAYSO_CORPORA is not set" && exit 77; }
protocol=$(realpath "$SAYSO_CORPORA/protocols/phone-word-a")
source "$(dirname "$0")/common.bash"

# check MOST_MISSED [--world FILE]: at most 3% of impostors pass, and at most MOST_MISSED % of targets fail.
check() {
  expect 0 "" score "${@:2}" --enrol "$protocol/enrol.tsv" --trials "$protocol/trials.tsv" --output scores.tsv
  paste <(cut -f 4 "$protocol/trials.tsv") <(cut -f 4 scores.tsv) | awk -v most="$1" '
    { trials[$1]++; accepted[$1] += $2 == "accept" }
    END {
      false_accepts = 100 * accepted["impostor"] / trials["impostor"]
      false_rejects = 100 - 100 * accepted["target"] / trials["target"]
      printf "false accepts %.2f%%, false rejects %.2f%%\n", false_accepts, false_rejects
      exit false_accepts > 3 || false_rejects > most
    }' || fail "too many errors"
}

expect 0 "" train --system dtw --background "$protocol/background.tsv" --output dtw.world
check 40 --world dtw.world
expect 0 "" train --background "$protocol/background.tsv" --output default.world
check 25 --world default.world
check 40
