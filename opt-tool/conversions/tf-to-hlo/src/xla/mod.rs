//! The small passes around the conversion, for XLA's sake.

pub mod arguments;
pub mod collectives;
pub mod communication;
pub mod devices;
pub mod verify;
