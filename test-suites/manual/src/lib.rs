//! Makes a doctest of each Rust example in the manual. `commands.rs`, beside this crate, runs the shell examples.
//!
//! It has no code, and may depend on any crate that an example uses.

#![cfg_attr(
    doctest,
    doc = include_str!("../../../docs/development/extending.md"),
    doc = include_str!("../../../docs/tests/filecheck.md"),
    doc = include_str!("../../../docs/development/dialects.md"),
    doc = include_str!("../../../docs/development/rules.md")
)]
