fn main() {
    relit_opgen::generate(&["src/legalize/counterparts.rules"]);
}
