"""Writes the two SavedModels of these tests into the current folder. Needs TensorFlow."""

import pathlib
from typing import Any

import tensorflow as tf


def save_objects() -> None:
    """TensorFlow 2: a tree of objects with a counter, a constant weight and two signatures."""
    model = tf.Module()
    model.layer = tf.Module()
    model.layer.weight = tf.Variable([2.0, 3.0], trainable=False)
    model.calls = tf.Variable(10.0)

    def count() -> Any:
        return model.calls.assign_add(1.0)

    model.scale = tf.function(lambda x: x * model.layer.weight, input_signature=[tf.TensorSpec([2])])
    model.count = tf.function(count, input_signature=[])
    tf.saved_model.save(model, "objects", {"serving_default": model.scale, "count": model.count})
    pathlib.Path("objects/fingerprint.pb").unlink()


def save_session() -> None:
    """TensorFlow 1: references, a variable in slices, strings, two shards, a vocabulary and a loop."""
    v1 = tf.compat.v1
    v1.disable_control_flow_v2()
    v1.disable_resource_variables()
    words = pathlib.Path("words.txt")
    words.write_text("zero\none\ntwo\n")
    with tf.Graph().as_default(), v1.Session(config=v1.ConfigProto(device_count={"CPU": 2})) as session:
        x = v1.placeholder(tf.float32, [2], name="x")
        with tf.device("/cpu:0"):
            sliced = v1.get_variable("sliced", [2, 2], partitioner=v1.fixed_size_partitioner(2))
        with tf.device("/cpu:1"):
            names = v1.Variable(["two", "one"], name="names")
        numbers = v1.lookup.TextFileInitializer(str(words), tf.string, -2, tf.int64, -1)
        table = v1.lookup.StaticHashTable(numbers, -1)
        step = tf.reduce_sum(sliced, 0) * tf.cast(table.lookup(names.value()), tf.float32)
        y = v1.while_loop(lambda i, total: i < 3, lambda i, total: (i + 1, total + step), [0, x])[1]
        session.run(v1.global_variables_initializer())
        session.run([part.assign([[1.0 + row, 4.0 * row]]) for row, part in enumerate(sliced)])
        builder = v1.saved_model.Builder("session")
        builder.add_meta_graph_and_variables(
            session,
            ["serve"],
            {"serving_default": v1.saved_model.predict_signature_def({"x": x}, {"y": y})},
            assets_collection=v1.get_collection(v1.GraphKeys.ASSET_FILEPATHS),
            main_op=v1.tables_initializer(),
        )
        builder.save()
    words.unlink()


if __name__ == "__main__":
    save_objects()
    save_session()
