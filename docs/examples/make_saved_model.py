"""Writes saved_model, a layer of four inputs and three outputs, into the current folder. Needs TensorFlow."""

import pathlib

import tensorflow as tf

model = tf.Module()
model.weights = tf.Variable(tf.reshape(tf.linspace(-1.0, 1.0, 12), [4, 3]))
model.bias = tf.Variable([0.5, 0.25, -0.5])
layer = tf.function(lambda x: tf.nn.relu(x[None] @ model.weights + model.bias), input_signature=[tf.TensorSpec([4])])
tf.saved_model.save(model, "saved_model", {"serving_default": layer})
pathlib.Path("saved_model/fingerprint.pb").unlink()
