"""One small result of every kind, for the test that takes each through every format.

Each module here has `RESULTS`, which maps a name to a function that makes a result and returns its report.
"""

import pkgutil
from importlib import import_module

RESULTS = {}
for module in pkgutil.iter_modules(__path__):
    RESULTS |= import_module(f"{__name__}.{module.name}").RESULTS
