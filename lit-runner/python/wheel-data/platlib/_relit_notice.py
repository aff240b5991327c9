"""Notices that `pip install lit` has put LLVM's lit in the place of ours, which pip does without a word.

This module is outside the `lit` package, since that is replaced too.
"""

import functools
import os
import sys


@functools.lru_cache(maxsize=None)  # A virtual environment reads its `.pth` files twice.
def warn_if_replaced() -> None:
    script = os.path.realpath(sys.argv[0])
    if not os.path.exists(script + "-native"):
        return
    with open(script, "rb") as file:
        if b"lit-native" not in file.read():
            sys.stderr.write(
                "lit: warning: this is LLVM's lit, which 'pip install lit' has put in the place of relit's.\n"
                "To go back, uninstall both, and install relit's wheel again. To stay, keep only LLVM's:\n"
                "  pip uninstall relit && pip install --force-reinstall lit\n"
            )
