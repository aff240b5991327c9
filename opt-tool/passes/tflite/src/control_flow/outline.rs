//! Moves the regions of loops and branches into functions, which a model file has as subgraphs.

use relit_analysis::outline::{outline, remap_operands};
use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Call;
use relit_graphdef::location_name;
use relit_ir::symbols::SymbolInserter;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{Cast, If, QConst, While, Yield};

pub static WHILE_PASS: Pass = pass!("tfl-while-loop-outline", "Move the regions of tfl.while into functions", loops);
pub static IF_PASS: Pass = pass!("tfl-if-outline", "Move the regions of tfl.if into functions", branches);

fn loops(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let mut outliner = Outliner::default();
    for op in module.walk::<While>(ir) {
        [op.cond(ir), op.body(ir)].into_iter().for_each(|region| sink_weights(region, ir));
        let captures = op.captures(ir);
        if !captures.is_empty() || !is_outlined(*op, ir) {
            let op = carry(op, &captures, ir);
            outliner.outline_regions(op, ["cond", "body"], &[], ir);
        }
    }
    Ok(())
}

fn branches(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let mut outliner = Outliner::default();
    for op in module.walk::<If>(ir) {
        if !is_outlined(*op, ir) {
            outliner.outline_regions(*op, ["then", "else"], &op.captures(ir), ir);
        }
    }
    Ok(())
}

fn is_outlined(op: Op, ir: &Ir) -> bool {
    op.regions(ir).iter().all(|region| matches!(Vec::from_iter(region.ops(ir))[..], [call, _] if call.is::<Call>(ir)))
}

/// Gives a region its own copy of each constant that it uses, quantized ones too.
fn sink_weights(region: Region, ir: &mut Ir) {
    let (Some(block), mut copies) = (region.entry(ir), Mapping::new()) else { return };
    for source in region.captures(ir).into_iter().filter_map(|value| value.defining_op(ir)).collect::<Vec<_>>() {
        if source.constant(ir).is_some() || source.is::<QConst>(ir) {
            ir.at(Place::Start(block), |ir| ir.clone_op(source, &mut copies));
        }
    }
    remap_operands(ir, region, &copies);
}

/// A loop that carries `values` along rather than use them from outside. Its body gives the types that it takes.
fn carry(op: While, values: &[Value], ir: &mut Ir) -> Op {
    let mut passed = Vec::new();
    for region in [op.cond(ir), op.body(ir)] {
        let (Some(block), mut arguments) = (region.entry(ir), Mapping::new()) else { continue };
        passed = values.iter().map(|value| ir.add_arg(block, value.ty(ir), value.location(ir))).collect();
        arguments.insert_all(values, &passed);
        remap_operands(ir, region, &arguments);
    }
    if let Some(end) = op.body(ir).terminator(ir) {
        ir.cursor_before(end);
        let pairs = [end.operands(ir), &passed].concat().into_iter().zip(ir.types_of(op.body(ir).args(ir)));
        let cast =
            |(value, ty): (Value, Type)| if value.ty(ir) == ty { value } else { Cast::new(value).result(ty).value(ir) };
        let next: Vec<Value> = pairs.map(cast).collect();
        ir.set_operands(end, next);
    }
    ir.cursor_before(op);
    let regions = [op.cond(ir), op.body(ir)].map(|region| ir.take_region(region));
    let types = [op.result_types(ir), ir.types_of(values)].concat();
    let new =
        While::new([op.input(ir), values].concat()).attrs(op.attrs(ir)).results(types).regions(regions).insert(ir);
    ir.replace(op, Vec::from(&new.results(ir)[..op.results(ir).len()]));
    *new
}

#[derive(Default)]
struct Outliner {
    /// How often each name has been given.
    names: Map<String, usize>,
}

impl Outliner {
    fn outline_regions(&mut self, op: Op, suffixes: [&str; 2], captures: &[Value], ir: &mut Ir) {
        let Some(module) = op.nearest_symbol_table(ir) else { return };
        let stem = location_name(op.location(ir)).unwrap_or_else(|| op.name(ir).to_owned());
        let count = self.names.entry(stem.clone()).or_default();
        let stem = if *count == 0 { stem } else { format!("{stem}{count}") };
        *count += 1;
        ir.set_cursor_location(op.location(ir));
        for (region, suffix) in op.regions(ir).to_vec().into_iter().zip(suffixes) {
            let Some(types) = region.entry(ir).map(|block| block.arg_types(ir)) else { continue };
            let function = outline(ir, region, format!("{stem}_{suffix}"), captures);
            SymbolInserter::new(module).insert(ir, function, None);
            let block = ir.add_block(region, &types);
            ir.at(Place::End(block), |ir| {
                let call = Call::to(function, ir, &[block.args(ir), captures].concat()).insert(ir);
                Yield::new(call.results(ir)).insert(ir);
            });
        }
    }
}
