//! Passes that choose between NHWC and NCHW for each op, and then move the transposes to where they cancel.

mod absorb;
pub mod assign;
mod formats;
pub mod move_transposes;

use move_transposes::Direction;
use relit_rewrite::pass::Pipeline;
use relit_rewrite::prelude::*;

pub static PIPELINE: Pass<Options> = relit_rewrite::pipeline!(
    "tf-layout-optimization",
    "Assign layouts, and cancel the transposes between them",
    stages
);

options! {
    pub struct Options {
        /// NHWC or NCHW, in place of the best for each op
        force_data_format: String,
        /// Do not fold a transpose into a pool, a padding, a mean or a batch norm
        skip_fold_transpose_in_ops: bool,
    }
}

fn stages(options: &Options, pipeline: &mut Pipeline) {
    let towards =
        |direction| move_transposes::Options { direction, fold_transpose_in_ops: !options.skip_fold_transpose_in_ops };
    pipeline
        .add_with(&assign::PASS, assign::Options { force_data_format: options.force_data_format.clone() })
        .add_with(&move_transposes::PASS, towards(Direction::Begin))
        .add_with(&move_transposes::PASS, towards(Direction::End));
}
