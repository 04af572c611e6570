# Every system trains, enrols, accepts and rejects through the same commands.
source "$(dirname "$0")/common.bash"
make_background
for take in 0 1 2 3; do say f3 $take "open sesame" alice$take.wav; done
say m3 1 "open sesame" stranger.wav
sox -n -r 16000 silence.wav trim 0 1

for system in default dtw hmm nda hybrid; do
  expect 0 "" train --system $system --background background --output $system.world
  world=(--world $system.world)
  expect 0 "enrolled 3 takes" enrol "${world[@]}" --text "open sesame" --output $system.alice alice[013].wav
  expect 0 "^accept" verify "${world[@]}" --speaker $system.alice alice2.wav
  expect 1 "^reject" verify "${world[@]}" --speaker $system.alice stranger.wav
  expect 2 "no-speech" verify "${world[@]}" --speaker $system.alice silence.wav
  expect 2 "not-enrolled" verify "${world[@]}" --speaker $system.alice --text "good morning" alice2.wav
  expect 0 "system: \"$system\"" inspect $system.world
done

expect 2 "another world" verify --world dtw.world --speaker hmm.alice alice2.wav
expect 2 "another world" verify --speaker dtw.alice alice2.wav
expect 2 "holds a speaker" verify --world dtw.alice --speaker dtw.alice alice2.wav
expect 2 "not a world model" train --system dtw --background background --output dtw.alice

# Narrow-band audio against a wide-band model is refused by name, whatever rate its file claims.
sox -R alice2.wav -r 8000 narrow.wav
sox -R narrow.wav -r 16000 upsampled.wav
for file in narrow.wav upsampled.wav; do
  expect 2 "narrow-band" verify --world dtw.world --speaker dtw.alice $file
done

# A speaker moves to another world by --add, and follows a lineage unasked.
expect 0 "enrolled 3 takes" enrol --world dtw.world --add --output hmm.alice
expect 0 "^accept" verify --world dtw.world --speaker hmm.alice alice2.wav
expect 0 "" train --system dtw --lineage built-in --background background --output earlier.world
expect 0 "" enrol --world earlier.world --text "open sesame" --output earlier.alice alice[013].wav
expect 0 "^accept" verify --speaker earlier.alice alice2.wav
expect 1 "^reject" verify --speaker earlier.alice stranger.wav
