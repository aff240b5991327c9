//! Something for each value or op of an arena, at a cost that follows those that are touched.

use std::ops::{Index, IndexMut};

use super::{Ir, Value};

const PAGE: usize = 512;

/// Indexed by [`Value::id`] or [`Op::id`](super::Op::id). It is paged, so that work on one function does not pay for the whole module.
#[derive(Default)]
pub struct IdTable<T> {
    pages: Vec<Option<Box<[T; PAGE]>>>,
    unset: T,
    len: usize,
}

impl<T: Copy + Default> IdTable<T> {
    /// The default for each value that `ir` has now.
    pub fn for_values(ir: &Ir) -> Self {
        IdTable::with_len(ir.value_capacity())
    }

    /// The default for each id below `len`.
    pub fn with_len(len: usize) -> Self {
        IdTable { pages: vec![None; len / PAGE + 1], unset: T::default(), len }
    }

    /// Whether `value` was there when the table was made.
    pub fn covers(&self, value: Value) -> bool {
        value.id() < self.len
    }
}

impl<T> Index<usize> for IdTable<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: usize) -> &T {
        self.pages[id / PAGE].as_ref().map_or(&self.unset, |page| &page[id % PAGE])
    }
}

impl<T: Copy> IndexMut<usize> for IdTable<T> {
    #[inline]
    fn index_mut(&mut self, id: usize) -> &mut T {
        &mut self.pages[id / PAGE].get_or_insert_with(|| Box::new([self.unset; PAGE]))[id % PAGE]
    }
}
