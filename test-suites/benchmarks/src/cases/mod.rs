//! The cases, one module for each tool.

mod filecheck;
mod opt_tool;

use crate::job::Case;

pub fn all() -> Vec<&'static Case> {
    [filecheck::CASES, opt_tool::CASES].into_iter().flatten().collect()
}
