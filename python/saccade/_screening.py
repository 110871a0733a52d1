from __future__ import annotations

from typing import TYPE_CHECKING

import pandas as pd

from saccade import _tables, _workflows
from saccade._tables import Input, PathLike

if TYPE_CHECKING:
    from distributed import Client


def screen(
    *inputs: Input, output: PathLike | None = None, client: Client | None = None, **options: object
) -> pd.DataFrame:
    """Scores each case, and returns the columns of scores.csv.

    An input is a path, or a DataFrame or array in place of a table. With `output`, the report and the other
    files are kept in that folder. With a Dask `client`, its workers analyse the pictures. Other keywords
    are the options of `saccade screen`, such as study, model and refer_at.
    """
    with _tables.scratch() as folder:
        files, options["output"] = _tables.files_for(inputs, folder), output or "-"
        return _tables.read(_workflows.run("screen", files, options, client, in_memory=not output))


def features(*inputs: Input, client: Client | None = None, **options: object) -> pd.DataFrame:
    """Returns the columns case, group, extractor and status, and then the features.

    Any of its rows can be screened, or added to a study, in place of their pictures.
    """
    with _tables.scratch() as folder:
        files, options["output"] = _tables.files_for(inputs, folder), "-"
        return _tables.read(_workflows.run("features", files, options, client, in_memory=True))
