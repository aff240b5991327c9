fn main() {
    relit_opgen::generate(&[
        "src/check/check.ops",
        "src/chlo/chlo.ops",
        "src/interpreter/interpreter.ops",
        "src/mhlo/mhlo.ops",
        "src/sdy/sdy.ops",
        "src/stablehlo/stablehlo.ops",
        "src/stablehlo/patterns.rules",
        "src/vhlo/vhlo.ops",
    ]);
}
