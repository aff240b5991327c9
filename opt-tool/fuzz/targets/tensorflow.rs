//! Any bytes as a GraphDef, and as one file of a SavedModel whose other files are sound.
#![no_main]

#[path = "../../formats/saved-model/tests/exercise/mod.rs"]
mod exercise;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    exercise::is_graph(data);
    for model in &exercise::MODELS {
        for (changed, _) in &model[..2] {
            exercise::is_model(model, changed, data);
        }
    }
});
