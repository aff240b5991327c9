//! Gives each stage of a step with embeddings a function and a TPU cluster of its own, and calls them in turn.

use relit_analysis::outline;
use relit_core_dialects::builtin::Module;
use relit_ir::symbols::SymbolInserter;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use super::stages::Step;

pub static PASS: Pass = pass!("tf-embedding-sequencing", "Run the stages of a step with embeddings one by one", run);

const NAMES: [&str; 4] = ["_func_non_tpu", "_func_sc_forward", "_func_core_tpu", "_func_sc_backward"];

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let Some(mut step) = Step::find(module, ir)? else { return Ok(()) };
    step.only_loop(module, ir)?;
    let parts = step.cut(module, ir)?;
    let end = step.function.returns(ir)[0];
    let (mut symbols, mut results) = (SymbolInserter::new(module), Mapping::new());
    for (part, name) in parts.iter().zip(NAMES) {
        ir.cursor_before(end);
        let function = outline::outline_copies(ir, &part.ops, name, &part.inputs, &part.outputs);
        let name = symbols.insert(ir, function, None);
        step.give_own_cluster(function.function(), &format!("{}{name}", step.cluster), ir);
        let call =
            tf::edit::stateful_call(name, &results.values(&part.inputs)).results(ir.types_of(&part.outputs)).insert(ir);
        results.insert_all(&part.outputs, call.output(ir));
    }
    ir.set_operands(end, results.values(end.operands(ir)));
    step.erase_ops(ir);
    Ok(())
}
