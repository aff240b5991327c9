//! Lookup tables. Each is a variable that holds its keys and its values, or nothing while it is empty.

use relit_eval::Machine;
use relit_ir::{Map, Op};

use super::*;

/// The table of an op's `container` and `shared_name`, or without such a name the op's own.
pub fn handle(op: Op, machine: &mut Machine, container: &str, name: &str) -> Option<Variable> {
    Some(if name.is_empty() {
        variables::own(op, machine)
    } else {
        machine.variable(&format!("table {container}/{name}"), None)
    })
}

/// The keys, and a row of values for each.
fn entries(table: &Variable) -> Result<Option<[Tensor<'static>; 2]>> {
    let Some(content) = table.content() else { return Ok(None) };
    let [keys, values] = content.tuple()? else { return None.valid() };
    Ok(Some([keys.tensor()?.clone(), values.tensor()?.clone()]))
}

/// The last row that has each key.
fn rows(keys: &Tensor) -> Result<Map<i64, i64>> {
    Ok(keys.to_i64s().valid()?.into_iter().zip(0..).collect())
}

/// Stores the last row of each key that is not `removed`, in the order of the keys.
fn store(table: &Variable, keys: &Tensor, values: &Tensor, removed: &[i64]) -> Result<()> {
    let mut kept: Vec<_> = rows(keys)?.into_iter().filter(|(key, _)| !removed.contains(key)).collect();
    kept.sort_unstable();
    let kept: Vec<_> = kept.into_iter().map(|(_, row)| row).collect();
    table.assign(Datum::Tuple(
        [picked(keys, &kept, 0).valid()?.into(), picked(values, &kept, 0).valid()?.into()].into(),
    ));
    Ok(())
}

pub fn insert(table: &Variable, keys: &Tensor, values: &Tensor) -> Result<()> {
    let flat = |x| arrays::leading_flattened(x, keys).valid();
    let (keys, values) = (flat(keys)?, flat(values)?);
    let Some([old_keys, old_values]) = entries(table)? else { return store(table, &keys, &values, &[]) };
    let joined = |old, new| Tensor::concat(&[old, new], 0).valid();
    store(table, &joined(old_keys, keys)?, &joined(old_values, values)?, &[])
}

pub fn import(table: &Variable, keys: &Tensor, values: &Tensor) -> Result<()> {
    table.clear();
    insert(table, keys, values)
}

pub fn remove(table: &Variable, removed: Vec<i64>) -> Result<()> {
    entries(table)?.map_or(Ok(()), |[keys, values]| store(table, &keys, &values, &removed))
}

pub fn find(table: &Variable, wanted: &Tensor, default: &Tensor) -> Result<Tensor<'static>> {
    let Some([keys, values]) = entries(table)? else {
        return default.broadcast_to(&[wanted.shape(), default.shape()].concat()).valid();
    };
    let (rows, missing) = (rows(&keys)?, keys.len() as i64);
    let found = || {
        let all =
            Tensor::concat(&[values.borrowed(), default.broadcast_to(&[&[1], &values.shape()[1..]].concat())?], 0)?;
        let row = |key: &Scalar| Some(Element::I64.of_i64(*rows.get(&key.to_i64()?).unwrap_or(&missing)));
        all.gather(&wanted.map(Element::I64, row)?, 0, 0)
    };
    found().valid()
}

pub fn size(table: &Variable) -> Result<Scalar> {
    Ok(Element::I64.of_i64(entries(table)?.map_or(0, |[keys, _]| keys.len() as i64)))
}

pub fn export(table: &Variable, key: Element, value: Element) -> Result<[Tensor<'static>; 2]> {
    entries(table)?.or_else(|| Some([zeros(vec![0], key)?, zeros(vec![0], value)?])).valid()
}
