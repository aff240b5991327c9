//! Replaces the bodies of the functions in which JAX wraps random numbers by the runtime's own generators.

use relit_core_dialects::func::{Func, Return};
use relit_hlo::stablehlo::{Constant, Tuple};
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{ConstBytes, Custom};

pub static PASS: Pass = pass!("tfl-legalize-random", "Replace JAX's wrapped random functions by custom operators", run);

const GENERATORS: [(&str, &str); 2] =
    [("tfl_wrapped_jax_random_normal", "RandomStandardNormal"), ("tfl_wrapped_jax_random_uniform", "RandomUniform")];

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let function = function.function();
    let Some((_, code)) = GENERATORS.into_iter().find(|(name, _)| function.sym_name(ir).contains(name)) else {
        return Ok(());
    };
    let &[result] = function.outputs(ir) else { return Err(function.error(ir, "must have one result")) };
    let ty = if let Some(&[member]) = result.as_tuple() { member } else { result };
    let sizes = ty.static_shape().ok_or_else(|| function.error(ir, "must give one tensor of a known shape"))?;
    let body = function.body(ir);
    ir.clear_region(body);
    let block = ir.add_block(body, function.inputs(ir));
    ir.set_cursor(Place::End(block));
    ir.set_cursor_location(function.location(ir));
    let shape = Constant::indices(ir, sizes);
    let numbers = Custom::new([shape]).custom_code(code).custom_option(ConstBytes(&[])).result(ty).value(ir);
    let returned = if ty == result { numbers } else { Tuple::new([numbers]).result(result).value(ir) };
    Return::new([returned]).insert(ir);
    Ok(())
}
