fn main() {
    relit_opgen::generate(&[
        "src/affine/affine.ops",
        "src/bufferization/bufferization.ops",
        "src/complex/complex.ops",
        "src/gpu/gpu.ops",
        "src/linalg/linalg.ops",
        "src/llvm/llvm.ops",
        "src/tf_framework/tf_framework.ops",
    ]);
}
