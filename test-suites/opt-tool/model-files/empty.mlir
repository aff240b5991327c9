// A model that was cut down to nothing is not an empty module.
// RUN: rm -f %t.tflite && touch %t.tflite
// RUN: not opt-tool %t.tflite 2>&1 | FileCheck %s
// CHECK: .tflite:0:0: error: not a TensorFlow Lite model: it lacks the identifier TFL3
