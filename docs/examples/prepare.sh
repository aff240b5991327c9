# Makes the other files that the manual's examples name.
set -e
opt-tool --link-aliases aliases
opt-tool lite.mlir -o model.tflite
cp model.tflite old.tflite
cp model.tflite new.tflite
opt-tool samples.mlir --run --outputs samples.npy
