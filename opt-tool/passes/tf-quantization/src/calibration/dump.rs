//! Writes the result of each layer to a file, so that the quantized model can be compared with the float one.

use relit_core_dialects::builtin::Module;
use relit_layers::{Layer, TRAIT};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{DumpTensor, ENTRY_FUNCTION, PartitionedCall};

use crate::lift::units::Unit;
use crate::quantize::Names;

pub static PASS: Pass<Options> = pass!("quant-add-dump-tensor-op", "Write the results of layers to files", run);

choices! {
    pub enum Debugger {
        WholeModel = "whole_model",
        IntPerLayer = "int_per_layer",
        FloatPerLayer = "float_per_layer",
    }
}

options! {
    pub struct Options {
        /// Whether each layer gets a float twin, and which of the two feeds the next layer
        debugger_type as "debugger_type": Debugger,
        /// Each layer gets a folder in this one
        log_dir: String = "/tmp/dumps",
    }
}

const OF_QUANTIZED: &str = "quantized_tensor_data.pb";
const OF_FLOATS: &str = "unquantized_tensor_data.pb";

fn run(module: Module, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let mut names = Names::new(module);
    None::<&relit_rewrite::PatternSet>.apply_greedily(ir, module)?;
    for op in module.walk::<Op>(ir).into_iter().rev() {
        dump(op, cx, &mut names, ir);
    }
    Ok(())
}

fn dump(call: Op, options: &Options, names: &mut Names, ir: &mut Ir) -> Rewrite {
    let layer = Layer::of(call, ir).filter(|layer| layer.name(ir).starts_with(Layer::PREFIX))?;
    let &[result] = call.results(ir) else { return None };
    require(call.has_attr(ir, TRAIT) && !result.users(ir).any(|user| user.is::<DumpTensor>(ir)))?;
    let (function, node) = match call.is::<PartitionedCall>(ir) {
        true => Unit::find(call.location(ir)).map(|(unit, _)| (unit.function.as_str(), unit.node.as_str()))?,
        false => (layer.name(ir), "_empty_node"),
    };
    let folder = format!("{}/{}", options.log_dir, layer.name(ir));
    let write = |value: Value, file: &str, ir: &mut Ir| {
        let new = DumpTensor::new(value).log_dir_path(folder.as_str()).file_name(file);
        new.func_name(function).node_name(node).enabled(true).insert(ir)
    };

    ir.cursor_after(call);
    if options.debugger_type == Debugger::WholeModel {
        write(result, OF_FLOATS, ir);
        return Some(());
    }
    let own = write(result, OF_QUANTIZED, ir);
    let twin = float_twin(layer, names, ir);
    write(twin, OF_FLOATS, ir);
    if options.debugger_type == Debugger::FloatPerLayer {
        ir.replace_uses_if(result, twin, |operand, ir| operand.user(ir) != *own);
    }
    Some(())
}

/// Calls a copy of the layer that will not be quantized.
fn float_twin(layer: Layer, names: &mut Names, ir: &mut Ir) -> Value {
    let name = names.copy(layer.function, ir).function().sym_name(ir);
    let twin = ir.clone_op(layer.call, &mut Mapping::new());
    ir.remove_attr(twin, TRAIT);
    if let Some(call) = twin.cast::<PartitionedCall>(ir) {
        call.set_f(ir, Attr::symbol(name));
    } else {
        ir.set_attr(twin, ENTRY_FUNCTION, Attr::symbol(name));
        ir.set_attr(twin, "_original_entry_function", name);
    }
    twin.result(ir)
}
