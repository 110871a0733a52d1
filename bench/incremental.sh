# The parts of bench.sh that measure the SVM and video.
# shellcheck shell=bash disable=SC2154

svm() {
  local tables=$data/tables rows
  echo "== The SVM beside LIBSVM"
  "$root/build/svm-bench" "$tables"/{debrecen,annthyroid,mammography,shuttle}.csv "corrections:$tables/shuttle.csv" \
    "$tables/w8a.libsvm" dense:50000
  echo "== The SVM alone, at ten times the cases"
  head -n 4911 "$tables/shuttle.csv" >"$work/tenth-of-shuttle.csv"
  for rows in "$work/tenth-of-shuttle.csv" "$tables/shuttle.csv" dense:5000 dense:50000; do
    "$root/build/svm-bench" --own "$rows"
  done
}

incremental() {
  local input runs
  echo "== The incremental protocol: the last step"
  for input in {laparoscopy,capsule}/frames.csv tables/{mammography,annthyroid,debrecen,shuttle}.csv tables/w8a.libsvm; do
    echo "-- $input"
    [[ $input == tables/* ]] && runs=5 || runs=20
    "$saccade" experiment incremental "$data/$input" -o "$work/incremental" --runs "$runs" 2>/dev/null | sed -n '1p;/^3/p'
    [[ $input != tables/* ]] || continue
    echo "-- The same with texture"
    "$saccade" experiment incremental "$data/$input" --encoder texture -o "$work/incremental" --runs "$runs" 2>/dev/null | sed -n '/^3/p'
  done
}

video() {
  local frames
  echo "== Screening video with texture on $cores cores: 320 x 180 twice, then 1920 x 1080"
  quietly "$saccade" add "$work/video.study" "$data/laparoscopy/frames.csv" --encoder texture
  for frames in 5000 50000 600; do
    long_video "$frames" "$work/long.mp4"
    if ((frames == 600)); then
      ffmpeg -v error -y -i "$work/long.mp4" -s 1920x1080 -preset veryfast "$work/large.mp4"
      mv "$work/large.mp4" "$work/long.mp4"
    fi
    timed "decode-$frames" ffmpeg -threads "$cores" -i "$work/long.mp4" -f null -
    timed "screen-$frames" "$saccade" screen "$work/long.mp4" --study "$work/video.study" -o "$work/video"
    paste "$work"/{decode,screen}-"$frames".times | awk -v n="$frames" \
      '{ printf "%d frames: %.1f s, %.0f frames a second, %.1f times as long as decoding alone\n", n, $2, n / $2, $2 / $1 }'
    echo "peak memory: $(peak_memory "$saccade" screen "$work/long.mp4" --study "$work/video.study" -o "$work/video")"
  done
}
