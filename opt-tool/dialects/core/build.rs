fn main() {
    relit_opgen::generate(&[
        "src/arith/arith.ops",
        "src/builtin/builtin.ops",
        "src/cf/cf.ops",
        "src/func/func.ops",
        "src/math/math.ops",
        "src/scf/scf.ops",
        "src/ub/ub.ops",
        "src/quant/quant.ops",
        "src/memref/memref.ops",
        "src/ml_program/ml_program.ops",
        "src/shape/shape.ops",
        "src/sparse_tensor/sparse_tensor.ops",
        "src/tensor/tensor.ops",
    ]);
}
