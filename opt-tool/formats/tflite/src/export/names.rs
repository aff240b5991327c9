//! The names of tensors.

use relit_graphdef::location_name;
use relit_ir::{Ir, Map, Name, Op, Value};

use crate::locations;

pub struct Names {
    /// The next number, if tensors are numbered rather than named.
    counter: Option<usize>,
    /// The names in use, each with the last suffix that was tried on it.
    taken: Map<String, usize>,
    /// The inputs and outputs of entry points.
    fixed: Map<Value, Name>,
}

impl Names {
    pub fn new(are_numbers: bool) -> Names {
        Names { counter: are_numbers.then_some(0), taken: Map::new(), fixed: Map::new() }
    }

    /// Gives `value` exactly this name, unless it has one.
    pub fn fix(&mut self, value: Value, name: &str) {
        self.taken.entry(name.to_owned()).or_default();
        self.fixed.entry(value).or_insert(name.into());
    }

    /// The name of `value`: its fixed one, or else a free one like `wanted`.
    pub fn choose(&mut self, value: Value, wanted: impl FnOnce() -> String) -> Vec<u8> {
        if let Some(name) = self.fixed.get(&value) {
            return name.as_bytes().to_vec();
        }
        let stem = self.counter.as_mut().map_or_else(wanted, |next| std::mem::replace(next, *next + 1).to_string());
        let mut name = stem.clone();
        while self.taken.contains_key(&name) {
            let suffix = self.taken.entry_ref(&stem).or_default();
            *suffix += 1;
            name = format!("{stem}{suffix}");
        }
        self.taken.insert(name.clone(), 0);
        name.into_bytes()
    }
}

/// The name that a result would like: that of its op's location, or else that of the op.
pub fn of_result(op: Op, index: usize, ir: &Ir) -> String {
    let own = locations::unwrap(op.location(ir)).filter(|parts| parts.len() == op.results(ir).len());
    location_name(own.map_or(op.location(ir), |parts| parts[index])).unwrap_or_else(|| match index {
        0 => op.name(ir).to_owned(),
        _ => format!("{}:{index}", op.name(ir)),
    })
}
