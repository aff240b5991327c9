fn main() {
    relit_opgen::generate(&[
        "src/optimize/activations.rules",
        "src/optimize/algebra.rules",
        "src/optimize/indexing.rules",
        "src/optimize/last.rules",
        "src/optimize/layers.rules",
        "src/optimize/products.rules",
        "src/optimize/shapes.rules",
        "src/tac/rewrites/gpu.rules",
    ]);
}
