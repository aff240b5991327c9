fn main() {
    relit_opgen::generate(&["src/tf_type/tf_type.ops"]);
}
