//! Moves the ops of a function that are placed on each other host into a function that `tf_device.remote_run` starts.

use relit_analysis::placement::{device_of, escaping_results};
use relit_analysis::{Dependents, SideEffects, outline};
use relit_core_dialects::builtin::Module;
use relit_ir::symbols::{SymbolInserter, Visibility};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::DeviceName;
use relit_tensorflow_dialects::tf_device::RemoteRun;

use crate::marks::{self, ARG_DEVICE};

pub static PASS: Pass = pass!("cluster-tf-ops-by-host", "Give the ops of each remote host a function", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let mut symbols = SymbolInserter::new(module);
    for function in module.body_block(ir).ops_of::<Function>(ir) {
        let mut previous = *function;
        for (host, ops) in function.entry(ir).map_or(Vec::new(), |block| by_host(block, ir)) {
            previous = split_off(function, host, &ops, Place::After(previous), &mut symbols, ir)?;
        }
    }
    Ok(())
}

/// The job, replica and task of the op's device, unless those are the local ones.
fn remote_host(op: Op, ir: &Ir) -> Option<Name> {
    let host = DeviceName { kind: None, id: None, ..DeviceName::parse(&device_of(op, ir)?)? }.to_string();
    (!host.is_empty() && host != "/job:localhost/replica:0/task:0").then(|| host.into())
}

/// In the order of each host's first op.
fn by_host(block: Block, ir: &Ir) -> Vec<(Name, Vec<Op>)> {
    let hosted = block.ops_before_terminator(ir).filter_map(|op| Some((remote_host(op, ir)?, op)));
    crate::grouped(hosted)
}

/// Returns the new function, which goes to `place`.
fn split_off(
    function: Function,
    host: Name,
    ops: &[Op],
    place: Place,
    symbols: &mut SymbolInserter,
    ir: &mut Ir,
) -> Result<Op, Diagnostic> {
    // Hosts run side by side, so only values order them.
    let (unordered, last) = (SideEffects::default(), ops[ops.len() - 1]);
    let mut dependents = Dependents::new(&unordered, ir);
    for &op in ops {
        ensure!(op, ir, !dependents.advance_to(op), "needs a value that leaves {host} and comes back");
        dependents.add(op);
    }
    let followers = dependents.before(last);
    let (inputs, outputs) = (outline::inputs_of(ops, ir), escaping_results(ops, ir));
    let name = format!("{}_{}", function.sym_name(ir), host.replace([':', '/'], "_"));
    ir.cursor_after(last);
    let part = outline::outline_copies(ir, ops, name, &inputs, &outputs);
    ir.set_visibility(part, Visibility::Public);
    ir.set_attr(part, "host", host);
    let devices = |values: &[Value]| -> Vec<_> {
        values
            .iter()
            .map(|&value| Some(Attr::string(marks::device_of_value(value, ir).unwrap_or("".into()))))
            .enumerate()
            .collect()
    };
    let (input_devices, output_devices) = (devices(&inputs), devices(&outputs));
    marks::set_on_args(part.function(), ARG_DEVICE, input_devices, ir);
    marks::set_on_results(part.function(), ARG_DEVICE, output_devices, ir);
    let callee = symbols.insert(ir, part, Some(place));

    let call = RemoteRun::new(inputs).host(host).callee(callee).results(ir.types_of(&outputs)).insert(ir);
    for (index, output) in outputs.into_iter().enumerate() {
        ir.replace_all_uses(output, call.results(ir)[index]);
    }
    followers.into_iter().rev().for_each(|op| ir.move_op(op, Place::After(*call)));
    ops.iter().rev().for_each(|&op| _ = ir.erase(op));
    Ok(*part)
}
