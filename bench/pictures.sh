# The parts of bench.sh that measure encoders and the video reader.
# shellcheck shell=bash disable=SC2154

# long_video FRAMES FILE: the laparoscopy videos, joined and repeated.
long_video() {
  printf "file '%s'\n" "$data"/laparoscopy/*.mp4 >"$work/videos.txt"
  ffmpeg -v error -y -stream_loop 40 -f concat -safe 0 -i "$work/videos.txt" -c copy -frames:v "$1" "$2"
}

encoders() {
  local input strategy
  for input in {oct,skin}/exams.csv {laparoscopy,capsule}/frames.csv; do
    [[ -f $data/$input ]] || continue
    quietly "$saccade" features "$data/$input" --encoder mobilenet -o "$work/rows.csv"
    for strategy in typical random; do
      echo "== $input, $strategy: grades, AUC, and that of the whole pool"
      quietly "$saccade" experiment active "$work/rows.csv" --grades "$data/$input" -o "$work/curves" --methods saccade \
        --strategy "$strategy" --sizes 20,50,200 --runs 20
      tail -n +2 "$work/curves/curves.csv" | cut -d, -f2,4,6
    done
  done
}

# beside_timm NAME COUNT STUDY FILE...
beside_timm() {
  for _ in 1 2 3; do
    "$peer_python" -B "$root/bench/timm_peer.py" "$cores" "${@:4}" >>"$work/$1-peer.times"
    timed "$1" "$saccade" screen "${@:4}" --study "$3" -o "$work/$1"
  done
  awk -v name="$1" -v n="$2" -v own="$(median <"$work/$1.times")" -v peer="$(median <"$work/$1-peer.times")" \
    'BEGIN { printf "%s: %.0f a second, %.2f times the speed of the peer\n", name, n / own, peer / own }'
}

encoding() {
  local photos=("$data"/odir/photos/*)
  echo "== Screening with mobilenet on $cores cores, the whole command, beside timm without its start-up"
  quietly "$saccade" add "$work/frames.study" "$data/laparoscopy/frames.csv"
  long_video 3000 "$work/short.mp4"
  beside_timm frames 3000 "$work/frames.study" "$work/short.mp4"
  quietly "$saccade" add "$work/stills.study" "$data/odir/exams.csv" --encoder mobilenet
  beside_timm stills "${#photos[@]}" "$work/stills.study" "${photos[@]}"
}

corrections() {
  local encoder
  echo "== Corrections in a graded video of 84,000 frames"
  long_video 84000 "$work/long.mp4"
  for encoder in ${SACCADE_ENCODERS:-texture mobilenet}; do
    SACCADE_PROGRAM=$saccade node "$root/bench/corrections.js" "$work/long.mp4" "$data/laparoscopy/frames.csv" "$encoder"
  done
}
