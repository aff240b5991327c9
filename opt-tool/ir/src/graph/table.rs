//! Something for each value of an arena, at a cost that follows the values that are touched.

use std::ops::{Index, IndexMut};

use super::{Ir, Value};

const PAGE: usize = 512;

/// Indexed by [`Value::id`]. It is paged, so that work on one function does not pay for the whole module.
#[derive(Default)]
pub struct ValueTable<T> {
    pages: Vec<Option<Box<[T; PAGE]>>>,
    unset: T,
    len: usize,
}

impl<T: Copy + Default> ValueTable<T> {
    /// The default for each value that `ir` has now.
    pub fn new(ir: &Ir) -> Self {
        let len = ir.value_capacity();
        ValueTable { pages: vec![None; len / PAGE + 1], unset: T::default(), len }
    }

    /// Whether `value` was there when the table was made.
    pub fn covers(&self, value: Value) -> bool {
        value.id() < self.len
    }
}

impl<T> Index<usize> for ValueTable<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: usize) -> &T {
        self.pages[id / PAGE].as_ref().map_or(&self.unset, |page| &page[id % PAGE])
    }
}

impl<T: Copy> IndexMut<usize> for ValueTable<T> {
    #[inline]
    fn index_mut(&mut self, id: usize) -> &mut T {
        &mut self.pages[id / PAGE].get_or_insert_with(|| Box::new([self.unset; PAGE]))[id % PAGE]
    }
}
