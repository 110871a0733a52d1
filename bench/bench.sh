#!/usr/bin/env bash
# The figures of the docs. Usage: bench.sh [PART...]
set -euo pipefail
root=$(dirname "$(dirname "$(realpath "$0")")")
data=$(realpath -m "${SACCADE_DATA:-$root/../shared/data}")
peer=${SACCADE_PEER:-$data/../baseline}
peer_python=${SACCADE_PEER_PYTHON:-$root/build/peer/bin/python}
saccade=$root/build/saccade
cores=$(nproc)

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() { echo "$1" >&2 && exit 2; }
need_data() { [[ -d $data ]] || fail "This benchmark needs real data in $data; see docs/accuracy.md."; }

# need_python PYTHON PACKAGE...: makes that Python's environment from conda-forge, unless it is there.
need_python() {
  [[ ! -x $1 ]] || return 0
  command -v micromamba >/dev/null || fail "Install micromamba, or name a Python for the peer; see docs/benchmarks.md."
  micromamba create -y -q -p "${1%/bin/python}" -c conda-forge python=3.12 "${@:2}"
}

need_peer_python() { need_python "$peer_python" pytorch-cpu py-opencv scikit-learn pandas pillow timm; }

need_peer() {
  need_data
  [[ -f $peer/screen.py ]] || fail "This benchmark needs the Python peer in $peer; see docs/benchmarks.md."
  need_peer_python
}

run_peer() { OMP_NUM_THREADS=1 "$peer_python" -B "$peer/$1" "${@:2}"; }
quietly() { "$@" >"$work/log" 2>&1 || { cat "$work/log" >&2 && return 1; }; }
median() { sort -n | awk '{ all[NR] = $1 } END { print all[int((NR + 1) / 2)] }'; }

# manifest COUNT: that many exams of one camera original each, going round the 81.
manifest() {
  local i photos=("$data"/idrid-lesions/*/photos/*)
  echo image,exam
  for ((i = 0; i < $1; i++)); do echo "\"${photos[i % ${#photos[@]}]}\",$i"; done
}

accuracy() {
  local set
  awk -F, -v OFS=, '{ sub(/\r$/, ""); print $0, NR == 1 ? "half" : $2 % 2 ? "odd" : "even" }' "$data/odir/exams.csv" >"$work/halves.csv"
  for set in default classic; do
    echo "== Accuracy, $set detectors"
    quietly "$saccade" features "$data/odir/exams.csv" -o "$work/odir.csv" --detectors "$set"
    quietly "$saccade" screen "$work/odir.csv" -o "$work/odir" --detectors "$set"
    echo "odir: $(run_peer score.py exams "$data/odir/exams.csv" "$work/odir/scores.csv")"
    "$saccade" evaluate "$work/odir/scores.csv" "$work/halves.csv" --by half
    "$saccade" evaluate "$work/odir/scores.csv" "$work/halves.csv" --by half --refer-at moderate
    quietly "$saccade" screen "$data/idrid-lesions/test/photos" -o "$work/lesions" --detectors "$set" --findings
    echo "idrid-lesions/test: $(run_peer score.py lesions "$work/lesions/findings.csv")"
    quietly "$saccade" screen "$work/odir.csv" -o "$work/odir" --detectors "$set" --refer-at moderate
    echo "odir, --refer-at moderate: $(run_peer score.py exams "$data/odir/exams.csv" "$work/odir/scores.csv")"
    "$saccade" evaluate "$work/odir/scores.csv" "$work/halves.csv" --refer-at moderate
  done
  "$root/build/real-tests" --gtest_filter='*RealPhotographs*:NewClinic*:LesionNames*:DustyCamera*' | sed -n 's/^figure: //p' || true
}

# act_on NAME MANIFEST: what a programme would act on, at both lines.
act_on() {
  local line
  quietly "$saccade" features "$2" -o "$work/rows.csv"
  for line in any moderate; do
    echo "== $1, --refer-at $line"
    quietly "$saccade" screen "$work/rows.csv" -o "$work/acted" --refer-at "$line"
    "$peer_python" -B "$root/bench/decisions.py" "$2" "$work/acted"
  done
}

outcomes() {
  act_on odir "$data/odir/exams.csv"
  [[ ! -d $data/eyepacs ]] || act_on eyepacs "$data/eyepacs/exams.csv"
  "$peer_python" -B "$root/bench/alter.py" dusty "$work/photos" "$data"/odir/photos/*
  sed 's/\.jpg,/.tif,/' "$data/odir/exams.csv" >"$work/dusty.csv"
  act_on "odir through a dusty camera" "$work/dusty.csv"
  echo "== The same in a study with no grades, --refer-at any"
  quietly "$saccade" add "$work/dusty.study" "$work/rows.csv"
  quietly "$saccade" screen "$work/rows.csv" -o "$work/acted" --study "$work/dusty.study"
  "$peer_python" -B "$root/bench/decisions.py" "$work/dusty.csv" "$work/acted"
}

# decisions NAME PHOTO...: each photograph's decision as an exam of its own, in $work/NAME.decisions.
decisions() {
  { echo image,exam && printf '%s\n' "${@:2}" | awk '{ print "\"" $0 "\"," NR }'; } >"$work/single.csv"
  quietly "$saccade" screen "$work/single.csv" -o "$work/single"
  tail -n +2 "$work/single/scores.csv" | cut -d, -f3 >"$work/$1.decisions"
}

stability() {
  echo "== The same decision after a change that should not matter, on every third photograph"
  local set change photos
  for set in odir idrid-graded; do
    mapfile -t photos < <(printf '%s\n' "$data/$set"/photos/* | awk 'NR % 3 == 1')
    decisions own "${photos[@]}"
    for change in mirrored jpeg-85 brighter; do
      "$peer_python" -B "$root/bench/alter.py" "$change" "$work/changed" "${photos[@]}"
      decisions changed "$work"/changed/*
      rm -r "$work/changed"
      paste "$work"/{own,changed}.decisions |
        awk -v name="$set, $change" '{ same += $1 == $2 } END { printf "%s: %d of %d, %.3f\n", name, same, NR, same / NR }'
    done
  done
}

# timed NAME COMMAND...: adds the command's wall time to the list of that name.
timed() {
  local start=$EPOCHREALTIME
  quietly "${@:2}"
  awk "BEGIN { print $EPOCHREALTIME - $start }" >>"$work/$1.times"
}

speed() {
  echo "== Speed on 81 photographs of 4288 x 2848, $cores cores, median of 5 rounds"
  manifest 81 >"$work/81.csv"
  manifest 1 >"$work/1.csv"
  local set
  for _ in 1 2 3 4 5; do
    timed start run_peer screen.py "$work/1.csv" "$work/peer" "$cores"
    timed peer run_peer screen.py "$work/81.csv" "$work/peer" "$cores"
    for set in default classic; do
      timed "$set" "$saccade" screen "$work/81.csv" -o "$work/out" --detectors "$set"
    done
  done
  # The peer's run of one photograph is its start-up; the difference is its time for the other 80.
  local peer_time
  peer_time=$(awk "BEGIN { print ($(median <"$work/peer.times") - $(median <"$work/start.times")) * 81 / 80 }")
  printf 'peer, without its start-up: %.2f s\n' "$peer_time"
  for set in default classic; do
    median <"$work/$set.times" | awk -v set="$set" -v peer="$peer_time" \
      '{ printf "%s, whole command: %.2f s, %.2f times the speed of the peer\n", set, $1, peer / $1 }'
  done
}

family() {
  local child
  echo "$1"
  for child in $(pgrep -P "$1"); do family "$child"; done
}

# peak_memory COMMAND...: the sum of each of its processes' own peak resident size, which bounds their joint peak.
peak_memory() {
  "$@" >"$work/log" 2>&1 &
  local top=$! process
  while kill -0 "$top" 2>/dev/null; do
    for process in $(family "$top"); do
      sed -n "s/^VmHWM:/$process/p" "/proc/$process/status" 2>/dev/null || true
    done
    sleep 0.2
  done | awk '{ peak[$1] = $2 } END { for (p in peak) sum += peak[p]; printf "%.0f MB\n", sum * 1024 / 1e6 }'
  wait "$top"
}

memory() {
  echo "== Peak memory of all processes together, $cores cores"
  local run set count
  manifest 100 >"$work/many.csv"
  echo "peer, 100 photographs: $(peak_memory env OMP_NUM_THREADS=1 "$peer_python" -B "$peer/screen.py" "$work/many.csv" "$work/peer" "$cores")"
  for run in "default 100" "classic 100" "default 10000"; do
    read -r set count <<<"$run"
    manifest "$count" >"$work/many.csv"
    echo "$set, $count photographs: $(peak_memory "$saccade" screen "$work/many.csv" -o "$work/out" --findings --detectors "$set")"
  done
}

# shellcheck source=bench/learning.sh
source "$root/bench/learning.sh"
# shellcheck source=bench/incremental.sh
source "$root/bench/incremental.sh"
# shellcheck source=bench/pictures.sh
source "$root/bench/pictures.sh"
# shellcheck source=bench/grading.sh
source "$root/bench/grading.sh"
# shellcheck source=bench/tables.sh
source "$root/bench/tables.sh"
# shellcheck source=bench/limits.sh
source "$root/bench/limits.sh"

parts=(accuracy outcomes stability speed memory learning steps million everything wide svc svm incremental video encoders encoding corrections audit grading programme limits cluster)
(($# > 0)) || set -- "${parts[@]}"
for part in "$@"; do
  case $part in
    accuracy | outcomes | stability | speed | memory | encoding) need_peer && "$part" ;;
    learning | svm | incremental | video | encoders | corrections | audit | grading | programme | cluster) need_data && "$part" ;;
    steps | million | everything | wide | svc | limits) "$part" ;;
    *) fail "No benchmark is named $part. Use any of: ${parts[*]}." ;;
  esac
done
