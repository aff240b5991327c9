//! Passes that change how constants are held.

pub mod clamp_infinities;
pub mod narrow_weights;
pub mod split_states;
pub mod unfold_splats;
