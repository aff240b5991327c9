//! The verifiers of the ops.

use relit_ir::def::Slot;
use relit_ir::verify::traits::require;
use relit_rewrite::prelude::*;

use super::*;
use crate::tf_type::{are_broadcast_compatible, drop_ref_and_subtypes, is_ref};

pub fn controls_last(op: Op, ir: &Ir) -> Verdict {
    let (data, rest) = split_operands(op, ir);
    let Some(stray) = rest.iter().position(|&operand| !is_control(operand, ir)) else { return Ok(()) };
    let error = op.error(ir, format_args!("found non-control operand #{} after control operand", data.len() + stray));
    let summary = require(op, ir, false, "all control inputs must appear after any non-control input");
    Diagnostic::all([Err(error), summary])
}

/// Whether the first operand's type fits a result's.
pub fn forwards_data(op: Op, ir: &Ir, result: Slot) -> bool {
    op.slot_types(ir, result).all(|ty| are_broadcast_compatible(op.operand(ir, 0).ty(ir), ty))
}

pub fn graph(graph: Graph, ir: &Ir) -> Verdict {
    for op in graph.children(ir) {
        ensure!(op, ir, op.def(ir).dialect == Some(&DIALECT), "unallowed inside a tf_executor.graph region");
        ensure!(op, ir, !op.is::<Graph>(ir), "unallowed directly inside another tf_executor.graph");
    }
    let Some(fetch) = graph.body(ir).terminator(ir) else { return Ok(()) };
    ensure!(fetch, ir, fetch.is::<Fetch>(ir), "invalid tf_executor.graph terminator, fetch expected");
    let (fetched, results) = (fetch.operands(ir), graph.results(ir));
    ensure!(
        fetch,
        ir,
        fetched.len() >= results.len(),
        "does not have enough operands to cover the graph returned values"
    );
    for (index, &operand) in fetched.iter().enumerate() {
        if is_control(operand, ir) {
            ensure!(
                fetch,
                ir,
                index == results.len(),
                "operand #{index} is a control type, can't be bound to a graph result"
            );
            break;
        }
        ensure!(fetch, ir, index < results.len(), "operand #{index} does not have a graph results to bind");
        let (wanted, given) = (results[index].ty(ir), operand.ty(ir));
        ensure!(fetch, ir, wanted == given, "operand #{index} type mismatch graph results ('{wanted}' != '{given}')");
    }
    Ok(())
}

pub fn island(island: Island, ir: &Ir) -> Verdict {
    ensure!(island, ir, island.body(ir).args(ir).is_empty(), "expects body without any arguments");
    let Some(last) = island.body(ir).terminator(ir) else { return Ok(()) };
    ensure!(last, ir, last.is::<Yield>(ir), "invalid tf_executor.island terminator, yield expected");
    let (yielded, outputs) = (last.operands(ir), island.outputs(ir));
    ensure!(
        last,
        ir,
        yielded.len() == outputs.len(),
        "has {} operand, but island returns {}",
        yielded.len(),
        outputs.len()
    );
    for (index, (operand, output)) in yielded.iter().zip(outputs).enumerate() {
        ensure!(last, ir, operand.ty(ir) == output.ty(ir), "operand #{index} type mismatch island results");
    }
    match yielded.iter().position(|&operand| is_control(operand, ir)) {
        Some(index) => Err(last.error(ir, format_args!("unexpected control type for operand #{index}"))),
        None => Ok(()),
    }
}

/// A reference may become a plain tensor, but not the other way round.
fn keeps_reference(op: Op, ir: &Ir, input: Type, output: Type) -> Verdict {
    let fits = !is_ref(output) || input.element() == output.element();
    ensure!(op, ir, fits, "expects same operand and output element type but got '{input}' vs '{output}'");
    Ok(())
}

/// Whether the types have one element type but for references and subtypes, and shapes that broadcast.
fn broadcast_together(a: Type, b: Type) -> bool {
    are_broadcast_compatible(drop_ref_and_subtypes(a), drop_ref_and_subtypes(b))
}

pub fn switch_n(switch: SwitchN, ir: &Ir) -> Verdict {
    let (wanted, count, data) = (switch.num_outs(ir), switch.outputs(ir).len(), switch.data(ir).ty(ir));
    ensure!(switch, ir, wanted == count as i64, "expect `num_outs` ({wanted}) results but got {count}");
    ensure!(switch, ir, data.is_tensor(), "expects data operand to have tensor type but got '{data}'");
    for output in ir.types_of(switch.outputs(ir)) {
        ensure!(switch, ir, output.is_tensor(), "expects outputs to have tensor type but got '{output}'");
        keeps_reference(*switch, ir, data, output)?;
        let fits = broadcast_together(data, output);
        ensure!(
            switch,
            ir,
            fits,
            "expects data operand to be broadcastable with all output types but got '{data}' vs '{output}'"
        );
    }
    Ok(())
}

pub fn merge(merge: Merge, ir: &Ir) -> Verdict {
    let (data, output) = (split_operands(*merge, ir).0, merge.result_type(ir));
    ensure!(merge, ir, !merge.operands(ir).is_empty(), "expects at least one operand");
    ensure!(merge, ir, !data.is_empty(), "expects a non-control input");
    for input in ir.types_of(data) {
        ensure!(merge, ir, input.is_tensor(), "expects data operands to have tensor type but got '{input}'");
        keeps_reference(*merge, ir, input, output)?;
        let fits = broadcast_together(input, output);
        ensure!(
            merge,
            ir,
            fits,
            "expects all operands to be broadcastable with output type but got '{input}' vs '{output}'"
        );
    }
    Ok(())
}

pub fn source(source: NextIterationSource, ir: &Ir) -> Verdict {
    ensure!(source, ir, source.token(ir).has_one_use(ir), "expects a single user for produced token");
    ensure!(source, ir, source.sink(ir).is_some(), "token should be consumed by a sink op");
    Ok(())
}

pub fn sink(sink: NextIterationSink, ir: &Ir) -> Verdict {
    let Some(source) = sink.source(ir) else {
        let directly = if sink.token(ir).defining_op(ir).is_none() { "directly " } else { "" };
        return Err(
            sink.error(ir, format_args!("expects a token {directly}produced by a tf_executor.NextIteration.Source op"))
        );
    };
    let (input, output) = (sink.input(ir).ty(ir), source.result_type(ir));
    ensure!(
        sink,
        ir,
        input == output,
        "input type '{input}' mismatch the tf_executor.NextIteration.Source output type: '{output}'"
    );
    Ok(())
}
