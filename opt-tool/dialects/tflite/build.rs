fn main() {
    relit_opgen::generate(&["src/tfl/tfl.ops", "src/quantfork/quantfork.ops", "src/quantfork/quantization.ops"]);
}
