"""The Python side of relit's lit: what configs and custom test formats import.

Names and signatures are those of LLVM's `lit` package, so that its configs run unchanged. Scripts are parsed and run
by the native program; `_host` answers its requests, and `_channel` carries ours to it.

Every run with a Python config pays for importing this package, so slow modules are imported where they are used.
"""

__versioninfo__ = (22, 1, 8)
__version__ = ".".join(map(str, __versioninfo__))
