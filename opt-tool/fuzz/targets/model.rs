//! Any bytes as a model file. Their number chooses between `stablehlo` and `vhlo` ops.
#![no_main]

#[path = "../../formats/tflite/tests/exercise/mod.rs"]
mod exercise;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    exercise::is_accepted(data, data.len() % 2 == 1);
});
