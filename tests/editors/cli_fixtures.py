"""A pytest plugin that lends the command-line tests' fixtures to the tests of this folder."""
from conftest import tree

__all__ = ["tree"]
