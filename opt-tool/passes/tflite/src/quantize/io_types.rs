//! Makes an entry function take and return integers where it only quantizes an argument, or dequantizes a result.
//! If the model has the other signedness, the cast then stays, and requantizes.

use relit_core_dialects::func::Func;
use relit_core_dialects::quant::Quantized;
use relit_quantization::with_signedness;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::Dequantize;

use super::{CASTS, returned_operands, take_quantized};

pub static PASS: Pass<Options> =
    pass!("tfl-modify-io-nodes", "Choose the element types of a model's inputs and outputs", run)
        .titled("ModifyIONodesPass");

options! {
    pub struct Options {
        /// The input and the output type: int8, uint8 or float32
        test_io_types: Vec<String>,
    }
}

fn run(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let function = function.function();
    let types: Vec<&str> = cx.test_io_types.iter().map(String::as_str).collect();
    let [input @ ("int8" | "uint8" | "int16" | "float32"), output @ ("int8" | "uint8" | "int16" | "float32")] =
        types[..]
    else {
        return Err(Diagnostic::error(
            function.location(ir),
            "test-io-types takes two of int8, uint8, int16 and float32",
        ));
    };
    if function.sym_name(ir) != "main"
        && function.read::<&[NamedAttr]>(ir, "tf.entry_function").is_none_or(<[_]>::is_empty)
    {
        return Ok(());
    }
    for argument in function.args(ir).to_vec().into_iter().filter(|_| input != "float32") {
        let Some(cast) = CASTS.only_quantized(argument, ir).and_then(|value| value.defining_op(ir)) else { continue };
        match outer_type(cast, cast.result_type(ir), input, ir)? {
            ty if ty == cast.result_type(ir) => take_quantized(argument, cast, ir),
            ty => ir.set_type(argument, ty),
        }
    }
    for returned in returned_operands(function, ir).into_iter().filter(|_| output != "float32") {
        let Some(cast) = ir.producer::<Dequantize>(returned.value(ir)) else { continue };
        let inner = cast.input(ir);
        ir.cursor_before(returned.user(ir));
        ir.set_cursor_location(cast.location(ir));
        let outer = match outer_type(*cast, inner.ty(ir), output, ir)? {
            ty if ty == inner.ty(ir) => inner,
            ty => CASTS.quantize(inner, ty).value(ir),
        };
        ir.set_use(returned, outer);
        if cast.is_unused(ir) {
            ir.erase(cast);
        }
    }
    function.update_signature(ir);
    Ok(())
}

/// The type in which the caller sees a value that has the type `inner` in the model.
fn outer_type(cast: Op, inner: Type, wanted: &str, ir: &Ir) -> Result<Type, Diagnostic> {
    let bytes = Quantized::of(inner).filter(|ty| ty.width() == if wanted == "int16" { 16 } else { 8 });
    let is_signed = wanted != "uint8";
    let outer =
        bytes.and_then(|ty| if ty.is_signed() == is_signed { Some(ty) } else { with_signedness(ty, is_signed) });
    let problem = || cast.error(ir, format_args!("has the type '{inner}', which cannot be passed as {wanted}"));
    outer.map(|ty| inner.with_element(ty.ty())).ok_or_else(problem)
}
