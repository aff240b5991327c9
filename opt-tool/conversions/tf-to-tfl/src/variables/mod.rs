//! Variables and hash tables, which TFLite has ops of its own for.

pub mod analyze;
pub mod hash_tables;
pub mod legalize;
mod table_ids;
pub mod unfreeze;

/// On a module: whether its variables can become TFLite's.
const CAN_LEGALIZE: &str = "tfl._legalize_tfl_variables";
