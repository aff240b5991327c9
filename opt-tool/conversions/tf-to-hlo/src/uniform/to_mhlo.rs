//! Lowers `tf.Uniform*` ops, whose scales and zero points must be constants, to MHLO and CHLO ops on quantized types.
//!
//! Between the lowered ops, values are plain integers, and each op casts them to its own view of them.

use relit_core_dialects::func::Func;
use relit_core_dialects::quant::{Quantized, Storage};
use relit_hlo::{chlo, mhlo};
use relit_ir::OpDef;
use relit_ir::verify::verify_shell;
use relit_rewrite::prelude::*;
use relit_rewrite::{Folded, Outcome, fold};
use relit_tensorflow_dialects::tf;

use super::{
    as_integers, constant_integers, convolution, drop_idle_casts, has_qint, is_qint, is_uniform_op, not_legalized,
    qint_storage,
};

pub static PASS: Pass = pass!("quant-convert-tf-quant-ops-to-mhlo", "Lower TensorFlow's uniform ops to MHLO", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for op in function.walk_preorder::<Op>(ir) {
        forward_operands(op, ir);
    }
    drop_idle_casts(function, ir);
    let is_lowered = |op: Op, ir: &Ir| is_uniform_op(op, ir) || op.is::<tf::Cast>(ir) && has_qint(op, ir);
    let ops = function.walk_preorder::<Op>(ir).into_iter().filter(|&op| is_lowered(op, ir));
    let ops: Vec<(Op, Vec<Type>)> = ops.map(|op| (op, op.operand_types(ir))).collect();
    for &(op, _) in &ops {
        let users = op.results(ir).iter().filter(|it| is_qint(it.ty(ir))).flat_map(|it| it.users(ir));
        if users.into_iter().any(|user| !is_lowered(user, ir)) {
            return Err(
                not_legalized(op, ir).note("another op uses its qint result; run --convert-tf-quant-types first")
            );
        }
    }
    for (op, operand_types) in ops {
        ir.cursor_before(op);
        let value = Lowering { op, operand_types, ir }.lower().ok_or_else(|| not_legalized(op, ir))?;
        ir.replace(op, [value]);
    }
    Ok(())
}

/// As in any of MLIR's conversions, an op of a dialect that is not its concern is folded, unless that needs a new op.
fn forward_operands(op: Op, ir: &mut Ir) -> Rewrite {
    require(!op.is_erased(ir) && !["tf", "mhlo", "chlo"].contains(&op.dialect_name(ir)))?;
    let Folded::Results(outcomes) = fold(ir, op)? else { return None };
    let values = outcomes.into_iter().map(|outcome| match outcome {
        Outcome::Value(value) => Some(value),
        Outcome::Constant(_) => None,
    });
    ir.replace(op, values.collect::<Option<Vec<_>>>()?)
}

struct Lowering<'a> {
    op: Op,
    /// Before the operands were lowered to integers.
    operand_types: Vec<Type>,
    ir: &'a mut Ir,
}

impl Lowering<'_> {
    fn lower(&mut self) -> Option<Value> {
        let (op, result) = (self.op, self.op.result_type(self.ir));
        let first = op.operand(self.ir, 0);
        let (new, result) = match op.name(self.ir).strip_prefix("tf.")? {
            "Cast" if !is_qint(first.ty(self.ir)) => (mhlo::Convert::new(first).untyped(), as_integers(result)),
            "UniformQuantize" => (mhlo::UniformQuantize::new(first).untyped(), self.quantized(result, "")?),
            "UniformDequantize" => (mhlo::UniformDequantize::new(self.operand(0, "")?).untyped(), result),
            "UniformRequantize" => {
                let input = self.operand(0, "input_")?;
                (mhlo::UniformQuantize::new(input).untyped(), self.quantized(result, "output_")?)
            }
            "UniformQuantizedClipByValue" => {
                let (least, greatest, input) = (self.operand(1, "")?, self.operand(2, "")?, self.operand(0, "")?);
                let ty = self.quantized(result, "")?;
                let raised = self.broadcast(chlo::BroadcastMaximum::DEF, [input, least])?.result(ty).value(self.ir);
                (self.broadcast(chlo::BroadcastMinimum::DEF, [raised, greatest])?, ty)
            }
            name => {
                let is_hybrid = name.ends_with("Hybrid");
                let operands = [if is_hybrid { first } else { self.operand(0, "lhs_")? }, self.operand(1, "rhs_")?];
                let new = match name.trim_end_matches("Hybrid") {
                    "UniformQuantizedAdd" => self.broadcast(chlo::BroadcastAdd::DEF, operands)?,
                    "UniformQuantizedDot" => mhlo::Dot::new(operands[0], operands[1]).untyped(),
                    "UniformQuantizedConvolution" => convolution::describe(op, operands, self.ir)?,
                    _ => return None,
                };
                (new, if is_hybrid { result } else { self.quantized(result, "output_")? })
            }
        };
        let value = new.result(result).value(self.ir);
        verify_shell(self.ir, value.defining_op(self.ir)?).ok()?;
        Some(Quantized::of(result).map_or(value, |_| self.bitcast(value, as_integers(op.result_type(self.ir)))))
    }

    /// The quantized form of the `qint` tensor type `ty`, by the operands and attributes whose names have `prefix`.
    fn quantized(&self, ty: Type, prefix: &str) -> Option<Type> {
        let (op, ir) = (self.op, &*self.ir);
        let constant = |name: &str| {
            let index = op.def(ir).operands.iter().position(|it| it.name.strip_prefix(prefix) == Some(name))?;
            op.operand(ir, index).dense(ir)
        };
        let number = |name: &str| op.attr_or_default(ir, &format!("{prefix}quantization_{name}"))?.as_i64();
        let (width, is_signed) = qint_storage(ty)?;
        let storage = Storage { min: number("min_val")?, max: number("max_val")?, ..Storage::new(width, is_signed) };
        let (scales, points) =
            (Vec::from_iter(constant("scales")?.f64s()), Vec::from_iter(constant("zero_points")?.i64s()));
        let element = match (number("axis")?, &scales[..], &points[..]) {
            (-1, &[scale], &[point]) => Quantized::per_tensor(storage, Type::f32(), scale, point),
            (axis @ 0.., ..) if scales.len() == points.len() => {
                Quantized::per_axis(storage, Type::f32(), &scales, &points, axis)
            }
            _ => return None,
        };
        Some(ty.with_element(element.checked().ok()?.ty()))
    }

    /// An operand, with its quantized type.
    fn operand(&mut self, index: usize, prefix: &str) -> Option<Value> {
        let (value, ty) = (self.op.operand(self.ir, index), self.quantized(self.operand_types[index], prefix)?);
        let cast = self.ir.producer::<mhlo::Convert>(value).and_then(|cast| cast.operand(self.ir).dense(self.ir));
        let integers = match cast.filter(|integers| integers.ty() == value.ty(self.ir)) {
            Some(integers) => integers,
            None if is_qint(value.ty(self.ir)) => constant_integers(self.ir.producer(value)?, self.ir).ok()?,
            None => return Some(self.bitcast(value, ty)),
        };
        Some(mhlo::Constant::of(integers).result(ty).value(self.ir))
    }

    fn bitcast(&mut self, value: Value, ty: Type) -> Value {
        mhlo::BitcastConvert::new(value).result(ty).value(self.ir)
    }

    /// An op that aligns the last axes of its operands.
    fn broadcast(&self, kind: &'static OpDef, operands: [Value; 2]) -> Option<NewOp> {
        let [a, b] = operands.map(|operand| operand.ty(self.ir).rank().map(|rank| rank as i64));
        let (lower, higher) = (a?.min(b?), a?.max(b?));
        // Between equal ranks the list means nothing, and TensorFlow's names the quantized axis.
        let quantized = self.op.read::<i64>(self.ir, "quantization_axis").filter(|&axis| axis >= 0);
        let axes = if lower == higher { Vec::from_iter(quantized) } else { Vec::from_iter(higher - lower..higher) };
        Some(NewOp::new(kind).operands(operands).attr("broadcast_dimensions", Attr::i64_array(&axes)))
    }
}
