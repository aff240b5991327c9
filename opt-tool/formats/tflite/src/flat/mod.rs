//! FlatBuffers tables as plain trees. One reader, one writer and one printer serve every table of `schema.txt`.

pub mod json;
mod read;
pub mod schema;
mod table;
mod text;
mod write;

pub use read::read;
pub use table::{Item, Table};
pub use text::print;
pub use write::write;
