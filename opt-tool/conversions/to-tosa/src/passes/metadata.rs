//! What a model says of itself in attributes of TensorFlow's dialects, which a backend for TOSA does not know.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Func;

use crate::build::*;

pub static CONVERT: Pass = pass!(
    "tosa-tflite-convert-function-metadata",
    "Name a model's inputs and outputs with ml_program.identifier",
    convert
);
pub static STRIP_FUNCTION: Pass =
    pass!("tosa-tflite-strip-function-metadata", "Remove the tf and tfl attributes of functions", strip_function);
pub static STRIP_MODULE: Pass =
    pass!("tosa-tflite-strip-module-metadata", "Remove the tf and tfl attributes of the module", strip_module);

fn convert(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let function = function.function();
    let Some(entry) = function.attr(ir, "tf.entry_function") else { return Ok(()) };
    let sides = [
        ("inputs", Function::ARG_ATTRS, function.arg_dictionaries(ir)),
        ("outputs", Function::RESULT_ATTRS, function.result_dictionaries(ir)),
    ];
    for (side, list, dictionaries) in sides {
        let Some(names) = entry.get(side).and_then(Attr::as_str).filter(|names| !names.is_empty()) else { continue };
        let (named, count) = (names.split(',').count(), dictionaries.len());
        ensure!(function, ir, named == count, "has {count} {side}, but its tf.entry_function names {named}");
        let name = |(own, name): (Attr, &str)| own.with_entry("ml_program.identifier", Some(Attr::string(name)));
        function.set_dictionaries(ir, list, dictionaries.into_iter().zip(names.split(',')).map(name).collect());
    }
    Ok(())
}

fn is_foreign(attr: &NamedAttr) -> bool {
    attr.name.starts_with("tf.") || attr.name.starts_with("tfl.")
}

fn strip(op: Op, ir: &mut Ir) {
    for attr in op.attrs(ir).iter().copied().filter(is_foreign).collect::<Vec<_>>() {
        ir.remove_attr(op, &attr.name);
    }
}

fn strip_function(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let function = function.function();
    strip(*function, ir);
    let kept = |own: Attr| {
        Attr::dictionary(own.as_dictionary().unwrap_or_default().iter().copied().filter(|it| !is_foreign(it)))
    };
    let sides = [
        (Function::ARG_ATTRS, function.arg_dictionaries(ir)),
        (Function::RESULT_ATTRS, function.result_dictionaries(ir)),
    ];
    for (list, dictionaries) in sides {
        function.set_dictionaries(ir, list, dictionaries.into_iter().map(kept).collect());
    }
    Ok(())
}

fn strip_module(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    strip(*module, ir);
    Ok(())
}
