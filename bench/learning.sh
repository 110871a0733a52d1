# The parts of bench.sh that measure active learning.
# shellcheck shell=bash disable=SC2154

# drawn_table ROWS: 27 unit normal columns; 5.6% of the rows are suspect, and lie apart in the first eight.
drawn_table() {
  awk -v rows="$1" 'BEGIN {
    srand(1)
    for (j = 1; j <= 27; j++) printf "f%d,", j
    print "label"
    for (i = 0; i < rows; i++) {
      suspect = rand() < 0.056
      for (j = 1; j <= 27; j++) printf "%.4f,", sqrt(-2 * log(1 - rand())) * cos(6.2832 * rand()) + 0.7 * (suspect && j <= 8)
      print suspect
    }
  }'
}

# curves NAME OPTION...: runs `experiment active`, and prints its table and what it found at 100 grades.
curves() {
  echo "-- $1"
  "$saccade" experiment active "${@:2}" -o "$work/curves" 2>/dev/null
  awk -F, 'NR > 1 && $3 != "all" && $11 != "" { print $4 ", " $3 ": a loss under 0.02 is shown at " $11 }' "$work/curves/results.csv"
  awk -F, '$3 == 100 {
    runs[$1]++; auc[$1] += $5; whole[$1] += $6; caught[$1] += $7; passed[$1] += $8; safe[$1] += $7 >= 0.8
    if ($9 != "") { stops++; at += $9; loss += $6 - $10; if ($9 > last) last = $9; if ($6 - $10 > worst) worst = $6 - $10 }
  } END {
    for (m in runs) printf "%s at 100 grades: AUC %.3f, whole pool %.3f\n", m, auc[m] / runs[m], whole[m] / runs[m]
    n = runs["saccade"]
    printf "sensitivity %.3f (0.80 or more in %d of %d runs), specificity %.3f\n", caught["saccade"] / n, safe["saccade"], n, passed["saccade"] / n
    if (stops) printf "stops in %d runs, at %.0f grades (at most %d), %.3f under the whole pool (at most %.3f)\n", stops, at / stops, last, loss / stops, worst
  }' "$work/curves/runs.csv"
}

learning() {
  echo "== Active learning"
  local table odir=("$work/odir.csv" --grades "$data/odir/exams.csv") own=(--methods saccade --runs 100)
  quietly "$saccade" features "$data/odir/exams.csv" -o "$work/odir.csv"
  quietly "$saccade" features "$data/idrid-graded/exams.csv" -o "$work/idrid.csv"
  curves "odir, and idrid as the other site" "${odir[@]}" --other "$work/idrid.csv" --other-grades "$data/idrid-graded/exams.csv"
  curves "odir thinned" "${odir[@]}" --prevalence 0.056
  curves "odir, 100 runs" "${odir[@]}" "${own[@]}"
  curves "odir thinned, 100 runs" "${odir[@]}" "${own[@]}" --prevalence 0.056
  curves "odir, 0.8 asked" "${odir[@]}" "${own[@]}" --sensitivity 0.8
  curves "odir thinned, 0.8 asked" "${odir[@]}" "${own[@]}" --sensitivity 0.8 --prevalence 0.056
  curves "odir, random queries" "${odir[@]}" "${own[@]}" --strategy random
  local strategy
  for strategy in varied random; do
    quietly "$saccade" experiment active "${odir[@]}" "${own[@]}" --strategy "$strategy" --sizes 200 -o "$work/curves"
    awk -F, -v name="$strategy" '$3 == 200 { sum += $5; runs++ } END { printf "odir, %s, 200 grades: AUC %.3f\n", name, sum / runs }' \
      "$work/curves/runs.csv"
  done
  for table in mammography annthyroid debrecen; do
    curves "$table" "$data/tables/$table.csv"
    curves "$table, 30 runs" "$data/tables/$table.csv" --methods saccade --runs 30 --sizes 100,500,700
  done
}

steps() {
  local python=${SACCADE_MODAL_PYTHON:-$root/build/modal/bin/python}
  need_python "$python" modal scikit-learn=1.5
  echo "== One kNN step on a pool of 7,500 x 27: Saccade on one core, modAL on $cores"
  drawn_table 7500 >"$work/pool.csv"
  "$root/build/knn-step" "$work/pool.csv" >"$work/own.times"
  "$python" -B "$root/bench/modal_step.py" "$work/pool.csv" | paste -d' ' "$work/own.times" - |
    awk '{ printf "%s, %d grades: %.3f ms, modAL %.1f ms, %.0f times faster\n", $1, $2, $3, $6, $6 / $3 }'
  drawn_table 15000 >"$work/site.csv"
  measured "the paper's 120 runs" experiment active "$work/site.csv" -o "$work/curves" --methods uncertainty,bagging,random
}

# measured NAME ARGUMENT...: runs Saccade, with its output in $work/output.
measured() {
  command time -f "$1: %e s, %M kB" "$saccade" "${@:2}" 2>&1 >"$work/output" | tail -1
}

million() {
  local rows count study=$work/million.study
  for rows in 100000 1000000; do
    echo "== A study of $rows cases of 27 features"
    rm -f "$study"
    drawn_table "$rows" >"$work/labelled.csv"
    cut -d, -f1-27 "$work/labelled.csv" >"$work/t.csv"
    measured add add "$study" "$work/t.csv"
    for count in 20 80 900 20; do
      measured "next -n $count" next "$study" -n "$count"
      awk -F, 'NR == FNR { asked[$1]; next } FNR == 1 { print "case,label" } ("t.csv#" FNR - 1) in asked { print "t.csv#" FNR - 1 "," $28 }' \
        "$work/output" "$work/labelled.csv" >"$work/grades.csv"
      measured teach teach "$study" "$work/grades.csv"
    done
    measured screen screen "$work/t.csv" --study "$study" -o "$work/screened"
    quietly "$saccade" set "$study" --learner knn --strategy bagging
    measured "next -n 20, kNN with bagging" next "$study" -n 20
    measured "screen, kNN" screen "$work/t.csv" --study "$study" -o "$work/screened"
  done
}
