import tomllib
from importlib.metadata import packages_distributions

import grimp
from packaging.utils import canonicalize_name

from tests.servers import ROOT


def test_the_source_imports_nothing_that_only_developers_have():
    locked = {p["name"]: p for p in tomllib.loads((ROOT / "uv.lock").read_text())["package"]}
    installed, waiting = set(), ["solitaire-site"]
    while waiting:
        installed.add(name := waiting.pop())
        waiting += {need["name"] for need in locked[name].get("dependencies", [])} - installed
    graph = grimp.build_graph("games", "solitaire_site", include_external_packages=True)
    owners = packages_distributions()
    needed = {
        canonicalize_name(name) for module in graph.modules for name in owners.get(module, [])
    }
    assert "django" in needed
    assert needed - installed == set()
