//! Passes on the form in which inputs go from the host to a TPU.

pub mod bounded_shapes;
pub mod dynamic_layout;
pub mod space_to_depth;
