fn main() {
    relit_opgen::generate(&[
        "src/corert/corert.ops",
        "src/fallback/tfrt_fallback.ops",
        "src/fallback/tfrt_fallback_async.ops",
        "src/fallback/tfrt_fallback_sync.ops",
        "src/mlrt/mlrt.ops",
        "src/mlrt/tf_mlrt.ops",
        "src/mlrt/tf_mlrt_tpu.ops",
        "src/siblings/gpurt.ops",
        "src/siblings/proto.ops",
        "src/siblings/tfd.ops",
        "src/siblings/tfrt_tensor.ops",
        "src/siblings/tfrt_test.ops",
        "src/tfr/tfr.ops",
        "src/tfrt/tfrt.ops",
    ]);
}
