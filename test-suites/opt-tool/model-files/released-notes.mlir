// The inputs are what version 0.1.0 printed for two models, and the tables of the model that it wrote for the first.
// Their notes must go on saying the same.
// RUN: opt-tool %S/Inputs/notes-0.1.0.txt | diff - %S/Inputs/notes-0.1.0.txt
// RUN: opt-tool %S/Inputs/notes-0.1.0.txt -o %t.tflite
// RUN: opt-tool %t.tflite --tflite-flatbuffer-to-string | diff - %S/Inputs/notes-0.1.0.tables
// RUN: opt-tool %t.tflite | FileCheck %s
// CHECK: appendix = dense<"0x504B0304
// RUN: opt-tool %S/Inputs/signatures-0.1.0.txt --mlir-to-tflite-flatbuffer | opt-tool | diff - %S/Inputs/signatures-0.1.0.txt
