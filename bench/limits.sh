# The part of bench.sh that tries the limits of docs/input.md, and the cluster's cost.
# shellcheck shell=bash disable=SC2154

# capped NAME STATUS WORD...: each process may have 8 GB of address space, and the command two minutes.
capped() {
  local status=0
  rm -rf "$work/out" "$work/limit.study"
  /usr/bin/time -o "$work/time" -f '%e s, %M kB' timeout 120 prlimit --as=8000000000 "$saccade" "${@:3}" >/dev/null 2>"$work/log" || status=$?
  echo "$1: $(tail -n 1 "$work/time"); $(grep -m 1 -E 'unreadable:|incomplete|^saccade:' "$work/log" | sed "s|$work/||g" | cut -c 1-170)"
  ((status == $2)) || fail "It ended with status $status: $(cat "$work/log")"
}

# picture SIZE FILE [OPTION...]
picture() { ffmpeg -v error -y -f lavfi -i "color=orange:$1" -frames:v 1 "${@:3}" "$2"; }

# numbers ROWS COLUMNS
numbers() {
  awk -v rows="$1" -v columns="$2" 'BEGIN {
    for (i = 0; i <= rows; i++) for (j = 1; j <= columns; j++) printf "%s%s", i ? int(9 * rand()) : "c" j, j < columns ? "," : "\n" }'
}

limits() {
  echo "== At and past each limit"
  local format study=$work/limit.study
  for format in jpg png tif; do
    picture 10000x10000 "$work/at.$format"
    capped "100 megapixels, $format" 0 screen "$work/at.$format" -o "$work/out"
  done
  picture 10002x10000 "$work/past.jpg"
  capped "past that" 1 screen "$work/past.jpg" -o "$work/out"
  picture 32770x16 "$work/wide.png"
  capped "past 32,768 a side" 1 screen "$work/wide.png" -o "$work/out"
  truncate -s 1025M "$work/at.jpg"
  capped "past 1 GiB" 1 screen "$work/at.jpg" -o "$work/out"

  picture 7680x4320 "$work/at.avi" -c:v mjpeg
  capped "frames of 33 megapixels" 0 features "$work/at.avi" -o "$work/out"
  picture 8000x5100 "$work/past.avi" -c:v mjpeg
  capped "past 40" 1 features "$work/past.avi" -o "$work/out"
  printf 'video,start,end\nat.avi,0,2000001\n' >"$work/t.csv"
  capped "past frame 2 million" 2 add "$study" "$work/t.csv"
  (echo video,start,end && seq -f '%g.avi,0,1999999' 11) >"$work/t.csv"
  capped "past 20 million listed frames" 2 add "$study" "$work/t.csv"

  numbers 1000 10000 >"$work/t.csv"
  capped "1,000 rows of 10,000 columns" 0 add "$study" "$work/t.csv"
  numbers 2 10001 >"$work/t.csv"
  capped "past that" 2 add "$study" "$work/t.csv"
  seq -f '0 1:%g 10000:1' 50000 >"$work/t.libsvm"
  capped "500 million values" 0 add "$study" "$work/t.libsvm"
  echo '0 1:1' >>"$work/t.libsvm"
  capped "past that" 2 add "$study" "$work/t.libsvm"
  printf 'a,b\n1,2e15\n' >"$work/t.csv"
  capped "past a value of 1e15" 2 add "$study" "$work/t.csv"
  (seq -f 'title %g' 100 && numbers 2 2) >"$work/t.csv"
  capped "past 100 rows of titles" 2 add "$study" "$work/t.csv"
  (numbers 2 2 && head -c 17M /dev/zero | tr '\0' 1) >"$work/t.csv"
  capped "past 16 MiB a row" 2 add "$study" "$work/t.csv"
  truncate -s 2049M "$work/t.csv"
  capped "past 2 GiB" 2 add "$study" "$work/t.csv"
}

cluster() {
  echo "== A local cluster of $cores workers beside one machine, on photographs of 4288 x 2848"
  local count program
  for count in 100 1000; do
    manifest "$count" >"$work/many.csv"
    for program in "$saccade" "$root/build-env-python/bin/saccade-cluster"; do
      [[ -x $program ]] || fail "Install the Python package first, with ./run wheel test."
      rm -rf "$work/out"
      /usr/bin/time -o "$work/time" -f '%e s' "$program" screen "$work/many.csv" -o "$work/out" 2>"$work/log"
      echo "${program##*/}, $count photographs: $(cat "$work/time"), $(du -sk "$work/out" | cut -f 1) kB of results"
    done
  done
  "$saccade" add "$work/many.study" "$work/many.csv" 2>"$work/log"
  echo "a study of 1000 photographs: $(du -k "$work/many.study" | cut -f 1) kB"
}
