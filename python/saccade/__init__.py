"""Computer-aided screening that learns a clinic's own data from very few expert grades.

Research software, not a certified medical device.
"""

from importlib.metadata import version

from saccade._core import SaccadeError
from saccade._query import LEARNERS, STRATEGIES, query
from saccade._screening import features, screen
from saccade._study import Study
from saccade._svc import IncrementalSVC
from saccade._workflows import SaccadeWarning, UnreadableWarning

__version__ = version("saccade")
__all__ = [
    "LEARNERS",
    "STRATEGIES",
    "IncrementalSVC",
    "SaccadeError",
    "SaccadeWarning",
    "Study",
    "UnreadableWarning",
    "features",
    "query",
    "screen",
]
