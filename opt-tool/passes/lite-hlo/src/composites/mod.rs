//! Composites, from the custom calls that front ends write in their place.

pub mod from_custom_calls;
pub mod from_marks;
mod marks;
