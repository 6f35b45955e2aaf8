"""The set-ups that docs/editors.md gives, so that the tests try those very lines."""
import os
from pathlib import Path

MANUAL = Path(__file__).resolve().parents[2] / "docs/editors.md"


def documented(language: str) -> bytes:
    return MANUAL.read_text().split(f"```{language}\n")[1].split("```")[0].encode()


def path_with_datlint() -> str:
    return f"{Path(os.environ['DATLINT']).parent}{os.pathsep}{os.environ['PATH']}"
