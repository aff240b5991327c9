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
    let name = |handle: VarHandle, ir: &Ir| [handle.container(ir), handle.shared_name(ir)];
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
            if let Some(read) = user.cast(ir) {
                read_quantized(read, ty, ir);
            } else if let Some(write) = user.cast(ir) {
                write_quantized(write, ty, ir);
            }
        }
    }
    Ok(())
}

fn stored_type(handle: VarHandle, ir: &Ir) -> Option<Type> {
    let reads = handle.users(ir).filter(|user| user.is::<ReadVariable>(ir));
    let read = reads.flat_map(|read| read.users(ir)).filter(|user| user.is::<Quantize>(ir)).map(|cast| cast.result(ir));
    let writes = handle.users(ir).filter_map(|user| user.cast::<AssignVariable>(ir));
    let written = writes.filter_map(|write| CASTS.source(write.value(ir), ir));
    read.chain(written).map(|value| value.ty(ir)).next()
}

fn read_quantized(read: ReadVariable, ty: Type, ir: &mut Ir) {
    if quantized(read.result(ir), ir).is_none() {
        ir.cursor_before(read);
        let stored = NewOp::like(read, ir).result(read.result_type(ir).with_element(ty.element())).value(ir);
        Dequantize::new(stored).replace(read, ir);
    }
}

fn write_quantized(write: AssignVariable, ty: Type, ir: &mut Ir) {
    let written = write.value(ir);
    let source = CASTS.source(written, ir).unwrap_or(written);
    ir.cursor_before(write);
    let ty = source.ty(ir).with_element(ty.element());
    let stored = if source.ty(ir) == ty { source } else { CASTS.quantize(source, ty).value(ir) };
    write.set_value(ir, stored);
    if let Some(cast) = ir.producer::<Dequantize>(written).filter(|cast| cast.is_unused(ir)) {
        ir.erase(cast);
    }
}
