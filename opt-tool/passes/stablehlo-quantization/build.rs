fn main() {
    relit_opgen::generate(&["src/integer_sums.rules"]);
}
