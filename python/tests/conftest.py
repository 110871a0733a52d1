import subprocess
import sys
from pathlib import Path

import pytest

BIN = Path(sys.executable).parent


@pytest.fixture(scope="session")
def command():
    """Runs one of the installed programs."""
    return lambda program, *words: subprocess.run(
        [BIN / program, *map(str, words)], capture_output=True, text=True
    )


@pytest.fixture(scope="session")
def clinic(command, tmp_path_factory):
    """The demo's folder, with 40 drawn exams."""
    folder = tmp_path_factory.mktemp("clinic")
    assert command("saccade", "demo", "--exams", 40, "-o", folder).returncode == 0
    return folder
