//! Quantizes a model whose layers were lifted. Values are first marked with their parameters. Then the layers, and the
//! ops between them that keep scales, take over the marked types. At last all of these call the library.

pub mod apply;
mod calls;
pub mod flatten;
pub mod marks;
mod summary;

use calls::Caller;
use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Func;
use relit_layers::marks::DROP_UNUSED;
use relit_layers::{Forms, TRAIT};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use crate::kinds::GATHER;
use crate::lift::prepare::from_arith;
use crate::settings::{Mode, OpSet, Settings};

pub static PASS: Pass<Settings> =
    pass!("quant-quantize-composite-functions", "Replace lifted layers by the library's quantized functions", run);

patterns! {
    static FROM_ARITH = [from_arith];
}

fn run(module: Module, ir: &mut Ir, cx: &PassContext<Settings>) -> Verdict {
    let (mode, ops) = (cx.quantization_method, cx.target_opset);
    flatten::flatten_all(module, mode, ops, cx.per_channel, ir)?;
    let mut caller = Caller { names: Names::new(module), mode, ops };
    let functions = module.walk::<Func>(ir);
    for &function in &functions {
        quantize(function, &caller, cx.per_channel, ir)?;
    }
    for &function in functions.iter().rev() {
        calls::LAYERS.with(&mut caller).apply_greedily(ir, function)?;
    }
    for function in module.walk::<Func>(ir) {
        calls::CONSTANTS.with(&mut caller).apply_once(ir, function)?;
        (&FROM_ARITH, calls::CASTS.with(&mut caller)).apply_greedily(ir, function)?;
        // A layer that is still a plain call stays in floats.
        function.walk::<tf::PartitionedCall>(ir).into_iter().for_each(|call| _ = ir.remove_attr(call, TRAIT));
    }
    summary::add(module, ir);
    Ok(())
}

/// Gives quantized types to those layers of `function` that the library has.
fn quantize(function: Func, caller: &Caller, per_channel: bool, ir: &mut Ir) -> Verdict {
    let accepts = |call: Op, forms: &Forms, ir: &Ir| caller.accepts(call, forms, ir);
    if caller.mode == Mode::StaticRange {
        marks::mark_all(function, true, per_channel, ir)?;
        apply::quantize_all(function, caller.ops, &accepts, ir);
        if caller.ops == OpSet::Xla {
            // A lookup whose result has no range still gains from a table of bytes.
            marks::mark_weights(function, |kind| *kind == GATHER, per_channel, ir)?;
            apply::quantize_weights(function, &accepts, ir);
        }
        DROP_UNUSED.apply_greedily(ir, function)?;
    } else {
        marks::mark_weights(function, |_| true, per_channel, ir)?;
        apply::quantize_weights(function, &accepts, ir);
    }
    apply::clean_up(function, ir)
}

/// Numbers the copies of each function of a module, from 0.
pub struct Names {
    module: Module,
    counts: Map<Name, usize>,
}

impl Names {
    pub fn new(module: Module) -> Names {
        Names { module, counts: Map::new() }
    }

    /// Adds a copy of `function` at the end of the module.
    pub fn copy(&mut self, function: Func, ir: &mut Ir) -> Func {
        let old = function.function().sym_name(ir);
        let count = self.counts.entry(old).or_default();
        let name = loop {
            let name = Name::from(format!("{old}_{count}"));
            *count += 1;
            if ir.lookup_symbol(*self.module, name).is_none() {
                break name;
            }
        };
        let copy = Func::wrap(ir.clone_detached(*function, &mut Mapping::new()));
        copy.set_sym_name(ir, name);
        ir.move_op(copy, Place::End(self.module.body_block(ir)));
        copy
    }
}
