//! The names of tensors.

use relit_ir::{Map, Name, Value};

pub struct Names {
    /// The next number, if tensors are numbered rather than named.
    counter: Option<usize>,
    /// The names in use, each with the last suffix that was tried on it.
    taken: Map<Vec<u8>, usize>,
    /// The inputs and outputs of entry points.
    fixed: Map<Value, Name>,
}

impl Names {
    pub fn new(are_numbers: bool) -> Names {
        Names { counter: are_numbers.then_some(0), taken: Map::new(), fixed: Map::new() }
    }

    /// Gives `value` exactly this name, unless it has one.
    pub fn fix(&mut self, value: Value, name: &str) {
        self.taken.entry(name.into()).or_default();
        self.fixed.entry(value).or_insert(name.into());
    }

    /// The name of `value`: the one that its model file had `noted`, its fixed one, or else a free one like `wanted`.
    pub fn choose(&mut self, value: Value, noted: Option<&[u8]>, wanted: impl FnOnce() -> Vec<u8>) -> Vec<u8> {
        let fixed = self.fixed.get(&value).map(|name| name.as_bytes());
        if let Some(name) = noted.filter(|_| fixed.is_some() || self.counter.is_none()).or(fixed) {
            return name.to_vec();
        }
        let number = |next: &mut usize| std::mem::replace(next, *next + 1).to_string().into_bytes();
        let stem = self.counter.as_mut().map_or_else(wanted, number);
        let mut name = stem.clone();
        while !name.is_empty() && self.taken.contains_key(&name) {
            let suffix = self.taken.entry(stem.clone()).or_default();
            *suffix += 1;
            name = [&stem, suffix.to_string().as_bytes()].concat();
        }
        self.taken.insert(name.clone(), 0);
        name
    }
}
