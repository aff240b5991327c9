//! The order of a value's uses, which decides what the greedy driver does first.
//!
//! Reading ops one by one puts the last use first. Any other order is stored: for each use in that usual order, its place.

use relit_ir::{IdTable, Ir, Use, Value};

use crate::Fallible;
use crate::bytes::{Cursor, Output};

/// An order as a file gives it.
pub struct Order {
    numbers: Vec<usize>,
    /// The numbers are the place and the usual place of each use for which they differ.
    is_sparse: bool,
}

/// The orders of those of `values` that have an unusual one. `positions` has the place of each op in the file.
pub fn unusual(values: &[Value], positions: &IdTable<u32>, ir: &Ir) -> Vec<(usize, Vec<usize>)> {
    let key = |operand: Use| std::cmp::Reverse((positions[operand.user(ir).id()], operand.index(ir)));
    let order = |value: &Value| {
        let mut uses = Vec::from_iter(value.uses(ir).map(key).zip(0..));
        uses.sort_unstable();
        uses.into_iter().map(|(_, place)| place).collect()
    };
    let unusual = values.iter().enumerate().filter(|(_, value)| !value.uses(ir).map(key).is_sorted());
    unusual.map(|(index, value)| (index, order(value))).collect()
}

/// Writes the orders of some of `count` values.
pub fn write(orders: &[(usize, Vec<usize>)], count: usize, out: &mut Output) {
    if count > 1 {
        out.count(orders.len());
    }
    for (index, places) in orders {
        if count > 1 {
            out.count(*index);
        }
        let moved = Vec::from_iter(places.iter().enumerate().filter(|(usual, place)| usual != *place));
        if moved.len() < places.len() / 2 {
            out.flagged(2 * moved.len(), true);
            moved.into_iter().flat_map(|(usual, &place)| [place, usual]).for_each(|number| out.count(number));
        } else {
            out.flagged(places.len(), false);
            places.iter().for_each(|&place| out.count(place));
        }
    }
}

/// Reads the orders of some of `count` values, each with the index of its value.
pub fn read(count: usize, from: &mut Cursor) -> Fallible<Vec<(usize, Order)>> {
    let stored = if count > 1 { from.count()? } else { 1 };
    let read_one = |_| {
        let index = if count > 1 { from.number()? } else { 0 };
        if index >= count as u64 {
            return Err(from.problem("a use list belongs to no value"));
        }
        let (length, is_sparse) = from.flagged()?;
        let numbers =
            (0..from.plausible(length)?).map(|_| from.number().map(|it| it as usize)).collect::<Fallible<_>>()?;
        Ok((index as usize, Order { numbers, is_sparse }))
    };
    (0..stored).map(read_one).collect()
}

/// Puts the uses of `value` in `order`, or in the usual one. Its users must have been made in the order of the file.
pub fn restore(value: Value, order: Option<&Order>, ir: &mut Ir) -> Fallible<()> {
    let mut usual = Vec::from_iter(value.uses(ir));
    usual.sort_unstable_by(|a, b| b.cmp(a));
    let misfit = || "the order of a value's uses does not fit them".to_owned();
    let mut places = Vec::from_iter(0..usual.len());
    match order {
        Some(Order { numbers, is_sparse: false }) => places.clone_from(numbers),
        Some(Order { numbers, is_sparse: true }) => {
            for &[place, at] in numbers.as_chunks().0 {
                *places.get_mut(at).ok_or_else(misfit)? = place;
            }
        }
        None => {}
    }
    let mut placed = Vec::from_iter(places.iter().copied().zip(usual.iter().copied()));
    placed.sort_unstable();
    if places.len() != usual.len() || placed.iter().enumerate().any(|(at, &(place, _))| at != place) {
        return Err(misfit());
    }
    placed.into_iter().rev().for_each(|(_, operand)| ir.set_use(operand, value));
    Ok(())
}
