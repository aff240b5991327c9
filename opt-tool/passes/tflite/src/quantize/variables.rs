//! Stores each variable in the type that one of its reads is quantized to, or else that one of its writes is
//! dequantized from. All its reads are then dequantized, and all its writes quantized.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_type;
use relit_tflite_dialects::tfl::{AssignVariable, Dequantize, Quantize, ReadVariable, VarHandle};

use super::{CASTS, quantized};

pub static PASS: Pass =
    pass!("tfl-quantize-variables", "Store variables in quantized form", run).titled("QuantizeVariablesPass");

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let handles = module.walk::<VarHandle>(ir);
    let name = |handle: VarHandle, ir: &Ir| ["container", "shared_name"].map(|it| handle.attr_or_default(ir, it));
    let mut types = Map::new();
    for &handle in &handles {
        if let Some(ty) = stored_type(handle, ir) {
            types.entry(name(handle, ir)).or_insert(ty);
        }
    }
    // Whatever else takes a handle, such as a loop, expects floats behind it.
    for &handle in &handles {
        if !handle.users(ir).all(|user| user.is::<ReadVariable>(ir) || user.is::<AssignVariable>(ir)) {
            types.remove(&name(handle, ir));
        }
    }
    for handle in handles {
        let Some(&ty) = types.get(&name(handle, ir)) else { continue };
        ir.set_type(handle.result(ir), Type::unranked_tensor(tf_type::resource(&[ty])));
        for user in handle.users(ir).collect::<Vec<_>>() {
            if user.is::<ReadVariable>(ir) {
                read_quantized(user, ty, ir);
            } else if user.is::<AssignVariable>(ir) {
                write_quantized(user, ty, ir);
            }
        }
    }
    Ok(())
}

fn stored_type(handle: VarHandle, ir: &Ir) -> Option<Type> {
    let reads = handle.users(ir).filter(|user| user.is::<ReadVariable>(ir));
    let read = reads.flat_map(|read| read.users(ir)).filter(|user| user.is::<Quantize>(ir)).map(|cast| cast.result(ir));
    let writes = handle.users(ir).filter(|user| user.is::<AssignVariable>(ir));
    let written = writes.filter_map(|write| CASTS.source(write.operand(ir, 1), ir));
    read.chain(written).map(|value| value.ty(ir)).next()
}

fn read_quantized(read: Op, ty: Type, ir: &mut Ir) {
    if quantized(read.result(ir), ir).is_none() {
        ir.cursor_before(read);
        let stored = NewOp::like(read, ir).result(read.result_type(ir).with_element(ty.element())).value(ir);
        CASTS.dequantize(stored, read.result_type(ir)).replace(read, ir);
    }
}

fn write_quantized(write: Op, ty: Type, ir: &mut Ir) {
    let written = write.operand(ir, 1);
    let source = CASTS.source(written, ir).unwrap_or(written);
    ir.cursor_before(write);
    let ty = source.ty(ir).with_element(ty.element());
    let stored = if source.ty(ir) == ty { source } else { CASTS.quantize(source, ty).value(ir) };
    ir.set_operand(write, 1, stored);
    if let Some(cast) = ir.producer::<Dequantize>(written).filter(|cast| cast.is_unused(ir)) {
        ir.erase(cast);
    }
}
