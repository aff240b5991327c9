fn main() {
    relit_opgen::generate(&["src/legalize/arrays.rules", "src/legalize/math.rules", "src/prepare/graph.rules"]);
}
