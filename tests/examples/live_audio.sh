# $1 is the program, and $2 the example.
live=$(realpath "$2")
source "$(dirname "$0")/../cli/common.bash"
for take in 0 1 2 3; do say f3 $take "my voice is my password" $take.wav; done
say m3 2 "my voice is my password" stranger.wav
expect 0 "" enrol --output alice [013].wav
sox -n -r 22050 -b 16 pause.wav trim 0 2
heard=$(sox -R pause.wav 2.wav pause.wav stranger.wav -t s16 -r 16000 - | "$live" alice 16000 | cut -d ' ' -f 1 | xargs)
[[ $heard == "accept reject" ]] || fail "heard: $heard"
