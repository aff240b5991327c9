//! Functions, calls and returns. A memref is passed as the members of its descriptor, and several results as a struct.

use relit_codegen_dialects::llvm;
use relit_codegen_dialects::llvm::types::{Signature, pointer, structure};
use relit_codegen_dialects::tf_framework::context_of;
use relit_core_dialects::func::{Call, Func, Return};
use relit_ir::symbols::Visibility;
use relit_rewrite::conversion::Converter;
use relit_rewrite::prelude::*;

use crate::descriptors::{self, member_types, spread};
use crate::symbols::Symbols;
use crate::values::{blank, load, lowered_type, member, with_member};

patterns! {
    pub static PATTERNS for Symbols = [function, call, r#return];
}

/// On a function that C is to call, through a wrapper that takes a pointer for each descriptor.
const C_INTERFACE: &str = "llvm.emit_c_interface";

fn parameter_types(ty: Type) -> Vec<Type> {
    if ty.is_memref() { member_types(ty.rank()) } else { vec![lowered_type(ty)] }
}

fn result_type(outputs: &[Type]) -> Option<Type> {
    match outputs {
        [] => None,
        &[only] => Some(lowered_type(only)),
        _ => Some(structure(&outputs.iter().map(|&ty| lowered_type(ty)).collect::<Vec<_>>())),
    }
}

fn function(symbols: &mut Symbols, op: Func, ir: &mut Ir, converter: &Converter) -> Result<(), Failure> {
    let old = op.function();
    let (inputs, outputs) = (old.inputs(ir), old.outputs(ir));
    let signature =
        Signature::new(inputs.iter().flat_map(|&ty| parameter_types(ty)).collect::<Vec<_>>(), result_type(outputs));
    // What is said of a memref holds of none of its members.
    let dictionaries = |(&ty, own): (&Type, Attr)| match ty.is_memref() {
        true => vec![Attr::dictionary([]); parameter_types(ty).len()],
        false => vec![own],
    };
    let dictionaries = inputs.iter().zip(old.arg_dictionaries(ir)).flat_map(dictionaries).collect();
    let new = llvm::Func::declare(op.sym_name(ir), &signature)
        .attrs(op.discardable_attrs(ir).collect::<Vec<_>>())
        .given(Function::attr_list(dictionaries), |new, list| new.arg_attrs(list))
        .no_inline(op.no_inline(ir))
        .insert(ir);
    if op.visibility(ir) != Visibility::Public {
        ir.set_visibility(new, op.visibility(ir));
    }
    symbols.with_context.extend(context_of(op, ir).map(|_| *new));
    converter.convert_region(ir, op.body(ir));
    ir.take_body(new.body(ir), op.body(ir));
    new.body(ir).entry(ir).into_iter().for_each(|entry| spread_arguments(entry, inputs, ir));
    if op.has_attr(ir, C_INTERFACE) {
        wrap_for_c(new, inputs, ir)?;
    }
    ir.erase(op);
    Ok(())
}

/// Gives the block the members of each descriptor in place of that.
fn spread_arguments(entry: Block, inputs: &[Type], ir: &mut Ir) {
    let old = entry.args(ir).to_vec();
    ir.at(Place::Start(entry), |ir| {
        for (&arg, &ty) in old.iter().zip(inputs) {
            let new: Vec<Value> =
                parameter_types(ty).into_iter().map(|ty| ir.add_arg(entry, ty, arg.location(ir))).collect();
            let whole = if ty.is_memref() { descriptors::pack(ir, &new, ty.rank()) } else { new[0] };
            ir.replace_all_uses(arg, whole);
        }
    });
    ir.erase_args(entry, |at| at < old.len());
}

/// A result that is a struct is stored where a first argument points.
fn wrap_for_c(function: llvm::Func, inputs: &[Type], ir: &mut Ir) -> Result<(), Failure> {
    let name = format!("_mlir_ciface_{}", function.sym_name(ir));
    if function.body(ir).is_empty(ir) {
        return Err(format!("'{C_INTERFACE}' is supported only on a function with a body").into());
    } else if ir.find_symbol::<Op>(function, &*name).is_some() {
        return Err(format!("the name @{name} of its C interface is taken").into());
    }
    let result = function.signature(ir).result;
    let is_stored = result.is_some_and(|ty| ty.is(&llvm::STRUCT_TYPE));
    let parameters = inputs.iter().map(|&ty| if ty.is_memref() { pointer() } else { lowered_type(ty) });
    let parameters: Vec<Type> = is_stored.then(pointer).into_iter().chain(parameters).collect();
    let signature = Signature::new(parameters, result.filter(|_| !is_stored));
    let wrapper =
        llvm::Func::declare(name, &signature).attrs(function.discardable_attrs(ir).collect::<Vec<_>>()).insert(ir);
    let body = ir.add_block(wrapper.body(ir), &signature.inputs);
    ir.at(Place::End(body), |ir| {
        let given = body.args(ir)[usize::from(is_stored)..].to_vec();
        let whole = |(arg, &ty): (Value, &Type)| if ty.is_memref() { load(ir, arg, lowered_type(ty)) } else { arg };
        let operands: Vec<Value> = given.into_iter().zip(inputs).map(whole).collect();
        let call = llvm::Call::new(spread(ir, &operands, inputs), []).callee(function.sym_name(ir));
        let returned = call.results(result.as_slice()).insert(ir).result(ir);
        if let Some(returned) = returned.filter(|_| is_stored) {
            llvm::Store::new(returned, body.arg(ir, 0)).insert(ir);
        }
        llvm::Return::new(returned.filter(|_| !is_stored)).insert(ir);
    });
    Ok(())
}

fn is_unranked(ty: Type) -> bool {
    ty.is_memref() && ty.rank().is_none()
}

fn call(symbols: &mut Symbols, op: Call, ir: &mut Ir, converter: &Converter) -> Result<(), Failure> {
    let (arguments, outputs) = (spread(ir, &converter.operands(op, ir), &op.operand_types(ir)), op.result_types(ir));
    let new = llvm::Call::new(arguments, []).callee(op.callee(ir)).results(result_type(&outputs).as_slice());
    let mut results = new.insert(ir).results(ir).to_vec();
    if outputs.len() > 1 {
        results = (0..outputs.len() as i64).map(|at| member(ir, results[0], &[at])).collect();
    }
    for (result, _) in results.iter_mut().zip(outputs).filter(|&(_, ty)| is_unranked(ty)) {
        *result = descriptors::to_stack(symbols, *op, ir, *result)?;
    }
    ir.replace(op, results);
    Ok(())
}

fn r#return(symbols: &mut Symbols, op: Return, ir: &mut Ir, converter: &Converter) -> Result<(), Failure> {
    let (mut results, outputs) = (converter.operands(op, ir), op.operand_types(ir));
    for (result, _) in results.iter_mut().zip(&outputs).filter(|&(_, &ty)| is_unranked(ty)) {
        *result = descriptors::to_heap(symbols, *op, ir, *result)?;
    }
    let returned = match result_type(&outputs).filter(|_| results.len() > 1) {
        Some(ty) => {
            Some((0..).zip(results).fold(blank(ir, ty), |all, (at, result)| with_member(ir, all, &[at], result)))
        }
        None => results.pop(),
    };
    llvm::Return::new(returned).replace(op, ir);
    Ok(())
}
