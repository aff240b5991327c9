//! Works out shapes with `stablehlo` ops on tensors of `i32`, in place of `shape`, `tensor` and `arith` ops on `index`.
//! Casts stay where the two meet.

use relit_core_dialects::builtin::UnrealizedConversionCast;
use relit_core_dialects::func::Func;
use relit_core_dialects::{arith, shape, tensor};
use relit_hlo::simplify::regions::inline_branch;
use relit_hlo::stablehlo::{Concatenate, Constant, GetDimensionSize, Math, Site, Slice, Term};
use relit_hlo::{shape_assertion, twins};
use relit_rewrite::conversion::Conversion;
use relit_rewrite::prelude::*;

use relit_hlo::types::dims;

pub static PASS: Pass<Options> = pass!("shape-legalize-to-stablehlo", "Work out shapes with stablehlo ops", run);

options! {
    pub struct Options {
        /// Turn the constraint that two shapes broadcast into a shape assertion
        legalize_constraints: bool,
    }
}

patterns! {
    static PATTERNS = [
        broadcast,
        const_shape,
        dim,
        extract,
        from_elements,
        index_cast,
        multiply,
        num_elements,
        shape_of,
        index_operands,
    ];
}

patterns! {
    static CONSTRAINTS = [broadcastable, assuming];
}

fn run(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    legalize(function, cx.legalize_constraints.then_some(&CONSTRAINTS), |_, _| false, ir)
}

/// Applies the patterns for `constraints` too, and leaves the ops that `may_stay`.
pub(super) fn legalize(
    function: Func,
    constraints: Option<&'static relit_rewrite::PatternSet>,
    may_stay: fn(Op, &Ir) -> bool,
    ir: &mut Ir,
) -> Verdict {
    let patterns = || (&PATTERNS, constraints);
    let is_legal = |op: Op, ir: &Ir| {
        let is_arithmetic = op.is::<arith::IndexCast>(ir) || op.is::<arith::MulI>(ir);
        may_stay(op, ir) || !matches!(op.dialect_name(ir), "shape" | "tensor") && !is_arithmetic
    };
    // The conversion driver would fold first, so it only gets to refuse what is left.
    patterns().apply_once(ir, function)?;
    Conversion::new(|op, ir| is_legal(op, ir).into()).apply(ir, function, patterns())?;
    for op in function.walk::<Op>(ir).into_iter().rev() {
        if op.is_unused(ir) && (op.is::<UnrealizedConversionCast>(ir) || op.is::<arith::Constant>(ir)) {
            ir.erase(op);
        }
    }
    Ok(())
}

fn cast(ir: &mut Ir, value: Value, ty: Type) -> Value {
    if value.ty(ir) == ty { value } else { UnrealizedConversionCast::new([value]).result(ty).value(ir) }
}

/// The tensor of `i32` for an `index` or `i32`, or for a static tensor of those.
fn lowered_type(ty: Type) -> Option<Type> {
    require(ty.element().is_index() || ty.element() == Type::i32())?;
    Some(Type::tensor(if ty.is_shaped() { ty.static_shape()? } else { &[] }, Type::i32()))
}

/// What `value` was cast from, if that is its lowered form.
fn source(value: Value, ir: &Ir) -> Option<Value> {
    let &[source] = ir.producer::<UnrealizedConversionCast>(value)?.operands(ir) else { return None };
    (Some(source.ty(ir)) == lowered_type(value.ty(ir))).then_some(source)
}

fn constant_index(value: Value, ir: &Ir) -> Option<i64> {
    value.constant(ir)?.as_i64()
}

/// A value with a [`lowered_type`], as that.
fn lower<'a>(x: Term<'a>) -> Term<'a> {
    let ty = lowered_type(x.ty()).expect("the pattern has checked the type");
    x.site().build(|ir| match (source(*x, ir), constant_index(*x, ir).and_then(|it| i32::try_from(it).ok())) {
        (Some(source), _) => source,
        (_, Some(number)) => Constant::splat(ir, ty, number.into()),
        _ => cast(ir, *x, ty),
    })
}

/// Replaces the op with a lowered value, cast back.
fn finish<V: View>(op: Site<V>, result: Term) -> Rewrite {
    op.edit(|op, ir| {
        let result = cast(ir, *result, op.op().result_type(ir));
        ir.replace(op, [result])
    })
}

/// Whether all operands and results have a lowered type.
fn is_lowerable<V: View>(op: Site<V>) -> bool {
    let types = op.read(|op, ir| [op.op().operand_types(ir), op.op().result_types(ir)].concat());
    types.into_iter().all(|ty| lowered_type(ty).is_some())
}

fn element_at<'a>(x: Term<'a>, index: &[i64]) -> Term<'a> {
    let limits: Vec<_> = index.iter().map(|at| at + 1).collect();
    let slice = Slice::new(*x).start_indices(index).limit_indices(&limits).strides(&vec![1; index.len()]);
    x.site().make(slice).reshape(&[])
}

/// Joins vectors, of which there may be none.
fn join<'a>(site: Site<'a>, parts: Vec<Value>) -> Term<'a> {
    match parts.is_empty() {
        true => site.constant(Dense::int_vector(Type::i32(), &[])),
        false => site.make(Concatenate::new(parts).dimension(0)),
    }
}

fn const_shape(op: Site<shape::ConstShape>) -> Rewrite {
    require(is_lowerable(op))?;
    finish(op, op.constant(Dense::i32_vector(&op.read(|op, ir| op.result(ir).ints(ir))?)?))
}

fn shape_of(op: Site<shape::ShapeOf>) -> Rewrite {
    let [x] = op.operands();
    require(x.ty().is_ranked_tensor() && lowered_type(op.result_type()).is_some())?;
    let size = |axis| *op.make(GetDimensionSize::new(*x).dimension(axis as i64)).reshape(&[1]);
    finish(op, join(op.untyped(), (0..dims(x.ty()).len()).map(size).collect()))
}

fn dim(op: Site<tensor::Dim>) -> Rewrite {
    let [x, axis] = op.operands();
    let axis = op.read(|_, ir| constant_index(*axis, ir))?;
    require((0..x.shape()?.len() as i64).contains(&axis))?;
    finish(op, op.make(GetDimensionSize::new(*x).dimension(axis)))
}

fn num_elements(op: Site<shape::NumElements>) -> Rewrite {
    require(is_lowerable(op))?;
    let sizes = lower(op.operands::<1>()[0]);
    finish(op, (0..dims(sizes.ty())[0]).fold(sizes.scalar(1.0), |count, axis| count * element_at(sizes, &[axis])))
}

fn multiply(op: Site<arith::MulI>) -> Rewrite {
    require(op.result_type().is_index())?;
    let [a, b] = op.operands().map(lower);
    finish(op, a * b)
}

fn extract(op: Site<tensor::Extract>) -> Rewrite {
    let operands = op.all_operands();
    let (&x, index) = operands.split_first()?;
    let index = op.read(|_, ir| index.iter().map(|at| constant_index(**at, ir)).collect::<Option<Vec<_>>>())?;
    require(is_lowerable(op) && index.iter().zip(dims(x.ty())).all(|(at, &size)| (0..size).contains(at)))?;
    finish(op, element_at(lower(x), &index))
}

fn from_elements(op: Site<tensor::FromElements>) -> Rewrite {
    let elements = op.all_operands();
    if op.result_type().rank() == Some(0) {
        return finish(op, elements[0]);
    }
    require(op.result_type().rank() == Some(1) && op.result_type().element().is_index())?;
    let vector = |x: Term| match op.read(|_, ir| constant_index(*x, ir)).and_then(|it| Dense::i32_vector(&[it])) {
        Some(constant) => *op.constant(constant),
        None => *lower(x).reshape(&[1]),
    };
    finish(op, join(op.untyped(), elements.into_iter().map(vector).collect()))
}

/// Between `index` and `i32` or `i64`.
fn index_cast(op: Site<arith::IndexCast>) -> Rewrite {
    let ([x], result) = (op.operands(), op.result_type());
    let as_tensor = |ty: Type| if ty.is_shaped() { ty } else { Type::tensor(&[], ty) };
    if result.element() == Type::i64() {
        lowered_type(x.ty())?;
        return finish(op, lower(x).cast_to(as_tensor(result)));
    }
    let lowered = lowered_type(result)?;
    if x.element() == Type::i64() {
        let ty = as_tensor(x.ty());
        return finish(op, op.build(|ir| cast(ir, *x, ty)).cast_to(lowered));
    }
    lowered_type(x.ty())?;
    finish(op, lower(x))
}

/// The shapes of an op that takes static vectors of sizes, with ones before the shorter.
pub(super) fn aligned_shapes<V: View>(op: Site<V>) -> Option<Vec<Term>> {
    let shapes = op.all_operands();
    let lengths = shapes.iter().map(|shape| lowered_type(shape.ty())?.dim(0)).collect::<Option<Vec<_>>>()?;
    let longest = *lengths.iter().max()?;
    let lowered: Vec<_> = shapes.into_iter().map(lower).collect();
    let padded = |(shape, length): (Term<'_>, i64)| {
        let ones = Type::tensor(&[longest - length], Type::i32());
        if length == longest {
            *shape
        } else {
            *join(op.untyped(), vec![*op.build(|ir| Constant::splat(ir, ones, 1.0)), *shape])
        }
    };
    Some(lowered.into_iter().zip(lengths).map(|pair| op.term(padded(pair))).collect())
}

/// Each size is the one that is not 1.
fn common_shape<'a>(a: Term<'a>, b: Term<'a>) -> Term<'a> {
    let takes_maximum =
        a.site().read(|_, ir| upstream_fault!(ir, "broadcast-as-maximum", "sizes 0 and 1 broadcast to 1, not to 0"));
    if takes_maximum { a.max(b) } else { a.equals(a.filled(1.0)).select(b, a) }
}

/// Whether the op is where its shapes are known to broadcast.
fn is_constrained(op: Site<shape::Broadcast>) -> bool {
    op.read(|op, ir| op.enclosing::<shape::Assuming>(ir).is_some())
}

fn broadcast(op: Site<shape::Broadcast>) -> Rewrite {
    require(is_lowerable(op) && (op.all_operands().len() == 2 || is_constrained(op)))?;
    finish(op, aligned_shapes(op)?.into_iter().reduce(common_shape)?)
}

/// Each size must be 1 or the common one.
fn broadcastable(op: Site<shape::CstrBroadcastable>) -> Rewrite {
    let shapes = aligned_shapes(op)?;
    let common = shapes.iter().copied().reduce(common_shape)?;
    let fits =
        shapes.iter().map(|&shape| shape.equals(common) | shape.equals(shape.filled(1.0))).reduce(|a, b| a & b)?;
    let holds = (0..dims(fits.ty())[0]).map(|axis| element_at(fits, &[axis])).reduce(|a, b| a & b);
    op.edit(|op, ir| {
        holds.into_iter().for_each(|holds| shape_assertion::insert(ir, *holds, "the shapes do not broadcast"));
        shape::ConstWitness::new().passing(true).replace(op, ir)
    })
}

fn assuming(op: shape::Assuming, ir: &mut Ir) -> Rewrite {
    let witness = ir.producer::<shape::ConstWitness>(op.witness(ir)).filter(|witness| witness.passing(ir))?;
    inline_branch(op, op.region(ir, 0), ir)?;
    if witness.is_unused(ir) {
        ir.erase(witness);
    }
    Some(())
}

/// The ops of `stablehlo` that take a shape of `index` take one of `i32` too.
fn index_operands(op: Op, ir: &mut Ir) -> Rewrite {
    let is_shape = |value: &Value| value.ty(ir).element().is_index() && lowered_type(value.ty(ir)).is_some();
    require(twins::is_stablehlo(op, ir) && op.operands(ir).iter().any(is_shape))?;
    let operands: Vec<_> =
        op.operands(ir).iter().map(|value| (*value, lowered_type(value.ty(ir)).filter(|_| is_shape(value)))).collect();
    let lower = |(value, ty): (Value, Option<Type>)| {
        ty.map_or(value, |ty| source(value, ir).unwrap_or_else(|| cast(ir, value, ty)))
    };
    let operands: Vec<_> = operands.into_iter().map(lower).collect();
    ir.set_operands(op, operands);
    Some(())
}
