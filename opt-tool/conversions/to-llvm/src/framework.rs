//! The ops of `tf_framework`.

use relit_codegen_dialects::llvm::types::pointer;
use relit_codegen_dialects::llvm::{self, IntPredicate};
use relit_codegen_dialects::tf_framework as tf;
use relit_core_dialects::memref::Layout;
use relit_core_dialects::shaped::has_layout;
use relit_rewrite::conversion::Converter;
use relit_rewrite::prelude::*;

use crate::descriptors::{self, ALLOCATED, RANK, RANKED, SIZES};
use crate::symbols::Symbols;
use crate::values::{
    blank, index, load, lowered_type, member, null, on_stack, size_of, stack_array, stack_integers, with_member,
};

patterns! {
    pub static PATTERNS for Symbols =
        [allocate, free, null_context, null_memref, is_valid_memref, report_error, assert, compile, execute];
}

const NO_CONTEXT: &str = "it has no context; run --embed-tf-framework first";

fn allocate(symbols: &mut Symbols, op: tf::Alloc, ir: &mut Ir, converter: &Converter) -> Result<(), Failure> {
    let (ty, operands) = (op.result_type(ir), converter.operands(op, ir));
    if has_layout(ty) {
        return Err("the framework allocates only buffers without a layout".into());
    }
    let (context, dynamic) = (operands[0], &operands[1..]);
    let (sizes, count) = (descriptors::sizes(ir, ty, dynamic), descriptors::element_count(ir, ty, dynamic));
    let each = size_of(ir, lowered_type(ty.element()));
    let output = llvm::Constant::int(ir, Type::i32(), op.output_index(ir).unwrap_or(-1));
    let [input_count, inputs] = stack_integers(ir, Type::i32(), &op.input_indices(ir).unwrap_or_default());
    let arguments = [context, count, each, output, input_count, inputs];
    let memory = symbols.call_for(*op, "_mlir_ciface_tf_alloc", &arguments, pointer(), ir)?;
    let descriptor = descriptors::contiguous(ir, [memory; 2], &sizes);
    ir.replace(op, [descriptor]);
    Ok(())
}

fn free(symbols: &mut Symbols, op: tf::Dealloc, ir: &mut Ir, converter: &Converter) -> Result<(), Failure> {
    let (context, descriptor) = (converter.value(ir, op.ctx(ir)), converter.value(ir, op.memref(ir)));
    let [allocated, _] = descriptors::pointers(ir, descriptor, op.memref(ir).ty(ir));
    symbols.call(*op, "_mlir_ciface_tf_dealloc", &[context, allocated], ir)?;
    ir.erase(op);
    Ok(())
}

fn null_context(op: tf::NullContext, ir: &mut Ir) -> Rewrite {
    llvm::Zero::new().result(pointer()).replace(op, ir)
}

/// Its pointers are null. Its dynamic sizes are 1, since an empty memref is valid without memory.
fn null_memref(op: tf::NullMemref, ir: &mut Ir) -> Rewrite {
    let (ty, zero) = (op.result_type(ir), index(ir, 0));
    let Some((shape, layout)) = ty.shape().zip(Layout::of(ty)) else {
        let descriptor = blank(ir, descriptors::struct_type(None));
        let (descriptor, bytes) = (with_member(ir, descriptor, &[RANK], zero), descriptors::bytes_for(ir, zero));
        let ranked = descriptors::words_on_stack(ir, bytes);
        llvm::Store::new(llvm::Zero::new().result(descriptors::struct_type(Some(0))).value(ir), ranked).insert(ir);
        return llvm::InsertValue::new(descriptor, ranked)
            .position(&[RANKED])
            .result(descriptor.ty(ir))
            .replace(op, ir);
    };
    let one = index(ir, 1);
    let known = |&number: &i64| if number == DYNAMIC { one } else { index(ir, number) };
    let numbers: Vec<Value> = shape.iter().chain(&layout.strides).map(known).collect();
    // TensorFlow's own lowering also leaves an unused null here, and tests of it count on that.
    null(ir);
    let pointer = null(ir);
    let descriptor = descriptors::pack(ir, &[&[pointer, pointer, zero], &numbers[..]].concat(), ty.rank());
    ir.replace(op, [descriptor])
}

/// A memref is valid if it has memory, or no elements.
fn is_valid_memref(op: tf::IsValidMemref, ir: &mut Ir, converter: &Converter) -> Rewrite {
    let (rank, descriptor) = (op.arg(ir).ty(ir).rank()?, converter.value(ir, op.arg(ir)));
    let (mut is_empty, zero) = (llvm::Constant::int(ir, Type::i1(), 0), index(ir, 0));
    for axis in 0..rank as i64 {
        let is_zero =
            llvm::ICmp::new(member(ir, descriptor, &[SIZES, axis]), zero).predicate(IntPredicate::Eq).value(ir);
        is_empty = llvm::Or::new(is_empty, is_zero).value(ir);
    }
    let has_memory =
        llvm::ICmp::new(member(ir, descriptor, &[ALLOCATED]), null(ir)).predicate(IntPredicate::Ne).value(ir);
    llvm::Or::new(has_memory, is_empty).replace(op, ir)
}

fn report_error(symbols: &mut Symbols, op: tf::ReportError, ir: &mut Ir, converter: &Converter) -> Result<(), Failure> {
    let message = symbols.string(*op, op.msg(ir), &|number| format!("error_message_{number}"), ir)?;
    let (context, code) =
        (converter.value(ir, op.ctx(ir)), llvm::Constant::int(ir, Type::i32(), op.error_code(ir) as i64));
    symbols.call(*op, "_mlir_ciface_tf_report_error", &[context, code, message], ir)?;
    ir.erase(op);
    Ok(())
}

fn assert(_: tf::Assert, _: &mut Ir) -> Result<(), Failure> {
    Err("run --rewrite-tf-framework-assert first".into())
}

fn compile(
    symbols: &mut Symbols,
    op: tf::JitCompileFromStr,
    ir: &mut Ir,
    converter: &Converter,
) -> Result<(), Failure> {
    let mut arguments = vec![converter.value(ir, op.ctx(ir).ok_or(NO_CONTEXT)?)];
    arguments.push(symbols.string(*op, op.code(ir), &|number| format!("jit_module_code_{number}"), ir)?);
    for list in [op.tile_sizes(ir), op.unroll_factors(ir)] {
        arguments.extend(stack_integers(ir, Type::i64(), &list));
    }
    for flag in [op.enable_ftz(ir), op.index64bit(ir), op.cpu_codegen(ir)] {
        arguments.push(llvm::Constant::int(ir, Type::i1(), flag.into()));
    }
    let callable = symbols.call_for(*op, "_mlir_ciface_tf_jit_compile", &arguments, pointer(), ir)?;
    ir.replace(op, [callable]);
    Ok(())
}

/// The runtime takes and gives only memrefs without a rank.
fn execute(symbols: &mut Symbols, op: tf::JitExecute, ir: &mut Ir, converter: &Converter) -> Result<(), Failure> {
    let context = converter.value(ir, op.ctx(ir).ok_or(NO_CONTEXT)?);
    let (callable, unranked) = (converter.value(ir, op.callable(ir)), descriptors::struct_type(None));
    let without_rank = |input: Value, ir: &mut Ir| {
        let descriptor = converter.value(ir, input);
        input.ty(ir).rank().map_or(descriptor, |rank| descriptors::unranked(ir, descriptor, rank))
    };
    let inputs: Vec<Value> = op.inputs(ir).to_vec().into_iter().map(|input| without_rank(input, ir)).collect();
    let one = llvm::Constant::int(ir, Type::i64(), 1);
    let place = on_stack(ir, one, unranked);
    let [count, array] = stack_array(ir, Type::i64(), inputs.len(), unranked, &|_, at| inputs[at]);
    symbols.call(*op, "_mlir_ciface_tf_jit_execute", &[context, callable, place, count, array], ir)?;
    let result = load(ir, place, unranked);
    let result = descriptors::to_stack(symbols, *op, ir, result)?;
    let result = op.result_type(ir).rank().map_or(result, |rank| descriptors::ranked(ir, result, rank));
    ir.replace(op, [result]);
    Ok(())
}
