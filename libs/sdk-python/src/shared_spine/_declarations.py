"""Prints the manifest of a Python file, for `spine apply` and `spine check`: `{"manifest": …}` or `{"fault": …}`."""

import importlib
import importlib.util
import json
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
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


def main(file: str, *trees: str) -> None:
    """`trees` are a work tree and its copy, where `file` is in a copy of an earlier commit."""
    # Whatever the module prints, even from C or a child process, must stay out of the answer.
    answer = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    with answer:
        answer.write(_describe(Path(file).resolve(), [Path(tree) for tree in trees]))
    sys.stdout.flush()
    # A thread that the module started would keep the process, and so the command, from ending.
    os._exit(0)


def _describe(path: Path, trees: list[Path]) -> str:
    is_collecting.set(True)
    sys.dont_write_bytecode = True
    # As under `python -m`, but behind the rest.
    sys.path.append(str(Path.cwd()))
    try:
        with _as_committed(*trees) if trees else nullcontext():
            manifest = manifest_of(*_declarations_in(_load(path)))
        return json.dumps({"manifest": manifest} if any(manifest.values()) else {"fault": _NOTHING}, allow_nan=False)
    except SystemExit:
        return json.dumps({"fault": "it ended the process as it loaded"})
    except Exception as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
        if isinstance(error, SyntaxError) and error.filename == str(path):
            lines.append(error.lineno)
        return json.dumps({"fault": f"it failed to load: {cause_of(error)}", "line": lines[-1] if lines else None})


@contextmanager
def _as_committed(work_tree: Path, copy: Path) -> Iterator[None]:
    """A project is often installed in place, and today's code would hide the very change that is being checked."""

    def committed(path: str) -> Path | None:
        real = Path(path).resolve()
        twin = copy / real.relative_to(work_tree) if real.is_relative_to(work_tree) else None
        return twin if twin and twin.exists() else None

    sys.path[:] = [str(committed(entry) or entry) for entry in sys.path]
    loaded = set(sys.modules)
    yield
    for name in sorted(sys.modules.keys() - loaded):
        file = getattr(sys.modules[name], "__dict__", {}).get("__file__")
        if (
            isinstance(file, str)
            and Path(file).is_absolute()
            and not Path(file).is_relative_to(copy)
            and committed(file)
        ):
            raise ImportError(f"{name} came from the work tree. Put the folder that holds it on PYTHONPATH")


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
