//! Passes that spell ops out in others.

mod batching;
pub mod chlo;
pub mod compatibility;
pub mod complex_math;
pub mod deprecated;
