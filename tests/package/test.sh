#!/usr/bin/env bash
# Uses the .deb as a hospital and another project would, away from the checkout. Usage: test.sh DEB
set -euo pipefail
here=$(dirname "$(realpath "$0")")
deb=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# expect PATTERN COMMAND...
expect() {
  local output
  output=$("${@:2}")
  [[ $output =~ $1 ]] || { echo "${*:2} gave: $output" >&2 && exit 1; }
}

expect 'libavformat[0-9]+.*libopencv-core' dpkg-deb --field "$deb" Depends
dpkg-deb --extract "$deb" .
PATH=$work/usr/bin:$PATH
expect "^saccade $(dpkg-deb --field "$deb" Version)$" saccade --version
saccade demo --exams 6 >/dev/null 2>&1
saccade screen demo/drawn-photos -o results 2>/dev/null
expect '^7 ' wc -l results/scores.csv
expect '^$' sh -c 'groff -man -ww -z usr/share/man/man1/saccade.1 2>&1'
expect 'saccade experiment active SITE.*--prevalence' groff -man -Tascii -P-cbou usr/share/man/man1/saccade.1

# shellcheck source=packaging/completion.bash
source usr/share/bash-completion/completions/saccade
complete_line() {
  COMP_WORDS=(saccade "$@") COMP_CWORD=$#
  _saccade saccade
  echo "${COMPREPLY[*]}"
}
expect '^screen set serve status$' complete_line s
expect '^--refer-at$' complete_line experiment active --ref
expect '^any moderate$' complete_line screen photos --refer-at ''
expect '^$' complete_line screen pho

expect '^usr/include/saccade/saccade.h$' find usr/include -type f
export CCACHE_BASEDIR=$work CCACHE_NOHASHDIR=1 CMAKE_CXX_COMPILER_LAUNCHER
CMAKE_CXX_COMPILER_LAUNCHER=$(command -v ccache || true)
cmake -S "$here/consumer" -B installed -G Ninja -DCMAKE_PREFIX_PATH="$work/usr" --log-level=WARNING >/dev/null
cmake --build installed >/dev/null
expect '^normal.suspect$' installed/learn
expect '^drawn-001: score' env PATH= installed/examine demo/drawn-photos/drawn-001_left.jpg

if commit=$(git -C "$here" rev-parse HEAD 2>/dev/null); then
  cmake -S "$here/consumer" -B fetched -G Ninja -DURL="file://$(git -C "$here" rev-parse --show-toplevel)" \
    -DTAG="$commit" --log-level=WARNING >/dev/null
  cmake --build fetched --target learn -j "$(nproc)" >/dev/null
  expect '^normal.suspect$' fetched/learn
else
  echo "FetchContent was skipped: this is no git checkout." >&2
fi
echo "The package works." >&2
