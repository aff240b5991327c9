//! The operators that run on an NPU. Their options name its bytecode by an offset from the start of the file.

use crate::flat::Table;
use crate::{Fallible, flex};

pub const CODE: &str = "DISPATCH_OP";
const OFFSET: &str = "bytecode_offset";
const SIZE: &str = "bytecode_size";
/// Bytecode keeps its alignment up to this, which is the largest page that it may be mapped by.
const LARGEST_ALIGNMENT: usize = 1 << 16;

/// Whether the operator has this one of a model's `codes`.
pub fn is_dispatch(operator: &Table, codes: &[Table]) -> bool {
    codes.get(operator.int("opcode_index") as usize).is_some_and(|code| code.bytes("custom_code") == CODE.as_bytes())
}

/// The offset and size of the bytecode. `None` if the options do not say, or the operator has none yet.
pub fn extent(options: &[u8]) -> Option<(i64, i64)> {
    let options = flex::decode(options).ok()?;
    let (offset, size) = (options.get(OFFSET)?.as_i64()?, options.get(SIZE)?.as_i64()?);
    (offset > 1 && size > 0).then_some((offset, size))
}

/// Where bytecode that was at `old` goes, in a file that so far ends at `end`.
pub fn place(old: i64, end: usize) -> usize {
    end.next_multiple_of((1 << old.trailing_zeros().min(LARGEST_ALIGNMENT.ilog2())) as usize)
}

/// The options with another offset. They keep their size, and so do the model's tables.
pub fn moved_to(offset: usize, options: &[u8]) -> Fallible<Vec<u8>> {
    let moved = flex::with_number(options, OFFSET, offset as u64);
    let is_moved = |moved: &Vec<u8>| extent(moved).is_some_and(|(new, _)| new == offset as i64);
    moved.filter(is_moved).ok_or_else(|| format!("the options of a {CODE} have no room for the offset {offset}"))
}
