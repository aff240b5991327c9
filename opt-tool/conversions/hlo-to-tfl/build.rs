fn main() {
    relit_opgen::generate(&["src/chlo.rules", "src/legalize/elementwise.rules", "src/quantized/direct.rules"]);
}
