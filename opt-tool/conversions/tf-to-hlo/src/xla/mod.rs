//! The small passes around the conversion, for XLA's sake.

pub mod collectives;
pub mod devices;
pub mod verify;
