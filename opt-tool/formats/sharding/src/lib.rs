//! XLA's shardings, which say how a tensor is spread over devices. An attribute holds one as XLA's text, such as
//! `{devices=[2,1]0,1}`, or as a serialized `OpSharding`.
//!
//! This crate may depend on `protobuf`, and knows no dialect.

mod layout;
mod schema;
mod spelling;

pub use layout::{Sharding, Tiling};
use relit_protobuf::Message;
pub use schema::SHARDING;

fn as_text(bytes: &[u8]) -> Option<&str> {
    matches!(bytes, [b'{', .., b'}']).then(|| str::from_utf8(bytes).ok())?
}

/// The `OpSharding` of either form.
pub fn message(bytes: &[u8]) -> Option<Message> {
    match as_text(bytes) {
        Some(text) => spelling::parse(text),
        None => Some(SHARDING.read(bytes).ok()?.to_message()),
    }
}

/// The text of either form. Text is taken as it is.
pub fn text(bytes: &[u8]) -> Option<String> {
    match as_text(bytes) {
        Some(text) => Some(text.to_owned()),
        None => spelling::print(SHARDING.read(bytes).ok()?),
    }
}

/// The serialized sharding that puts all of a tensor on one device.
pub fn on_device(device: i64) -> Vec<u8> {
    schema::maximal(device).to_bytes()
}

/// The serialized sharding that gives each of `devices` some rows of a tensor of this rank.
pub fn by_rows(devices: i64, rank: usize) -> Vec<u8> {
    let splits = (0..rank).map(|axis| if axis == 0 { devices } else { 1 });
    let tiled = SHARDING.message().with("type", schema::TILED).with_all("tile_assignment_dimensions", splits);
    tiled.with_all("tile_assignment_devices", 0..devices).to_bytes()
}
