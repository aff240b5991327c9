"""The conditions of `REQUIRES`, `UNSUPPORTED` and `XFAIL`."""

from __future__ import annotations

from lit._channel import ask

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


class BooleanExpression:
    @staticmethod
    def evaluate(string: str, variables: Iterable[str]) -> bool:
        return bool(ask("evaluate", expression=string, features=list(variables)))
