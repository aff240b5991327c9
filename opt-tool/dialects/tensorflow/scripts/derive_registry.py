"""Prints `src/tf/ops/registry.txt` from the op registry of the installed TensorFlow wheel.

python scripts/derive_registry.py > src/tf/ops/registry.txt
"""

import importlib
from typing import Any

HEADER = """\
# The ops of TensorFlow {version}, in order, as scripts/derive_registry.py derives them from its registry.
#
#   Name | inputs | outputs | attribute | attribute=default | ...
#
# A `!` after the name marks a stateful op. An input or output is `name:type`, where the type is a data type such as
# DT_FLOAT, or an attribute that holds one. `N*T` is as many as the attribute N says, `*T` is one for each type in the
# list T, and `&T` is a reference. A default is the text of an AttrValue."""


def module(name: str) -> Any:
    return importlib.import_module(name)


def argument(arg: Any) -> str:
    data_types = module("tensorflow.core.framework.types_pb2").DataType
    count = f"{arg.number_attr}*" if arg.number_attr or arg.type_list_attr else ""
    element = arg.type_attr or arg.type_list_attr or data_types.Name(arg.type)
    return f"{arg.name}:{count}{'&' if arg.is_ref else ''}{element}"


def attribute(attr: Any) -> str:
    if not attr.HasField("default_value"):
        return str(attr.name)
    default = module("google.protobuf.text_format").MessageToString(attr.default_value, as_one_line=True)
    assert "|" not in default
    return f"{attr.name}={default}"


def line(op: Any) -> str:
    name = op.name + ("!" if op.is_stateful else "")
    sides = [" ".join(map(argument, side)) for side in (op.input_arg, op.output_arg)]
    return " | ".join([name, *sides, *map(attribute, op.attr)]).rstrip()


def main() -> None:
    print(HEADER.format(version=module("tensorflow").__version__))
    session = module("tensorflow.python.client.pywrap_tf_session")
    encoded = session.TF_GetBuffer(session.TF_GetAllOpList())
    ops = module("tensorflow.core.framework.op_def_pb2").OpList.FromString(encoded).op
    # The wheel also registers the ops of its own unit tests, and those that only its run-time rewrites make.
    test_ops = set(dir(module("tensorflow.python.framework.test_ops")))
    for op in sorted(ops, key=lambda op: op.name):
        python_names = {op.name.replace(">", "_"), "_" + op.name, op.name + "_"}
        if not python_names & test_ops and not op.name.lstrip("_").startswith("Mkl"):
            print(line(op))


if __name__ == "__main__":
    main()
