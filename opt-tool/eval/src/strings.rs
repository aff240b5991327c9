//! A tensor of strings is a tensor of their numbers, so every kernel that only moves or equates elements takes one.
//!
//! Like attributes, strings are interned for the life of the process. The empty string is 0.

use std::sync::{LazyLock, Mutex, MutexGuard};

use relit_ir::tensor::{Element, Tensor};
use relit_ir::{Map, Name};

pub const ELEMENT: Element = Element::I64;

struct Table {
    names: Vec<Name>,
    numbers: Map<Name, i64>,
}

fn table() -> MutexGuard<'static, Table> {
    static TABLE: LazyLock<Mutex<Table>> =
        LazyLock::new(|| Mutex::new(Table { names: vec!["".into()], numbers: [("".into(), 0)].into() }));
    TABLE.lock().expect("interning a string does not panic")
}

/// Takes one string for each element, or one for all.
pub fn tensor(shape: &[i64], strings: &[Name]) -> Option<Tensor<'static>> {
    let Table { names, numbers } = &mut *table();
    let mut number = |name: Name| {
        *numbers.entry(name).or_insert_with(|| {
            names.push(name);
            names.len() as i64 - 1
        })
    };
    match *strings {
        [only] => Tensor::splat(shape, &ELEMENT.of_i64(number(only))),
        _ => Tensor::from_i64s(shape, ELEMENT, strings.iter().map(|&name| number(name))),
    }
}

/// Every element of a tensor of strings.
pub fn of(tensor: &Tensor) -> Option<Vec<Name>> {
    let table = table();
    tensor.to_i64s()?.into_iter().map(|number| table.names.get(usize::try_from(number).ok()?).copied()).collect()
}
