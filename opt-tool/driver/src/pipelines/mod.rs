//! Named pipelines. They stand here because they cross crates of passes, which do not know each other.

mod tf_freeze;
mod tf_standard;
mod tfrt;

use relit_rewrite::pass::AnyPass;

pub static PASSES: &[&AnyPass] = &[&tf_freeze::PASS, &tf_standard::PASS, &tfrt::PASS];
