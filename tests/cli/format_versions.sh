# The model files kept for each format version, from synthetic voices, still load and decide rightly.
# To add a new version's files: bash format_versions.sh PROGRAM VERSION
kept=$(realpath "$(dirname "$0")")/format_versions
source "$(dirname "$0")/common.bash"

# At 8 kHz, to keep the files small.
say_open() {
  say "$1" "$2" open wide.wav
  mkdir -p "$(dirname "$3")"
  sox -R -V1 wide.wav -r 8000 "$3"
}

if (($# == 2)); then
  for take in 0 1 3; do
    for voice in m1 m2 m4 m5 m6 m7 f1 f2 f4 f5; do say_open $voice $take background/$voice/open/$take.wav; done
    say_open f3 $take alice$take.wav
  done
  expect 0 "" train --system dtw --false-accept 0.1 --background background --output world.sayso
  expect 0 "" enrol --world world.sayso --text open --output speaker.sayso alice?.wav
  expect 0 "" enrol --output built-in-speaker.sayso alice?.wav
  install -D -m 644 -t "$kept/$2" world.sayso speaker.sayso built-in-speaker.sayso
fi

say_open f3 2 attempt.wav
say_open m3 2 stranger.wav
for version in "$kept"/*; do
  models=(--world "$version/world.sayso" --speaker "$version/speaker.sayso")
  expect 0 "^accept" verify "${models[@]}" attempt.wav
  expect 1 "^reject" verify "${models[@]}" stranger.wav
  expect 0 "^accept" verify --speaker "$version/built-in-speaker.sayso" attempt.wav
  expect 1 "^reject" verify --speaker "$version/built-in-speaker.sayso" stranger.wav
done
