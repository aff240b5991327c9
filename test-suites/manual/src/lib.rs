//! Makes a doctest of each Rust example in the manual. `commands.rs`, beside this crate, runs the shell examples.
//!
//! It has no code, and may depend on any crate that an example uses.

#![cfg_attr(
    doctest,
    doc = include_str!("../../../docs/extending.md"),
    doc = include_str!("../../../docs/filecheck.md"),
    doc = include_str!("../../../docs/hlo-dialects.md"),
    doc = include_str!("../../../docs/rules.md"),
    doc = include_str!("../../../docs/shaped-dialects.md")
)]
