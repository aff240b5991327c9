//! Any bytes as a file of bytecode.
#![no_main]

#[path = "../../formats/bytecode/tests/exercise/mod.rs"]
mod exercise;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    exercise::is_accepted(data);
});
