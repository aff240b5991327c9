//! Puts each tensor in a buffer. Such a buffer has no layout, and is written only by the op that allocates it, so
//! any number of tensors may share one. Nothing is freed here.

mod constants;
mod tensors;

use constants::Globals;
use relit_codegen_dialects::bufferization::{AllocTensor, ToBuffer, ToTensor};
use relit_codegen_dialects::linalg::Generic;
use relit_codegen_dialects::tf_framework::JitExecute;
use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Func;
use relit_core_dialects::{arith, cf, func, scf, shape, tensor};
use relit_rewrite::conversion::{Conversion, Converter, Legality};
use relit_rewrite::prelude::*;
use tensors::{allocate_like, copy_of};

pub static EMPTY_TENSORS: Pass = pass!(
    "empty-tensor-to-alloc-tensor",
    "Replace each tensor.empty with an allocation of its own",
    allocate_empty_tensors
);

pub static FUNCTIONS_AND_LOOPS: Pass = pass!(
    "computeop-and-func-bufferize",
    "Put the tensors of functions, control flow and linalg.generic in buffers",
    bufferize_functions_and_loops
);

pub static FINAL: Pass = pass!("kernelgen-final-bufferize", "Put all remaining tensors in buffers", bufferize_all);

patterns! {
    static ALLOCATING = [allocate_empty];
}

patterns! {
    static STRUCTURE = [
        Converter::convert_signature [Func],
        Converter::convert_types [
            func::Call, func::Return, cf::Br, cf::CondBr, cf::Switch, scf::If, scf::IndexSwitch, scf::ExecuteRegion,
            scf::For, scf::While, scf::Condition, scf::Yield, shape::Assuming, shape::AssumingYield,
        ],
        generic,
        tensors::allocate,
    ];
}

patterns! {
    static EVERYTHING for Globals =
        [..STRUCTURE, ..tensors::PATTERNS, Globals::constant, select, Converter::convert_types [JitExecute]];
}

fn allocate_empty_tensors(root: Op, ir: &mut Ir, _: &PassContext) -> Verdict {
    ALLOCATING.apply_once(ir, root)
}

fn allocate_empty(op: tensor::Empty, ir: &mut Ir) -> Rewrite {
    AllocTensor::new(op.dynamic_sizes(ir), None, None).replace(op, ir)
}

fn bufferize_functions_and_loops(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let legality = |op: Op, ir: &Ir| {
        let has_pattern = (&STRUCTURE).may_match(op.def(ir));
        (!has_pattern || !has_type(op, ir, |ty| buffer_type(ty) != ty)).into()
    };
    Conversion::new(legality).with_types(buffer_type).apply_leaving_gaps(ir, module, &STRUCTURE)?.bridge(ir, bridge)
}

/// An unregistered op keeps its tensors.
fn bufferize_all(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let legality =
        |op: Op, ir: &Ir| Legality::from(op.has(ir, Flags::UNREGISTERED) || !has_type(op, ir, Type::is_tensor));
    if let Some(op) = module.walk::<Op>(ir).into_iter().find(|&op| has_type(op, ir, |ty| buffer_type(ty).is_tensor())) {
        return Err(op.error(ir, "has a tensor with an encoding or with elements that no buffer can hold"));
    }
    let conversion = Conversion::new(legality).with_types(buffer_type);
    conversion.apply_leaving_gaps(ir, module, EVERYTHING.with(&mut Globals::default()))?.bridge(ir, bridge)
}

/// A tensor of numbers becomes a buffer. Any other type stays.
fn buffer_type(ty: Type) -> Type {
    let has_buffer = ty.is_tensor() && ty.encoding().is_none() && ty.element().as_element().is_some();
    if has_buffer { Type::memref(ty.shape(), ty.element(), None, None) } else { ty }
}

/// Whether an operand, a result, or an argument or output of a function passes `test`.
fn has_type(op: Op, ir: &Ir, test: fn(Type) -> bool) -> bool {
    let Some(function) = op.cast::<Func>(ir).map(Func::function) else {
        return op.operands(ir).iter().chain(op.results(ir)).any(|value| test(value.ty(ir)));
    };
    let args = function.body(ir).blocks(ir).flat_map(|block| block.arg_types(ir));
    args.chain([function.inputs(ir), function.outputs(ir)].concat()).any(test)
}

/// Where tensors and buffers meet, neither side writes.
fn bridge(ir: &mut Ir, value: Value, ty: Type) -> Option<Value> {
    Some(match ty.is_tensor() {
        true => ToTensor::new(value).restrict(true).result(ty).value(ir),
        false => ToBuffer::new(value).read_only(true).result(ty).value(ir),
    })
}

/// Each output is a new buffer. It starts as a copy of the old tensor, unless all of it is written and none read.
fn generic(op: Generic, ir: &mut Ir, converter: &Converter) -> Rewrite {
    require(op.operand_types(ir).into_iter().all(|ty| !converter.ty(ty).is_tensor()))?;
    let (mut operands, inputs, maps) = (converter.operands(op, ir), op.inputs(ir).len(), op.maps(ir));
    for at in inputs..operands.len() {
        let is_overwritten = maps[at].is_permutation() && op.region(ir).args(ir)[at].is_unused(ir);
        operands[at] = match is_overwritten {
            true => allocate_like(operands[at], ir)?,
            false => copy_of(operands[at], ir)?,
        };
    }
    let body = ir.take_region(op.region(ir));
    NewOp::new(Generic::DEF).operands(&operands).attrs(op.attrs(ir)).regions([body]).insert(ir);
    ir.replace(op, &operands[inputs..])
}

/// One condition chooses between whole buffers.
fn select(op: arith::Select, ir: &mut Ir, converter: &Converter) -> Rewrite {
    require(!op.condition(ir).ty(ir).is_shaped())?;
    Converter::convert_types(*op, ir, converter)
}
