"""Builds networks of many kinds with random weights, and records what TensorFlow makes of them.

  python make.py FOLDER [NAME...]        # needs TensorFlow

FOLDER/NAME gets saved_model/, calibration.npy (16 inputs, stacked), input.npy, TensorFlow's output.npy for that input,
its own .tflite file for each mode that it can convert to, and seconds.json with the time that each took.
"""

import json
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

os.environ.update(TF_CPP_MIN_LOG_LEVEL="3", TF_ENABLE_ONEDNN_OPTS="0")
import keras
import numpy as np
import tensorflow as tf
from keras import layers

# The layers from input to output, the shape of one input, and how many words there are if it is text.
Recipe = tuple[Callable[[Any], Any], tuple[int, ...], int]


def chain(*steps: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def apply(x: Any) -> Any:
        for step in steps:
            x = step(x)
        return x

    return apply


def conv(channels: int, size: int = 3, **options: Any) -> Any:
    return layers.Conv2D(channels, size, padding="same", bias_initializer="random_normal", **options)


def unet(x: Any) -> Any:
    high = conv(8, activation="relu")(x)
    low = conv(16, activation="relu")(layers.MaxPool2D()(high))
    up = layers.Conv2DTranspose(8, 2, strides=2, activation="relu", bias_initializer="random_normal")(low)
    joined = conv(8, activation="relu")(layers.Concatenate()([up, high]))
    return conv(2, 1, activation="sigmoid")(layers.UpSampling2D(interpolation="bilinear")(joined))


def squeeze_excite(x: Any) -> Any:
    x = layers.Activation("hard_swish")(layers.BatchNormalization()(conv(16, strides=2)(x)))
    y = layers.Activation("swish")(layers.DepthwiseConv2D(5, padding="same")(conv(48, 1, activation="relu6")(x)))
    gate = chain(layers.GlobalAveragePooling2D(keepdims=True), conv(12, 1, activation="relu"), conv(48, 1))(y)
    x = x + conv(16, 1)(y * layers.Activation("hard_sigmoid")(gate))
    return layers.Dense(10, activation="softmax")(layers.GlobalAveragePooling2D()(x))


def wavenet(x: Any) -> Any:
    x = layers.Conv1D(24, 1)(x)
    for rate in (1, 2, 4):
        signal, gate = (layers.Conv1D(24, 3, dilation_rate=rate, padding="causal")(x) for _ in range(2))
        x = x + layers.Conv1D(24, 1)(keras.ops.tanh(signal) * keras.ops.sigmoid(gate))
    return layers.Dense(4)(layers.GlobalMaxPooling1D()(x))


def mixer(x: Any) -> Any:
    x = layers.Reshape((16, 32))(layers.Conv2D(32, 4, strides=4)(x))
    across = chain(layers.LayerNormalization(), layers.Permute((2, 1)), layers.Dense(64, "gelu"), layers.Dense(16))
    x = x + layers.Permute((2, 1))(across(x))
    x = x + chain(layers.LayerNormalization(), layers.Dense(64, "gelu"), layers.Dense(32))(x)
    return layers.Dense(10)(layers.GlobalAveragePooling1D()(x))


def atrous(x: Any) -> Any:
    x = layers.PReLU("random_uniform", shared_axes=[1, 2])(conv(16)(layers.ZeroPadding2D()(x)))
    scales = [layers.SeparableConv2D(16, 3, dilation_rate=rate, padding="same")(x) for rate in (1, 2, 3)]
    x = layers.LeakyReLU()(conv(16, groups=2)(layers.Concatenate()(scales)))
    return conv(3, 1)(layers.AveragePooling2D(2)(layers.Cropping2D(1)(x)))


def generator(x: Any) -> Any:
    x = layers.Reshape((4, 4, 32))(layers.Dense(512, "elu")(x))
    x = layers.ReLU()(layers.BatchNormalization()(layers.Conv2DTranspose(16, 4, strides=2, padding="same")(x)))
    x = layers.GroupNormalization(4)(conv(16)(layers.UpSampling2D()(x)))
    return conv(3, activation="tanh")(x)


def text(x: Any) -> Any:
    x = layers.Embedding(200, 32)(x)
    pooled = [layers.GlobalMaxPooling1D()(layers.Conv1D(16, size, activation="relu")(x)) for size in (3, 5)]
    return layers.UnitNormalization()(layers.Dense(8)(layers.Concatenate()(pooled)))


def video(x: Any) -> Any:
    x = chain(layers.Conv3D(8, 3, activation="relu"), layers.Conv3D(8, 3, strides=2, activation="relu"))(x)
    return layers.Dense(5)(layers.Flatten()(x))


def gru(x: Any) -> Any:
    return layers.Dense(6)(layers.GRU(32, return_sequences=True)(x))


def bidirectional(x: Any) -> Any:
    x = layers.Bidirectional(layers.LSTM(24, return_sequences=True))(x)
    return layers.Dense(6)(layers.SimpleRNN(32)(x))


NETWORKS: dict[str, Recipe] = {
    "atrous": (atrous, (24, 24, 3), 0),
    "bidirectional": (bidirectional, (10, 16), 0),
    "generator": (generator, (32,), 0),
    "gru": (gru, (10, 16), 0),
    "mixer": (mixer, (16, 16, 3), 0),
    "squeeze_excite": (squeeze_excite, (32, 32, 3), 0),
    "text": (text, (20,), 200),
    "unet": (unet, (16, 16, 3), 0),
    "video": (video, (8, 12, 12, 3), 0),
    "wavenet": (wavenet, (40, 8), 0),
}
# TensorFlow's converter dies when it calibrates these.
RECURRENT = {"bidirectional", "gru"}


def convert(saved_model: Path, mode: str, samples: Any) -> bytes:
    converter = tf.lite.TFLiteConverter.from_saved_model(str(saved_model))
    if mode != "float":
        converter.optimizations = [tf.lite.Optimize.DEFAULT]
    if mode == "fp16":
        converter.target_spec.supported_types = [tf.float16]
    if mode.startswith("int"):
        converter.representative_dataset = lambda: ([sample] for sample in samples)
    if mode == "int16x8":
        wide = tf.lite.OpsSet.EXPERIMENTAL_TFLITE_BUILTINS_ACTIVATIONS_INT16_WEIGHTS_INT8
        converter.target_spec.supported_ops = [wide, tf.lite.OpsSet.TFLITE_BUILTINS]
    return bytes(converter.convert())


def write(folder: Path, name: str) -> None:
    keras.utils.set_random_seed(1)
    build, shape, words = NETWORKS[name]
    data = (
        np.random.randint(words, size=(17, 1, *shape), dtype="i")
        if words
        else np.random.rand(17, 1, *shape).astype("f")
    )
    start = keras.Input(shape, batch_size=1, dtype=data.dtype.name)
    model = keras.Model(start, build(start))
    folder.mkdir(parents=True, exist_ok=True)
    for stem, array in {"calibration": data[:16], "input": data[16], "output": model(data[16]).numpy()}.items():
        np.save(folder / f"{stem}.npy", array)
    model.export(
        str(folder / "saved_model"), input_signature=[tf.TensorSpec((1, *shape), data.dtype, "x")], verbose=False
    )
    seconds = {}
    for mode in ["float", "dynamic", "fp16"] + ([] if name in RECURRENT else ["int8", "int16x8"]):
        started = time.perf_counter()
        try:
            (folder / f"{mode}.tflite").write_bytes(convert(folder / "saved_model", mode, data[:16]))
            seconds[mode] = time.perf_counter() - started
        except Exception as error:
            print(f"TensorFlow cannot convert {name} to {mode}: {str(error)[:200]}")
    (folder / "seconds.json").write_text(json.dumps(seconds))


if __name__ == "__main__":
    for network in sys.argv[2:] or NETWORKS:
        write(Path(sys.argv[1]) / network, network)
