# With the built-in world model: files, formats, feedback and exit statuses.
source "$(dirname "$0")/common.bash"
phrase="my voice is my password"
for take in 0 1 2 3; do
  say f3 $take "$phrase" "alice é $take.wav"
  say m3 $take "$phrase" bob$take.wav
done
say zac 1 "$phrase" stranger.wav
say f3 2 "the weather is fine today" other-words.wav
sox -n -r 16000 silence.wav trim 0 1
attempt="alice é 2.wav"

expect 2 "take 2 \(silence.wav\): silent" enrol --output alice "alice é 0.wav" silence.wav
[[ ! -e alice ]] || fail "a failed enrolment wrote a file"
expect 0 "enrolled 2 takes" enrol --output alice "alice é "[01].wav
[[ $(stat -c %a alice) == 600 ]] || fail "others can read the speaker file"
cp alice before
expect 2 "exists" enrol --output alice bob0.wav
cmp alice before
expect 0 "enrolled 3 takes" enrol --add --output alice "alice é 3.wav"
expect 0 "unlike-the-others" enrol --json --output mixed bob[012].wav "$attempt"
expect 0 "" enrol --output bob bob[013].wav

expect 0 '"decision": "accept"' verify --json --speaker alice --plot alignment.svg "$attempt"
grep -q "<svg" alignment.svg
expect 0 "^accept" verify --speaker alice - <"$attempt"
expect 1 "^reject" verify --speaker alice stranger.wav
expect 1 "^reject" verify --speaker alice other-words.wav
expect 1 "extrapolated" verify --speaker alice --false-accept 1e-9 stranger.wav

# One consonant tells these phrases apart, and a recording that stops too soon is named as such.
for take in 0 1 2 3; do say m3 $take "turn the lights on" on$take.wav; done
say m3 2 "turn the lights off" off.wav
sox on2.wav half.wav trim 0 0.5
expect 0 "" enrol --output lights on[013].wav
expect 0 "^accept" verify --speaker lights on2.wav
expect 1 "^reject" verify --speaker lights off.wav
expect 1 "^reject.*stops before" verify --speaker lights half.wav

# The same speech gives the same decision however it is saved.
convert() { # FILE FORMAT_OPTIONS EFFECTS
  for who in "$attempt" stranger.wav; do
    # shellcheck disable=SC2086
    sox -R -V1 "$who" $2 "$1" $3
    if [[ $who == stranger.wav ]]; then expect 1 "^reject" verify --speaker alice "$1"; else expect 0 "^accept" verify --speaker alice "$1"; fi
  done
}
convert deep.wav "-b 24 -r 48000" ""
convert float.wav "-e float -b 32" "gain -40"
convert law.wav "-e mu-law -r 8000" ""
convert stereo.flac "-r 44100" "remix 0 1"
convert padded.ogg "" "pad 20 20"
convert nist.sph "" ""

expect 0 "^bob$" identify bob2.wav alice bob
expect 1 "none of them" identify stranger.wav alice bob

# Nothing that goes wrong exits with 0 or 1.
head -c 3000 alice >truncated
echo "not audio" >text.wav
expect 2 "truncated" verify --speaker truncated "$attempt"
expect 2 "missing" verify --speaker missing "$attempt"
expect 2 "unreadable" verify --speaker alice text.wav
expect 2 "" verify --world "" --speaker alice "$attempt"
expect 2 "between 0 and 1" verify --speaker alice --false-accept 1 stranger.wav
expect 2 "" verify --speaker alice --speaker bob bob2.wav
expect 2 "" verify --speaker alice --help
for command in train enrol verify identify score evaluate select inspect; do expect 0 "Example" $command --help; done
