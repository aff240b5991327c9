//! The cases, one module for each tool.

mod filecheck;

use crate::job::Case;

pub fn all() -> Vec<&'static Case> {
    [filecheck::CASES].into_iter().flatten().collect()
}
