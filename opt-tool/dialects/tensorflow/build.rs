fn main() {
    relit_opgen::generate(&[
        "src/tf/tf.ops",
        "src/tf_device/tf_device.ops",
        "src/tf_executor/tf_executor.ops",
        "src/tf_saved_model/tf_saved_model.ops",
        "src/tf_type/tf_type.ops",
        "src/tfg/tfg.ops",
    ]);
}
