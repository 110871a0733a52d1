"""Runs clang-tidy on what has changed since it last passed, or includes it. With "all", on everything."""

import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pybind11

ROOT = Path.cwd()
PASSED = ROOT / "build" / "tidy-passed"
# Clang 14 cannot parse libtorch 1.13 as C++20 over GCC's library, and takes the unused half of the union in
# its optional for a live value. And libtorch declares a Tensor too.
FOR_LIBTORCH = [
    "--extra-arg=-stdlib=libc++",
    "--checks=-bugprone-forward-declaration-namespace,-clang-analyzer-core.UndefinedBinaryOperatorResult",
]


def units() -> dict[str, list[str]]:
    """The compiler's options for each file that is compiled."""
    found = {
        entry["file"]: shlex.split(entry["command"])[1:-4]
        for entry in json.loads(Path("build/compile_commands.json").read_text())
        if "UnifiedSource" in entry["file"] or not entry["file"].startswith(str(ROOT / "build"))
    }
    # These belong to other builds.
    python = [f"-isystem{pybind11.get_include()}", f"-isystem{sys.prefix}/include/python3.12"]
    for path in [*ROOT.glob("python/*.cpp"), *ROOT.glob("tests/package/consumer/*.cpp")]:
        found[str(path)] = ["-std=c++20", "-I.", "-Isrc", "-Iinclude", *python]
    return found


def passes(file: str, options: list[str]) -> bool:
    own = FOR_LIBTORCH if file.endswith("fit_network.cpp") else []
    command = ["clang-tidy", "--quiet", *own, file, "--", *options]
    rule = subprocess.check_output(["c++", "-MM", file, *options], text=True)
    inputs = [".clang-tidy", *shlex.split(rule.replace("\\\n", " "))[1:]]
    content = b"".join([repr(command).encode(), *(Path(name).read_bytes() for name in inputs)])
    stamp = PASSED / hashlib.sha256(content).hexdigest()
    if stamp.exists() and sys.argv[1:] != ["all"]:
        return True
    run = subprocess.run(command, capture_output=True, text=True)
    if run.returncode == 0:
        stamp.touch()
    else:
        sys.stderr.write(run.stdout + run.stderr)
    return run.returncode == 0


def main() -> int:
    PASSED.mkdir(exist_ok=True)
    found = units()
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as threads:
        results = list(threads.map(passes, found.keys(), found.values()))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
