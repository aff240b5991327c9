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
    ]);
}
