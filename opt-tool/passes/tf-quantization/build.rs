fn main() {
    relit_opgen::generate(&["src/optimize.rules"]);
}
