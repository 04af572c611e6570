# `sayso select`, and a world model trained on what it chose.
source "$(dirname "$0")/common.bash"
make_background
choose() { expect "$1" "$2" select --background background --max-trials 150 "${@:3}"; }

choose 0 "Chosen: [3-6] of 20" --min-size 3 --max-size 6 --keep 19 --threads 1 --output one.tsv --plot sizes.svg
choose 0 '"chosen"' --min-size 3 --max-size 6 --keep 19 --threads 2 --output two.tsv --json
cmp one.tsv two.tsv
[[ $(cut -f 2 one.tsv | grep -c ' 19$') == 4 ]] || fail "not four subsets with the kept feature: $(cat one.tsv)"
grep -q "Features in the subset" sizes.svg
choose 0 "rejects .* of the true" --criterion paper --search backward --min-size 19
choose 0 "Chosen" --criterion leave-one-out --search plus-l-take-away-r -l 1 -r 3 --min-size 18 --client m2
choose 0 "Subsets costed: 840" --criterion eer --search exhaustive --max-size 2 --fixed-alignment

choose 2 "21 features cannot be chosen from 20" --max-size 21
choose 2 "both 2" --search plus-l-take-away-r -l 2 -r 2
choose 2 "speaker 'nobody'" --client nobody
mkdir alone && cp -r background/m2 alone
expect 2 "needs impostors" select --background alone

train() { expect "$1" "$2" train --background background --output "$3" "${@:4}"; }
train 0 "" all.world --system dtw
train 0 "" few.world --system dtw --features one.tsv
for take in 0 1 2; do say f3 $take "open sesame" alice$take.wav; done
for world in all few; do expect 0 "" enrol --world $world.world --text "open sesame" --output $world.alice alice[01].wav; done
score() { "$sayso" verify --world "$1.world" --speaker "$1.alice" "$2" 2>/dev/null | grep -Po "score \K[-.0-9]+"; }
awk "BEGIN { exit !($(score few alice2.wav) > $(score few background/m2/open_sesame/0.wav)) }" || fail "an impostor scores higher"
[[ $(score few alice2.wav) != $(score all alice2.wav) ]] || fail "the subset does not change the score"
train 2 "needs --system dtw" bad.world --system hmm --features one.tsv
printf 'features,chosen\n3 20,yes\n' >bad.tsv && train 2 "feature 20" bad.world --system dtw --features bad.tsv
printf 'features,chosen\n3 x,yes\n' >bad.tsv && train 2 "line 2: 'x'" bad.world --system dtw --features bad.tsv
printf 'features,chosen\n3,no\n' >bad.tsv && train 2 "no row" bad.world --system dtw --features bad.tsv
