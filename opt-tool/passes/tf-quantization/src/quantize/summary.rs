//! The table of how many layers of each kind are quantized.

use std::fmt::Write;

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Func;
use relit_ir::symbols::{SymbolInserter, Visibility};
use relit_layers::{Layer, callee_name};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use crate::kinds::{EINSUM, Kind};
use crate::library::body::QUANTIZED_OPS;
use crate::library::{DEQUANTIZE, FLOAT_OUTPUT, HYBRID, PREFIX};
use crate::table_order::table_order;

/// Keeps the table in an attribute of an empty private function, which `--symbol-dce` removes.
pub fn add(module: Module, ir: &mut Ir) {
    let function =
        Func::declare("summary", Type::function([], [])).annotate("quantization_summary", write(module, ir).as_str());
    let function = function.at(module.location(ir)).detached(ir);
    ir.set_visibility(function, Visibility::Private);
    SymbolInserter::new(module).insert(ir, function, None);
}

fn write(module: Module, ir: &Ir) -> String {
    // The title of each layer, and whether it is quantized.
    let mut layers: Vec<(&str, bool)> = Vec::new();
    let (mut float_outputs, mut quantizes, mut dequantizes) = (0, 0, 0);
    for op in module.walk::<Op>(ir) {
        let is_in_layer = || {
            let host = op.enclosing::<Func>(ir).map(|host| host.function().sym_name(ir));
            host.is_some_and(|name| name.starts_with(PREFIX) || name.starts_with(Layer::PREFIX))
        };
        if op.is::<tf::Einsum>(ir) && !is_in_layer() {
            layers.push((EINSUM.title, false));
        }
        let Some(name) = callee_name(op, ir) else { continue };
        let titles = ir.lookup_symbol(*module, name).and_then(|function| function.read::<Vec<&str>>(ir, QUANTIZED_OPS));
        if let Some(&title) = titles.unwrap_or_default().first() {
            layers.push((title, true));
            float_outputs += usize::from(name.contains(FLOAT_OUTPUT) || name.contains(HYBRID));
        }
        layers.extend(Kind::named(&name).map(|kind| (kind.title, false)));
        quantizes += usize::from(name.starts_with("quantize_i"));
        dequantizes += usize::from(name == DEQUANTIZE);
    }

    let mut seen = Set::new();
    let titles: Vec<&str> = layers.iter().map(|&(title, _)| title).filter(|&title| seen.insert(title)).collect();
    let width = titles.iter().map(|title| title.len()).fold("Name".len(), usize::max) + 1;
    let mut text = "-------- Quantization Summary --------\nNumber of quantized layers in the model\n".to_owned();
    let _ = writeln!(text, "{:-<32}\n{:width$} Count/Total\n{:=<32}", "", "Name", "");
    for title in table_order(titles) {
        let count = |is_quantized| layers.iter().filter(|&&layer| layer == (title, is_quantized)).count();
        let _ = writeln!(text, "{title:width$} {}/{}", count(true), count(true) + count(false));
    }
    let quantized = layers.iter().filter(|(_, is_quantized)| *is_quantized).count();
    let _ = writeln!(
        text,
        "\nNumber of quantized layers with quantized outputs: {}/{quantized}",
        quantized - float_outputs
    );
    let _ = writeln!(
        text,
        "Number of quantize layers added: {quantizes}\nNumber of dequantize layers added: {dequantizes}"
    );
    text
}
