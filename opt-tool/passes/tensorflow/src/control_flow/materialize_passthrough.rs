//! Replaces each `tf.MlirPassthroughOp` with the body of `main` in the module that it holds as text.
//! Each op whose module does not fit gets an error.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_syntax::{ParseOptions, Source, parse_file};
use relit_tensorflow_dialects::tf;

pub static PASS: Pass = pass!("tf-materialize-passthrough-op", "Inline the modules of tf.MlirPassthroughOp", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for op in function.walk::<tf::MlirPassthroughOp>(ir) {
        materialize(op, ir).unwrap_or_else(|error| ir.report(error));
    }
    Ok(())
}

fn materialize(op: tf::MlirPassthroughOp, ir: &mut Ir) -> Verdict {
    let source = Source::new("mlir_module", op.mlir_module(ir).as_bytes());
    let options = ParseOptions { allow_unregistered_dialects: true, ..ParseOptions::default() };
    let module = parse_file(ir, source, options)
        .and_then(|file| relit_ir::verify::verify(ir, file.root).map(|()| file.root))
        .map_err(|cause| op.plain_error(ir, "could not parse attached MLIR module").note(&cause.message))?;
    let main = ir.lookup_symbol(module, "main".into()).and_then(|main| main.cast::<Function>(ir));
    let parts = main.and_then(|main| Some((main.body(ir).only_block(ir)?, *main.returns(ir).first()?)));
    let (body, end) = parts.ok_or_else(|| op.error(ir, "needs a function `main` of one block in its module"))?;
    let fits = body.args(ir).len() == op.operands(ir).len() && end.operands(ir).len() == op.results(ir).len();
    ensure!(op, ir, fits, "must have as many operands and results as `main` in its module");
    let operands = op.operands(ir).to_vec();
    ir.inline_block(body, Place::Before(*op), &operands);
    let results = end.operands(ir).to_vec();
    ir.replace(op, results);
    ir.erase(end);
    ir.erase(module);
    Ok(())
}
