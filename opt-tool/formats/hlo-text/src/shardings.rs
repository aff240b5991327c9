//! Shardings, which an attribute holds as XLA's text or as a serialized `OpSharding`.

use relit_ir::{Attr, Ir, Op};
use relit_protobuf::MessageRef;

use crate::Result;
use crate::instructions::joined;

pub const ATTR: &str = "mhlo.sharding";
const REPLICATED: &str = "{replicated}";

relit_protobuf::messages! {
    SHARDING {
        1 kind: Implicit Signed32;
        3 tile_sizes: Repeated Signed;
        4 devices: Repeated Signed;
        5 members: Repeated Nested(&SHARDING);
        6 replicates_last: Implicit Bool;
        8 last_tiles: Repeated Signed32;
        9 iota_sizes: Repeated Signed;
        10 iota_order: Repeated Signed32;
    }
}

fn kind_name(kind: i64) -> Option<&'static str> {
    match kind {
        0 => Some("replicated"),
        4 => Some("manual"),
        5 => Some("unknown"),
        _ => None,
    }
}

fn spelled(sharding: MessageRef) -> Option<String> {
    let list = |name| joined(sharding.ints(name), ",");
    let inner = match sharding.int("kind") {
        1 => format!("maximal device={}", sharding.ints("devices").next()?),
        2 => sharding.messages("members").map(spelled).collect::<Option<Vec<_>>>()?.join(", "),
        3 => {
            let mut text = format!("devices=[{}]{}", list("tile_sizes"), list("devices"));
            if sharding.has("iota_sizes") {
                text += &format!("<=[{}]", list("iota_sizes"));
            }
            if !sharding.ints("iota_order").is_sorted() {
                text += &format!("T({})", list("iota_order"));
            }
            if sharding.has("last_tiles") {
                let kinds = sharding.ints("last_tiles").map(kind_name).collect::<Option<Vec<_>>>()?;
                text += &format!(" last_tile_dims={{{}}}", kinds.join(", "));
            }
            text + if sharding.flag("replicates_last") { " last_tile_dim_replicate" } else { "" }
        }
        kind => kind_name(kind)?.to_owned(),
    };
    Some(format!("{{{inner}}}"))
}

/// The text of a sharding of `op`, if it has one.
pub fn read(attr: Option<Attr>, op: Op, ir: &Ir) -> Result<Option<String>> {
    let Some(given) = attr.and_then(Attr::as_name) else { return Ok(None) };
    let text = match given.as_bytes() {
        [b'{', .., b'}'] => Some(given.as_str().to_owned()),
        bytes => SHARDING.read(bytes).ok().and_then(spelled),
    };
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
