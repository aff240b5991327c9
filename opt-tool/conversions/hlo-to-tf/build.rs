fn main() {
    relit_opgen::generate(&["src/elementwise.rules"]);
}
