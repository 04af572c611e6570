# $1 is the program, and $2 the example.
lock=$(realpath "$2")
source "$(dirname "$0")/../cli/common.bash"
for take in 0 1 2 3; do say f3 $take "my voice is my password" $take.wav; done
say m3 2 "my voice is my password" stranger.wav
[[ $("$lock" [013].wav 2.wav) == unlocked* ]] || fail "the owner is locked out"
[[ $("$lock" [013].wav stranger.wav) == locked* ]] || fail "a stranger gets in"
