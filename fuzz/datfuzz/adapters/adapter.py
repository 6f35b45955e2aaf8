"""Serves a Python loader to `datfuzz run --persistent`.

    datfuzz run --out findings --persistent -- python3 adapter.py LOADER FUNCTION [EXCEPTION...]

LOADER is a file or a module. FUNCTION takes a model's path, and refuses it by returning False, by exiting with a
failure, or by raising one of the EXCEPTIONs. Any other exception is a crash.
"""
import importlib
import os
import sys
import traceback
from collections.abc import Callable


def find_function(loader: str, name: str) -> Callable[[str], object]:
    folder, module = os.path.split(os.path.abspath(loader[:-3])) if loader.endswith(".py") else (os.getcwd(), loader)
    sys.path[0] = folder
    found: Callable[[str], object] = getattr(importlib.import_module(module), name)
    return found


def answer_for(load: Callable[[str], object], path: str, refusals: set[str]) -> str:
    try:
        return "refused" if load(path) is False else "loaded"
    except SystemExit as leaving:
        if isinstance(leaving.code, str):
            print(leaving.code, file=sys.stderr)
        return "refused" if leaving.code else "loaded"
    except Exception as error:
        if any(kind.__name__ in refusals for kind in type(error).__mro__):
            print(error, file=sys.stderr)
            return "refused"
        traceback.print_exc()
        return "crashed"


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    load = find_function(sys.argv[1], sys.argv[2])
    refusals = set(sys.argv[3:])
    for line in sys.stdin.buffer:
        answer = answer_for(load, os.fsdecode(line.rstrip(b"\n")), refusals)
        sys.stderr.flush()
        sys.stdout.write(f"datfuzz: {answer}\n")
        sys.stdout.flush()


if __name__ == "__main__":
    main()
