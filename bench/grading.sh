# The parts of bench.sh that measure the audit and the grading page.
# shellcheck shell=bash disable=SC2154

audit() {
  echo "== The audit's 95% intervals in 500 studies: a pool of 5,000, 100 grades, an audit of 500"
  local population
  for population in odir/exams.csv tables/mammography.csv tables/annthyroid.csv; do
    rm -f "$work/population.study"
    "$saccade" add "$work/population.study" "$data/$population" 2>/dev/null
    echo "$population"
    "$root/build/audit-coverage" "$work/population.study" 500
  done
}

programme() {
  local part
  echo "== A screening programme with 100,000 exams, and a simulated month"
  for part in speed month; do SACCADE_PROGRAM=$saccade node "$root/bench/programme.js" "$data" "$part"; done
}

grading() {
  echo "== From a key to the next exam on the screen, with the server and every browser on $cores cores"
  find "$data/idrid-graded" -name '*.jpg' | sort |
    awk 'BEGIN { print "image,exam,eye" } { print $0 "," int((NR - 1) / 2) "," (NR % 2 ? "left" : "right") }' >"$work/pairs.csv"
  SACCADE_PROGRAM=$saccade node "$root/bench/grading.js" "$work/pairs.csv"
}
