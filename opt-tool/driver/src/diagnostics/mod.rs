//! Showing diagnostics, and checking them against `expected-*` comments.

mod expected;
mod pattern;
mod render;

pub use expected::Expectations;
pub use render::Renderer;
