//! Stores as bytes each large float constant that reaches an op as its weights.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Func;
use relit_ir::FloatFormat;
use relit_quantization::{Scheme, weights};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use super::DEQUANTIZE;
use crate::kinds::weights_operand;
use crate::library::body::Body;

pub static PASS: Pass = pass!("quant-quantize-weights", "Store large weights in 8 bits", run);

const LEAST_ELEMENTS: i64 = 1024;

/// The first functions are told apart by underscores, and those after these by numbers.
const MOST_UNDERSCORES: usize = 32;

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let mut names = (0..).map(|count| match count {
        ..=MOST_UNDERSCORES => format!("{DEQUANTIZE}{}", "_".repeat(count)),
        _ => format!("{DEQUANTIZE}_{count}"),
    });
    for host in module.body_block(ir).ops_of::<Func>(ir) {
        None::<&relit_rewrite::PatternSet>.apply_greedily(ir, host)?;
        for constant in host.walk::<tf::Const>(ir).into_iter().rev() {
            store(constant, host, &mut names, ir);
        }
        None::<&relit_rewrite::PatternSet>.apply_greedily(ir, host)?;
    }
    Ok(())
}

fn store(constant: tf::Const, host: Func, names: &mut impl Iterator<Item = String>, ir: &mut Ir) -> Rewrite {
    let (values, ty) = (constant.result(ir).dense(ir)?, constant.result_type(ir));
    require(ty.element().is_f32() || ty.element() == Type::float(FloatFormat::BF16))?;
    require(ty.element_count()? >= LEAST_ELEMENTS && is_weights(constant.result(ir), ir))?;
    let quantized = Scheme::new(8, true).narrowed().for_weights(values, None, true)?;
    let (bytes, (scale, _)) = (weights::nearest_integers(values, quantized)?, quantized.scale_and_zero_point()?);

    let name = names.find(|name| ir.find_symbol::<Op>(host, name.as_str()).is_none())?;
    ir.set_cursor_location(constant.location(ir));
    let mut body = Body::new(&name, &[], host.block(ir)?, ir);
    let stored = body.argument(Type::int(8));
    let scale =
        if ty.element().is_f32() { body.number(Type::f32(), scale) } else { body.loose_number(ty.element(), scale) };
    let steps = body.cast(stored, ty.element());
    let floats = body.mul(steps, scale);
    let function = body.finish(floats);
    ir.move_op(function, Place::After(*host));

    ir.cursor_before(constant);
    let bytes = tf::Const::make(ir, bytes);
    // The identity keeps the call from being folded.
    let kept = tf::Identity::new(bytes).result(bytes.ty(ir)).value(ir);
    tf::edit::partitioned_call(Attr::symbol(name), &[kept]).replace(constant, ir)
}

/// Whether some op multiplies by `value`, or looks up in it, perhaps after it was moved or passed to a function.
fn is_weights(value: Value, ir: &Ir) -> bool {
    let (mut pending, mut seen) = (vec![value], Set::new());
    while let Some(value) = pending.pop() {
        for operand in value.uses(ir) {
            let (user, index) = (operand.user(ir), operand.index(ir));
            if weights_operand(user, ir) == Some(index) {
                return true;
            }
            pending.extend(passed_on(user, index, ir).filter(|next| seen.insert(*next)));
        }
    }
    false
}

/// What an operand goes on as.
fn passed_on(user: Op, index: usize, ir: &Ir) -> Option<Value> {
    let movers = [tf::Cast::DEF, tf::Identity::DEF, tf::Reshape::DEF, tf::XlaSharding::DEF];
    if movers.contains(&user.def(ir)) {
        return Some(user.result(ir));
    }
    if let Some(repeat) = user.cast::<tf::While>(ir) {
        // A loop must hand it on as it is.
        let body = repeat.body_function(ir)?.function();
        let (argument, exit) = (*body.args(ir).get(index)?, body.body(ir).terminator(ir)?);
        let sources = |&value: &Value| ir.producer::<tf::Identity>(value).map(|identity| identity.input(ir));
        return std::iter::successors(exit.operands(ir).get(index).copied(), sources).find(|&value| value == argument);
    }
    require(user.is::<tf::PartitionedCall>(ir) || user.is::<tf::StatefulPartitionedCall>(ir))?;
    tf::function_of(user, ir, "f")?.function().args(ir).get(index).copied()
}
