"""Prints the manifest of a Python file, for `spine apply` and `spine check`: `{"manifest": …}` or `{"fault": …}`."""

import importlib
import importlib.util
import json
import os
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

from ._agent import Agent, manifest_of
from ._contract import Contract
from ._protocol.errors import cause_of
from ._runner import is_collecting

_NOTHING = (
    "it declares no agent, and no contract with an `owner`. A contract that it imports counts if `__all__` lists it"
)


def main(file: str) -> None:
    # Whatever the module prints, even from C or a child process, must stay out of the answer.
    answer = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    with answer:
        answer.write(_describe(Path(file).resolve()))
    sys.stdout.flush()
    # A thread that the module started would keep the process, and so the command, from ending.
    os._exit(0)


def _describe(path: Path) -> str:
    is_collecting.set(True)
    try:
        manifest = manifest_of(*_declarations_in(_load(path)))
        return json.dumps({"manifest": manifest} if any(manifest.values()) else {"fault": _NOTHING}, allow_nan=False)
    except SystemExit:
        return json.dumps({"fault": "it ended the process as it loaded"})
    except Exception as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
        if isinstance(error, SyntaxError) and error.filename == str(path):
            lines.append(error.lineno)
        return json.dumps({"fault": f"it failed to load: {cause_of(error)}", "line": lines[-1] if lines else None})


def _load(path: Path) -> ModuleType:
    """As Python would import it, and so not as `__main__`. A file inside a package keeps its relative imports."""
    root = path.parent
    while (root / "__init__.py").exists() and root != root.parent:
        root = root.parent
    if root != path.parent:
        sys.path[:0] = [str(root), str(path.parent)]
        return importlib.import_module(".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__"))
    sys.path.insert(0, str(root))
    # A file may have the name of a module that is loaded already, such as `types.py`.
    name = f"_declared_{path.stem}" if path.stem in sys.modules else path.stem
    spec = importlib.util.spec_from_file_location(name, path)
    if spec is None or spec.loader is None:
        raise ImportError("it is not a Python module")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _declarations_in(module: ModuleType) -> Iterator[Agent | Contract[Any, Any]]:
    """Python has no exports, and an import of another team's contract must not pass for a claim to its terms."""
    listed = getattr(module, "__all__", None)
    for name in vars(module) if listed is None else listed:
        value = getattr(module, name)
        # One level down too, for `agents = [a, b]`.
        members = value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else [value]
        for each in members:
            is_own = isinstance(each, Contract) and (listed is not None or each.declared_in == module.__name__)
            if is_own or isinstance(each, Agent):
                yield each


if __name__ == "__main__":
    main(sys.argv[1])
