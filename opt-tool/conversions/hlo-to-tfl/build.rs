fn main() {
    relit_opgen::generate(&["src/quantized/direct.rules"]);
}
