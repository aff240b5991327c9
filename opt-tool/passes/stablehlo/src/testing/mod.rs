//! Passes that let a test see what the dialect knows. They answer ops of made-up dialects.

pub mod broadcast;
pub mod infer;
mod reify;
pub mod speculation;
