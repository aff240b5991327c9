//! Ends each region that has aggregators with an op that writes what they measured to a file.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Func;
use relit_rewrite::call_graph::referenced_functions;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{CalibrationStatisticsSaver, CustomAggregator};

pub static PASS: Pass<Options> =
    pass!("tf-stablehlo-insert-calibration-statistics-saver", "Save what the aggregators measure", run);

options! {
    pub struct Options {
        /// The ids of aggregators to leave out
        aggregator_ops_to_ignore: Vec<String>,
    }
}

const STATELESS: &str = "is_stateless";

fn run(module: Module, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let mut savers = Vec::new();
    for function in module.walk::<Func>(ir) {
        let (name, first) = (function.function().sym_name(ir), savers.len());
        let regions: Vec<Region> = function.walk::<Op>(ir).iter().flat_map(|op| op.regions(ir)).copied().collect();
        for block in regions.into_iter().filter_map(|region| region.only_block(ir)).collect::<Vec<_>>() {
            let mut aggregators = block.ops_of::<CustomAggregator>(ir);
            aggregators.retain(|it| !cx.aggregator_ops_to_ignore.iter().any(|id| id == it.id(ir)));
            savers.extend(save(&aggregators, block, &format!("{name}_{}.pb", savers.len() - first), ir));
        }
    }
    mark_stateful(module, savers, ir);
    Ok(())
}

fn save(aggregators: &[CustomAggregator], block: Block, path: &str, ir: &mut Ir) -> Option<Op> {
    let end = block.terminator(ir).filter(|_| !aggregators.is_empty())?;
    let measured: Vec<Value> = aggregators.iter().flat_map(|it| [it.min(ir), it.max(ir), it.histogram(ir)]).collect();
    let ids: Vec<&str> = aggregators.iter().map(|it| it.id(ir)).collect();
    let methods: Vec<i64> = aggregators.iter().map(|it| it.calibration_method(ir)).collect();
    ir.cursor_before(end);
    let saver = CalibrationStatisticsSaver::new(measured).output_file_path(path).ids(&ids);
    Some(*saver.calibration_methods(&methods).insert(ir))
}

/// Branches and loops that come to run a saver now have an effect.
fn mark_stateful(module: Module, mut pending: Vec<Op>, ir: &mut Ir) {
    let mut users: Map<Op, Vec<Op>> = Map::new();
    for op in module.walk::<Op>(ir) {
        referenced_functions(ir, op).into_iter().for_each(|function| users.entry(*function).or_default().push(op));
    }
    let mut seen = Set::new();
    while let Some(op) = pending.pop() {
        if seen.insert(op) {
            if op.has_attr(ir, STATELESS) {
                ir.set_attr(op, STATELESS, Attr::bool(false));
            }
            pending.extend(op.parent(ir).into_iter().chain(users.remove(&op).unwrap_or_default()));
        }
    }
}
