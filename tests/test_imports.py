"""The layers in pyproject.toml order the packages. No modules inside one may import in a circle either."""

from graphlib import TopologicalSorter

import grimp


def test_no_modules_import_each_other_in_a_circle():
    graph = grimp.build_graph("core", "gui", cache_dir=None)  # with imports in functions and for types
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())  # a CycleError names the circle
    assert order.index("core.table.rule_values") < order.index("core.table.house_rules")
