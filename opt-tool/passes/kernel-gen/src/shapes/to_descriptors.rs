//! Replaces the `shape` dialect with `arith`, `scf` and `tensor`. A shape becomes a tensor of its sizes, a size an
//! index and a witness a bool, which is asserted where it is assumed.
//!
//! A shape or size that would hold an error gets some value. Computing that never traps.

use relit_core_dialects::arith::{self, CmpIPredicate};
use relit_core_dialects::builtin::Module;
use relit_core_dialects::cf;
use relit_core_dialects::scf::{block_of, end_of};
use relit_core_dialects::shape::{self, SHAPE_TYPE, SIZE_TYPE, WITNESS_TYPE};
use relit_core_dialects::shaped::cast_to;
use relit_rewrite::conversion::{Conversion, Converter};
use relit_rewrite::insert_or_fold;
use relit_rewrite::prelude::*;

use super::extents::{self, compare, extent, index, rank, tabulate};
use super::formulas::{
    are_all_equal, are_broadcastable, broadcast, concatenation, conjunction, element_count, listing, rank_of, shape_of,
    size_of,
};

pub static PASS: Pass =
    pass!("shape-to-descriptors", "Compute shapes and check constraints with arith, scf and tensor", run);

/// What each `shape.assuming` says if its witness fails.
struct Messages(Map<Op, &'static str>);

patterns! {
    static PATTERNS for Messages = [
        Messages::assuming,
        reduce,
        split_at,
        constant [shape::ConstShape, shape::ConstSize, shape::ConstWitness],
        arithmetic [shape::Add, shape::Mul, shape::Div, shape::Max, shape::Min],
        first_operand [
            shape::IndexToSize, shape::SizeToIndex, shape::FromExtentTensor, shape::ToExtentTensor, shape::Any,
            shape::CstrRequire,
        ],
        of_container [shape::ShapeOf, shape::Dim],
        of_one_shape [shape::Rank, shape::GetExtent, shape::NumElements],
        of_many [
            shape::FromExtents, shape::Concat, shape::Broadcast, shape::IsBroadcastable, shape::CstrBroadcastable,
            shape::ShapeEq, shape::CstrEq, shape::AssumingAll,
        ],
        Converter::convert_signature,
        other_dialect,
    ];
}

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let regions = module.walk::<shape::Assuming>(ir).into_iter();
    let mut messages = Messages(regions.map(|op| (*op, message(op.witness(ir), ir))).collect());
    let conversion = Conversion::new(|op, ir| is_lowered(op, ir).into()).with_types(lowered_type);
    conversion.apply(ir, module, PATTERNS.with(&mut messages))?;
    relit_rewrite::regions::erase_dead_code(ir, module.body(ir));
    Ok(())
}

fn lowered_type(ty: Type) -> Type {
    match ty.def() {
        Some(def) if def == &SHAPE_TYPE => shape::extent_tensor(None),
        Some(def) if def == &SIZE_TYPE => Type::index(),
        Some(def) if def == &WITNESS_TYPE => Type::i1(),
        _ => ty,
    }
}

fn is_of_shapes(op: Op, ir: &Ir) -> bool {
    op.def(ir).dialect == Some(&shape::DIALECT)
}

fn is_lowered(op: Op, ir: &Ir) -> bool {
    let mut types = [op.operand_types(ir), op.result_types(ir)].concat();
    if let Some(function) = op.cast::<Function>(ir) {
        types.extend(function.body(ir).blocks(ir).flat_map(|block| block.arg_types(ir)));
        types.extend([function.inputs(ir), function.outputs(ir)].concat());
    }
    !is_of_shapes(op, ir) && types.into_iter().all(|ty| lowered_type(ty) == ty)
}

/// Any other op passes shapes on in their new types.
fn other_dialect(op: Op, ir: &mut Ir, converter: &Converter) -> Rewrite {
    require(!is_of_shapes(op, ir))?;
    Converter::convert_types(op, ir, converter)
}

fn message(witness: Value, ir: &Ir) -> &'static str {
    match witness.defining_op(ir) {
        Some(op) if op.is::<shape::CstrBroadcastable>(ir) => "required broadcastable shapes",
        Some(op) if op.is::<shape::CstrEq>(ir) => "required equal shapes",
        op => op
            .and_then(|op| op.cast::<shape::CstrRequire>(ir))
            .map_or("required constraints on shapes", |op| op.msg(ir)),
    }
}

impl Messages {
    fn assuming(&self, op: shape::Assuming, ir: &mut Ir, converter: &Converter) -> Rewrite {
        let holds = converter.value(ir, op.witness(ir));
        if holds.constant(ir) != Some(Attr::bool(true)) {
            cf::Assert::new(holds).msg(self.0[&*op]).insert(ir);
        }
        let (body, end) = (block_of(op.do_region(ir), ir), end_of(op.do_region(ir), ir));
        ir.inline_block(body, Place::Before(*op), &[]);
        let results = end.operands(ir).to_vec();
        ir.erase(end);
        ir.replace(op, results)
    }
}

/// The body runs for each axis, on the axis, its size and the values so far.
fn reduce(op: shape::Reduce, ir: &mut Ir, converter: &Converter) -> Rewrite {
    let (body, operands) = (op.region(ir).entry(ir)?, converter.operands(op, ir));
    let (&sizes, initial) = operands.split_first()?;
    let count = rank(ir, sizes);
    converter.convert_region(ir, op.region(ir));
    let results = extents::fold(ir, count, initial, &mut |ir, axis, carried| {
        let (mut mapping, given) = (Mapping::new(), [&[axis, extent(ir, sizes, axis)], carried].concat());
        mapping.insert_all(body.args(ir), &given);
        body.ops_before_terminator(ir).collect::<Vec<_>>().into_iter().for_each(|op| _ = ir.clone_op(op, &mut mapping));
        let yielded = mapping.values(end_of(op.region(ir), ir).operands(ir));
        yielded.into_iter().map(|value| converter.value(ir, value)).collect()
    });
    ir.replace(op, results)
}

/// A negative index counts from the end.
fn split_at(op: shape::SplitAt, ir: &mut Ir, converter: &Converter) -> Rewrite {
    let (sizes, at) = (converter.value(ir, op.operand(ir)), converter.value(ir, op.index(ir)));
    let (count, zero) = (rank(ir, sizes), index(ir, 0));
    let (is_negative, from_end) =
        (compare(ir, CmpIPredicate::Slt, at, zero), insert_or_fold(ir, arith::AddI::new(at, count)));
    let at = insert_or_fold(ir, arith::Select::new(is_negative, from_end, at));
    let at = insert_or_fold(ir, arith::MinUI::new(at, count));
    let rest = insert_or_fold(ir, arith::SubI::new(count, at));
    let parts = [(op.head(ir), zero, at), (op.tail(ir), at, rest)].map(|(result, start, length)| {
        let part = tabulate(ir, length, &mut |ir, axis| {
            let axis = insert_or_fold(ir, arith::AddI::new(axis, start));
            extent(ir, sizes, axis)
        });
        cast_to(ir, part, converter.ty(result.ty(ir)))
    });
    ir.replace(op, parts)
}

/// Replaces `op` with `result`, whose type may know its rank where that of `op` does not, or the reverse.
fn finish(op: Op, result: Value, ir: &mut Ir, converter: &Converter) -> Rewrite {
    let result = cast_to(ir, result, converter.ty(op.result_type(ir)));
    ir.replace(op, [result])
}

fn constant(op: Op, ir: &mut Ir, converter: &Converter) -> Rewrite {
    finish(op, arith::Constant::of(op.constant(ir)?).value(ir), ir, converter)
}

/// The ops that only change a type.
fn first_operand(op: Op, ir: &mut Ir, converter: &Converter) -> Rewrite {
    finish(op, *converter.operands(op, ir).first()?, ir, converter)
}

/// What `size` makes, unless `axis` is past the rank and `op` would then give an error.
fn along_axis(op: Op, axis: Value, rank: Value, ir: &mut Ir, size: &dyn Fn(&mut Ir) -> Value) -> Value {
    if op.result_type(ir).is_index() {
        return size(ir);
    }
    let is_within = compare(ir, CmpIPredicate::Ult, axis, rank);
    extents::choose(ir, is_within, Type::index(), [size, &|ir| index(ir, 0)])
}

/// The ops that ask for the sizes of a tensor or memref.
fn of_container(op: Op, ir: &mut Ir, converter: &Converter) -> Rewrite {
    let result = match converter.operands(op, ir)[..] {
        [value] if is_container(value, ir) => shape_of(value, ir),
        [value, axis] if is_container(value, ir) => {
            let count = rank_of(value, ir);
            along_axis(op, axis, count, ir, &|ir| size_of(value, axis, ir))
        }
        _ => return None,
    };
    finish(op, result, ir, converter)
}

/// The ops that give a number for a shape.
fn of_one_shape(op: Op, ir: &mut Ir, converter: &Converter) -> Rewrite {
    let result = match converter.operands(op, ir)[..] {
        [sizes] if op.is::<shape::Rank>(ir) => rank(ir, sizes),
        [sizes] => element_count(sizes, ir),
        [sizes, axis] => {
            let count = rank(ir, sizes);
            along_axis(op, axis, count, ir, &|ir| extent(ir, sizes, axis))
        }
        _ => return None,
    };
    finish(op, result, ir, converter)
}

/// The ops that combine sizes, shapes or witnesses.
fn of_many(op: Op, ir: &mut Ir, converter: &Converter) -> Rewrite {
    let operands = converter.operands(op, ir);
    let result = match operands[..] {
        [head, tail] if op.is::<shape::Concat>(ir) => concatenation(head, tail, ir),
        _ if op.is::<shape::FromExtents>(ir) => listing(&operands, ir),
        _ if op.is::<shape::Broadcast>(ir) => broadcast(&operands, ir),
        _ if op.is::<shape::AssumingAll>(ir) => conjunction(&operands, ir),
        _ if op.is::<shape::ShapeEq>(ir) || op.is::<shape::CstrEq>(ir) => are_all_equal(&operands, ir),
        _ => are_broadcastable(&operands, ir),
    };
    finish(op, result, ir, converter)
}

/// Arithmetic on sizes is that on indices.
fn arithmetic(op: Op, ir: &mut Ir, converter: &Converter) -> Rewrite {
    let twins = [
        (shape::Add::DEF, arith::AddI::DEF),
        (shape::Mul::DEF, arith::MulI::DEF),
        (shape::Div::DEF, arith::FloorDivSI::DEF),
        (shape::Max::DEF, arith::MaxSI::DEF),
        (shape::Min::DEF, arith::MinSI::DEF),
    ];
    let (_, twin) = twins.into_iter().find(|&(kind, _)| kind == op.def(ir))?;
    require(converter.ty(op.result_type(ir)).is_index())?;
    let mut operands = converter.operands(op, ir);
    if op.is::<shape::Div>(ir) {
        let (zero, one) = (index(ir, 0), index(ir, 1));
        let is_zero = compare(ir, CmpIPredicate::Eq, operands[1], zero);
        operands[1] = insert_or_fold(ir, arith::Select::new(is_zero, one, operands[1]));
    }
    NewOp::new(twin).operands(operands).result(Type::index()).replace(op, ir)
}

fn is_container(value: Value, ir: &Ir) -> bool {
    value.ty(ir).is_tensor() || value.ty(ir).is_memref()
}
