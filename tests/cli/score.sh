# Batches: order, bad trials, threads, shards and pipes.
source "$(dirname "$0")/common.bash"
for voice in f3 m3 m7; do
  for take in 0 1 3; do say $voice $take "open sesame" enrolled/$voice/open_sesame/$take.wav; done
  say $voice 2 "open sesame" $voice.wav
done
{
  printf 'model\tpath\tlabel\n'
  for model in f3 m3 m7; do
    for voice in f3 m3 m7; do
      printf '%s\t%s\t%s\n' $model/open_sesame $voice.wav "$([[ $model == "$voice" ]] && echo target || echo impostor)"
    done
    printf '%s\t%s\timpostor\n' $model/open_sesame missing.wav "=1+1" f3.wav
  done
} >trials.tsv
run=(score --enrol enrolled --trials trials.tsv)

expect 0 "6 of 15 trials are unscorable" "${run[@]}" --threads 2 --output scores.tsv
[[ $(grep -c $'missing.wav\t\tunscorable.*unreadable' scores.tsv) == 3 ]] || fail "a missing file is not named"
[[ $(grep -cE $'^(f3|m3|m7)/open_sesame\t\\1.wav\t[^\t]+\taccept' scores.tsv) == 3 ]] || fail "a target is not accepted"
! grep -q '^=' scores.tsv || fail "a name would run as a formula"
expect 0 "impostor" evaluate --trials trials.tsv --scores scores.tsv

expect 0 "" "${run[@]}" --threads 1 --output one-thread.tsv
cmp scores.tsv one-thread.tsv
for shards in 4 20; do
  for ((shard = 1; shard <= shards; ++shard)); do "$sayso" "${run[@]}" --shard $shard/$shards --output - 2>/dev/null; done | cmp - scores.tsv
done
cut -f 1,2 trials.tsv | "$sayso" score --enrol enrolled --trials - --output - 2>/dev/null | cmp - scores.tsv

# Enough attempts for several blocks, each met again in a later one. A fault in the last row precedes all output.
awk 'BEGIN { print "model\tpath\tstart"; for (i = 0; i < 1400; ++i) print "f3/open_sesame\tf3.wav\t" i % 700 / 100000 }' >long.tsv
"$sayso" score --enrol enrolled --trials long.tsv --threads 2 --output - | tail -n +2 >long-scores.tsv
[[ $(grep -c accept long-scores.tsv) == 1400 ]] || fail "a long list lost trials"
cmp <(head -700 long-scores.tsv) <(tail -700 long-scores.tsv)
printf 'f3/open_sesame\tf3.wav\tsoon\n' >>long.tsv
expect 2 "line 1402" score --enrol enrolled --trials long.tsv --threads 2 --output -
! grep -q accept output || fail "scores were written before the list's fault was found"

sox f3.wav half.wav trim 0 0.4
printf 'model\tpath\nf3/open_sesame\thalf.wav\n' >half.tsv
expect 0 $'reject.*\tcut-off' score --enrol enrolled --trials half.tsv --output -

expect 2 "no shard" "${run[@]}" --shard 0/2 --output part.tsv
expect 2 "is an input" "${run[@]}" --output trials.tsv
cut -f 2 trials.tsv >no-model.tsv
expect 2 "model" score --enrol enrolled --trials no-model.tsv --output scores.tsv
cmp scores.tsv one-thread.tsv
