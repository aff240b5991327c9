//! Any text as the JSON of a model.
#![no_main]

#[path = "../../formats/tflite/tests/exercise/mod.rs"]
mod exercise;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Ok(bytes) = relit_tflite_format::from_json("model".into(), data) {
        exercise::is_accepted(&bytes, false);
    }
});
