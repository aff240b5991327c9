//! Finds what two sequences have in common.

use similar::algorithms::{DiffHook, myers};
use std::convert::Infallible;
use std::hash::Hash;

struct Matches(Vec<(usize, usize)>);

impl DiffHook for Matches {
    type Error = Infallible;

    fn equal(&mut self, old: usize, new: usize, len: usize) -> Result<(), Infallible> {
        self.0.extend((old..old + len).zip(new..));
        Ok(())
    }
}

/// The positions of equal items, rising on both sides. On hard inputs it gives up some matches to stay fast.
pub fn align<T: Eq + Hash>(old: &[T], new: &[T]) -> Vec<(usize, usize)> {
    let mut matches = Matches(Vec::new());
    let Ok(()) = myers::diff(&mut matches, old, 0..old.len(), new, 0..new.len());
    matches.0
}
