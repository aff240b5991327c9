//! The cases, one module for each tool.

mod bridge;
mod converting;
mod filecheck;
mod graphs;
mod hlo;
mod kernel_gen;
mod lit;
mod models;
mod opt_tool;
mod quantization;
mod quantizers;
mod running;
mod runtime;
mod tensorflow;

use crate::job::Case;

pub fn all() -> Vec<&'static Case> {
    [
        filecheck::CASES,
        lit::CASES,
        opt_tool::CASES,
        tensorflow::CASES,
        graphs::CASES,
        models::CASES,
        converting::CASES,
        quantization::CASES,
        quantizers::CASES,
        hlo::CASES,
        kernel_gen::CASES,
        running::CASES,
        runtime::CASES,
        bridge::CASES,
    ]
    .into_iter()
    .flatten()
    .collect()
}
