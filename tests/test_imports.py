"""The layers in pyproject.toml order the packages. No modules inside one may import in a circle either."""

from graphlib import TopologicalSorter

import grimp
import pytest

from tests.helpers import python


def test_no_modules_import_each_other_in_a_circle():
    graph = grimp.build_graph("core", "gui", cache_dir=None)  # with imports in functions and for types
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())  # a CycleError names the circle
    assert order.index("core.table.rule_values") < order.index("core.table.house_rules")


@pytest.mark.slow
@pytest.mark.parametrize("module", ["core.cli", "gui.app"])
def test_numpy_is_not_loaded_before_it_is_told_to_use_one_thread(module, monkeypatch):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS")
    script = (
        "import os, sys\n"
        "def watch(event, details):\n"
        "    if event == 'import' and details[0] == 'numpy' and 'OPENBLAS_NUM_THREADS' not in os.environ:\n"
        "        os._exit(3)\n"
        "sys.addaudithook(watch)\n"
        f"import {module}\n"
    )
    with python("-c", script) as process:
        assert process.wait() == 0
