"""Serves a Python loader to `datfuzz run --persistent`.

    datfuzz run --out findings --persistent -- python3 adapter.py LOADER FUNCTION [EXCEPTION...]

LOADER is a file or a module. FUNCTION takes a model's path, and refuses it by returning False, by exiting with a
failure, or by raising one of the EXCEPTIONs. Any other exception is a crash, and makes the exit code 1.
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
        if any(refusals & {kind.__name__, f"{kind.__module__}.{kind.__name__}"} for kind in type(error).__mro__):
            print(error, file=sys.stderr)
            return "refused"
        # Without this function's frame, which is not the loader's.
        traceback.print_exception(type(error), error, error.__traceback__ and error.__traceback__.tb_next)
        return "crashed"


def main() -> int:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    load = find_function(sys.argv[1], sys.argv[2])
    refusals = set(sys.argv[3:])
    answers = set()
    for line in sys.stdin.buffer:
        answer = answer_for(load, os.fsdecode(line.rstrip(b"\n")), refusals)
        sys.stderr.flush()
        sys.stdout.write(f"datfuzz: {answer}\n")
        sys.stdout.flush()
        answers.add(answer)
    if not answers:
        sys.exit("no path came on standard input: use --persistent, and no @@")
    return int("crashed" in answers)


if __name__ == "__main__":
    sys.exit(main())
