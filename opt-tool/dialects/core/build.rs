fn main() {
    relit_opgen::generate(&[
        "src/arith/arith.ops",
        "src/builtin/builtin.ops",
        "src/func/func.ops",
        "src/quant/quant.ops",
    ]);
}
