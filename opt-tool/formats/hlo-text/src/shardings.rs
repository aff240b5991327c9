//! Shardings, which an attribute holds as XLA's text or as a serialized `OpSharding`.

use relit_ir::{Attr, Ir, Op};

use crate::Result;
use crate::instructions::joined;

pub const ATTR: &str = "mhlo.sharding";
const REPLICATED: &str = "{replicated}";

/// The text of a sharding of `op`, if it has one.
pub fn read(attr: Option<Attr>, op: Op, ir: &Ir) -> Result<Option<String>> {
    let Some(given) = attr.and_then(Attr::as_name) else { return Ok(None) };
    let text = relit_sharding::text(given.as_bytes());
    text.map(Some).ok_or_else(|| op.plain_error(ir, format_args!("failed to parse sharding '{given}'")))
}

pub fn read_all(attrs: impl Iterator<Item = Option<Attr>>, op: Op, ir: &Ir) -> Result<Vec<Option<String>>> {
    attrs.map(|attr| read(attr, op, ir)).collect()
}

/// `None` if no member has one. Otherwise those without are replicated.
pub fn of_tuple(members: &[Option<String>]) -> Option<String> {
    let all = members.iter().map(|member| member.as_deref().unwrap_or(REPLICATED));
    members.iter().any(Option::is_some).then(|| format!("{{{}}}", joined(all, ", ")))
}
