//! Target-aware conversion (TAC): splits a model into subgraphs, and picks the device that runs each at least cost.
//!
//! The passes talk through `tac.*` attributes (`target`). A conversion runs them in this order: [`filter`],
//! [`annotate`], [`raise_subgraphs`], [`fold_constants`], [`alternatives`], [`compute_cost`], [`pick_subgraphs`].
//! `device` says what each device runs and at what cost, and `rewrites` which forms of ops it prefers.

pub mod alternatives;
pub mod annotate;
pub mod compute_cost;
mod device;
pub mod device_transform;
pub mod filter;
pub mod fold_constants;
pub mod op_cost;
pub mod pick_subgraphs;
pub use device::Devices;
pub mod raise_subgraphs;
mod rewrites;
mod target;
