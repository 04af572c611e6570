# `sayso evaluate` on lists that are small enough to work out by hand.
source "$(dirname "$0")/common.bash"
name='<script>alert(1)</script>&'
cat >trials.tsv <<END
model,path,label,claimed
m1,a,target,$name
m1,b,Target,$name
m2,c,target,bob
m2,d,target,bob
m1,c,impostor,$name
m1,d,impostor,$name
m2,a,impostor,bob
m2,b,impostor,bob
m2,e,wrong-phrase,bob
END
cat >scores.tsv <<END
model,path,score,decision
m1,a,1,reject
m1,b,2,accept
m2,c,2,accept
m2,d,3,accept
m1,c,0,reject
m1,d,0,reject
m2,a,2,accept
m2,b,2,accept
m2,e,,unscorable
END
evaluate() { expect "$1" "$2" evaluate --trials "${4:-trials.tsv}" --scores "$3" "${@:5}"; }

for figure in "^EER +37.50% +0.00%" "hull +30.00%" "^False accepts +50.00% +0.00%" "^False rejections +25.00%" \
  "mean +16.67%" "actual +49.750" "^Trials +4 +1 \(1 unscorable\)"; do
  evaluate 0 "$figure" scores.tsv
done
evaluate 0 '"eer": 0.375' scores.tsv trials.tsv --json
evaluate 0 "^False rejections +75.00%" scores.tsv trials.tsv --threshold 3

sed 's/,2,accept/,-1,reject/; s/m1,b,-1/m1,b,2/; s/m2,c,-1/m2,c,2/' scores.tsv >better.tsv
evaluate 0 "first system's +-37.50%" scores.tsv trials.tsv --scores better.tsv --names old "$name"$'\xff' --report report.html
grep -q "&#60;script&#62;" report.html || fail "the report lacks the speaker's name"
! grep -Eq "<script|src=|href=|nan" report.html || fail "the report has markup from a name, a link or a NaN"
iconv -f UTF-8 -t UTF-8 report.html >/dev/null
evaluate 2 "is an input" scores.tsv trials.tsv --report scores.tsv

# Kaldi's lists have no header, and the scores may be in any order.
printf '%s\n' "m a target" "m b target" "m c nontarget" "m d nontarget" >kaldi-trials
printf '%s\n' "m d 2" "m a 1" "m c 0" "m b 3" >kaldi-scores
evaluate 0 "^EER +50.00%" kaldi-scores kaldi-trials
sed 1d kaldi-scores >bad && evaluate 2 "line 4: bad has no score for m d" bad kaldi-trials

refuses() { sed "$2" scores.tsv >bad && evaluate 2 "$1" bad; }
refuses "ends before this trial" '$d'
refuses "more rows" '$p'
refuses "line 3: .*order of the trials" 's/m1,b/m1,x/'
refuses "line 2: .*not a finite number" 's/a,1,/a,high,/'
refuses "'accept', but there is no score" 's/,,unscorable/,,accept/'
head -n 5 trials.tsv >targets && head -n 5 scores.tsv >bad && evaluate 2 "need impostors" bad targets
