# The parts of bench.sh that time whole commands on drawn tables.
# shellcheck shell=bash disable=SC2154

everything() {
  local python=$root/build-env-python/bin/python
  "$python" -c 'import saccade' 2>/dev/null || fail "Install the Python package first, with ./run wheel test."
  echo "== Every interface on a table's study, in milliseconds, on $cores cores"
  (cd "$root/bench" && "$python" -B -m everything "$saccade")
}

# small_teaches COUNT: a study of 1,000 cases by 2,048 columns learns that many grades, a hundred times.
small_teaches() {
  local turn study=$work/wide-$1.study
  quietly "$saccade" add "$study" "$work/wide.csv"
  printf '2,048 columns, %d grades at a time: %s kB at first, ' "$1" "$(du -k "$study" | cut -f 1)"
  for ((turn = 0; turn < 100; turn++)); do
    seq $((turn * $1)) $((turn * $1 + $1 - 1)) | awk 'BEGIN { print "case,label" } { print "c" $1 "," ($1 % 5 == 0) }' >"$work/grades.csv"
    quietly "$saccade" teach "$study" "$work/grades.csv"
  done
  echo "and $(du -k "$study" | cut -f 1) kB after 100 calls"
  quietly "$saccade" set "$study" --pin 50
}

wide() {
  echo "== Wide tables"
  awk 'BEGIN {
    srand(1)
    for (i = 0; i < 10000; i++)
      printf "%d %d:%.3f %d:%.3f %d:%.3f\n", rand() < 0.2, 1 + 3333 * rand(), rand(), 3334 + 3333 * rand(), rand(), i ? 6667 + 3333 * rand() : 10000, rand()
  }' | tee "$work/new.libsvm" >"$work/known.libsvm"
  measured "add, 10,000 x 10,000 with three values a row" add "$work/sparse.study" "$work/known.libsvm"
  echo "its study: $(du -k "$work/sparse.study" | cut -f 1) kB"
  measured "screen" screen "$work/new.libsvm" --study "$work/sparse.study" -o "$work/screened"

  awk 'BEGIN {
    srand(1)
    for (i = -1; i < 1000; i++) {
      printf i < 0 ? "case" : "c" i
      for (j = 0; j < 2048; j++) printf ",%s", i < 0 ? "f" j : sprintf("%.3f", rand() + 0.2 * (i % 5 == 0 && j < 100))
      print ""
    }
  }' >"$work/wide.csv"
  small_teaches 3
  small_teaches 10
}

svc() {
  local table peer_result
  need_peer_python
  echo "== add and screen with an SVM on 30,000 + 10,000 rows of 60, beside scikit-learn's SVC in memory; the median of 3"
  for table in clusters overlapping; do
    peer_result=$("$peer_python" -B "$root/bench/svc_peer.py" "$table" "$work")
    for _ in 1 2 3; do
      rm -f "$work/svc.study"
      quietly "$saccade" set "$work/svc.study" --learner svm
      timed "$table-add" "$saccade" add "$work/svc.study" "$work/learn.csv"
      timed "$table-screen" "$saccade" screen "$work/screen.csv" --study "$work/svc.study" -o "$work/screened"
    done
    echo "$peer_result $(median <"$work/$table-add.times") $(median <"$work/$table-screen.times")" | awk -v name="$table" \
      '{ printf "%s: SVC %.1f s, AUC %s; add %.2f s and screen %.2f s, %.1f times faster\n", name, $1, $2, $3, $4, $1 / ($3 + $4) }'
    "$saccade" evaluate "$work/screened/scores.csv" "$work/truth.csv" | grep '^all'
  done
}
