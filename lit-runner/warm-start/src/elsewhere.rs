//! Systems on which every program starts cold.

use std::path::PathBuf;

use crate::{Launch, Settings};

pub enum WarmStart {}

impl WarmStart {
    pub fn new(_: Settings) -> Option<WarmStart> {
        None
    }

    pub fn begin_test(&mut self) {}

    pub fn start(&mut self, _: &Launch) -> Option<i32> {
        None
    }

    pub fn end_parents(&mut self) -> Vec<PathBuf> {
        Vec::new()
    }
}
