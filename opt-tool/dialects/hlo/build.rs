fn main() {
    relit_opgen::generate(&[
        "src/chlo/chlo.ops",
        "src/mhlo/mhlo.ops",
        "src/stablehlo/stablehlo.ops",
        "src/vhlo/vhlo.ops",
    ]);
}
