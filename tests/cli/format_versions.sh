# The model files kept for each format version, from synthetic voices, still load and decide rightly.
# To add a new version's files: bash format_versions.sh PROGRAM VERSION
kept=$(realpath "$(dirname "$0")")/format_versions
source "$(dirname "$0")/common.bash"

systems="dtw hybrid default" # the hybrid holds the models of hmm and nda

# At 8 kHz, to keep the files small.
say_open() {
  say "$1" "$2" open wide.wav
  mkdir -p "$(dirname "$3")"
  sox -R -V1 wide.wav -r 8000 "$3"
}

if (($# == 2)); then
  for take in 0 1 3; do
    for voice in zac steph norbert boris travis m2 shelby Alicia david; do
      say_open $voice $take background/$voice/open/$take.wav
    done
    say_open f3 $take alice$take.wav
  done
  for system in $systems; do
    expect 0 "" train --system $system --false-accept 0.1 --background background --output $system-world.sayso
    expect 0 "" enrol --world $system-world.sayso --text open --output $system-speaker.sayso alice?.wav
  done
  expect 0 "" enrol --output built-in-speaker.sayso alice?.wav
  install -D -m 644 -t "$kept/$2" ./*.sayso
fi

say_open f3 2 attempt.wav
say_open m3 2 stranger.wav
for version in "$kept"/*; do
  for system in $systems; do
    models=(--world "$version/$system-world.sayso" --speaker "$version/$system-speaker.sayso")
    expect 0 "^accept" verify "${models[@]}" attempt.wav
    expect 1 "^reject" verify "${models[@]}" stranger.wav
  done
  expect 0 "^accept" verify --speaker "$version/built-in-speaker.sayso" attempt.wav
  expect 1 "^reject" verify --speaker "$version/built-in-speaker.sayso" stranger.wav
done
