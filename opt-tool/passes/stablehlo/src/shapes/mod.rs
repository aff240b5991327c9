//! From dynamic shapes to static ones.

pub mod assertions;
pub mod constraints;
pub mod dynamism;
pub mod legalize;
pub mod refine;
