//! `gpu.launch_func`, as a call of the runtime with the kernel's compiled code.

use relit_codegen_dialects::gpu::LaunchFunc;
use relit_codegen_dialects::llvm::types::{pointer, structure};
use relit_codegen_dialects::llvm::{self, GetElementPtr};
use relit_rewrite::conversion::Converter;
use relit_rewrite::prelude::*;

use crate::arithmetic::resized;
use crate::descriptors::spread;
use crate::symbols::Symbols;
use crate::values::{on_stack, stack_array};

pub fn launch(symbols: &mut Symbols, op: LaunchFunc, ir: &mut Ir, converter: &Converter) -> Result<(), Failure> {
    let is_synchronous =
        op.results(ir).is_empty() && op.async_dependencies(ir).is_empty() && op.async_object(ir).is_none();
    if !is_synchronous || !op.cluster_sizes(ir).is_empty() || op.dynamic_shared_memory_size(ir).is_some() {
        return Err("the runtime has no asynchronous launches, clusters or dynamic shared memory".into());
    }
    let context = symbols.context(*op, ir).ok_or("its function has no context; run --embed-tf-framework first")?;
    let AttrKind::SymbolRef(module, path) = op.kernel(ir).kind() else {
        unreachable!("the verifier has found a symbol")
    };
    let kernel = path.last().ok_or("it names no kernel")?;
    let blob = op.nearest_symbol_table(ir).and_then(|table| symbols.blobs.get(&(table, *module)).copied());
    let blob = blob.ok_or_else(|| format!("@{module} has no compiled code"))?;

    let mut arguments = vec![context, symbols.bytes(*op, blob.as_bytes(), &|_| format!("{module}_blob"), ir)?];
    arguments.push(symbols.string(*op, kernel, &|_| format!("{module}_{kernel}_kernel_name"), ir)?);
    for size in op.sizes(ir) {
        let size = converter.value(ir, size);
        arguments.push(resized(ir, size, Type::i64(), false));
    }
    arguments.push(parameters(op, ir, converter));
    symbols.call(*op, "_mlir_ciface_tf_launch_kernel", &arguments, ir)?;
    ir.erase(op);
    Ok(())
}

/// An array with a pointer to each value that the kernel takes.
fn parameters(op: LaunchFunc, ir: &mut Ir, converter: &Converter) -> Value {
    let given = op.kernel_operands(ir).to_vec();
    let operands: Vec<Value> = given.iter().map(|&operand| converter.value(ir, operand)).collect();
    let values = spread(ir, &operands, &ir.types_of(&given));
    let (record, one) = (structure(&ir.types_of(&values)), llvm::Constant::int(ir, Type::i32(), 1));
    let memory = on_stack(ir, one, record);
    let [_, array] = stack_array(ir, Type::i32(), values.len(), pointer(), &|ir, at| {
        let address = GetElementPtr::member(memory, record, &[0, at as i64]).value(ir);
        llvm::Store::new(values[at], address).insert(ir);
        address
    });
    array
}
