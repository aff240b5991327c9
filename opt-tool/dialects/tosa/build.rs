fn main() {
    relit_opgen::generate(&["src/tosa.ops"]);
}
