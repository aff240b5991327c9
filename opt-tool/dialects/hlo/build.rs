fn main() {
    relit_opgen::generate(&[
        "src/check/check.ops",
        "src/chlo/chlo.ops",
        "src/interpreter/interpreter.ops",
        "src/mhlo/mhlo.ops",
        "src/stablehlo/stablehlo.ops",
        "src/vhlo/vhlo.ops",
    ]);
}
