//! Transfers each tensor that a `corert` op takes from another device, once for each device and block.
//!
//! A tensor is on the device in the attributes of the op that made it, or in the `tfrt.device` of its argument.
//! One whose device is unknown is left where it is.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_runtime_dialects::{attr_pairs, corert, tfrt};
use relit_tensorflow_dialects::tf::{self, DeviceName};

use crate::lowering::DEFAULT_DEVICE;

pub static PASS: Pass = pass!("tfrt-cross-device-transfer", "Transfer tensors to the devices that use them", run);

/// What has been made in one block.
#[derive(Default)]
struct Transfers {
    devices: Map<DeviceName, Value>,
    copies: Map<(Value, DeviceName), Value>,
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let mut blocks = Map::<Option<Block>, Transfers>::new();
    for op in function.walk_preorder::<Op>(ir) {
        let Some((text, target)) = device_of(op, ir).and_then(|text| Some((text, in_full(text)?))) else { continue };
        let made = blocks.entry(op.block(ir)).or_default();
        ir.cursor_before(op);
        for operand in op.operand_uses(ir) {
            let tensor = operand.value(ir);
            if home_of(tensor, ir).is_none_or(|home| home == target) {
                continue;
            }
            let device = *made.devices.entry(target.clone()).or_insert_with(|| get_device(text, op, ir));
            let copy = *made.copies.entry((tensor, target.clone())).or_insert_with(|| transfer(tensor, device, ir));
            ir.set_use(operand, copy);
        }
    }
    Ok(())
}

fn device_of(op: Op, ir: &Ir) -> Option<&'static str> {
    require(op.is::<corert::Execute>(ir) || op.is::<corert::ExecuteSeq>(ir))?;
    attr_pairs(op.attr(ir, "op_attrs")?)?.into_iter().find(|attr| attr.name == tf::DEVICE)?.value.as_str()
}

/// A device with the defaults for the parts that its name leaves out. `None` if that does not give its kind.
fn in_full(text: &str) -> Option<DeviceName> {
    let name = DeviceName::parse(text).filter(|name| name.kind.is_some())?;
    Some(name.within(DeviceName::parse(DEFAULT_DEVICE)?))
}

fn home_of(tensor: Value, ir: &Ir) -> Option<DeviceName> {
    require(tensor.ty(ir) == corert::tensor_handle())?;
    let Some(block) = tensor.argument_of(ir) else { return in_full(device_of(tensor.defining_op(ir)?, ir)?) };
    let function = block.parent(ir)?.cast::<Function>(ir).filter(|_| block.is_entry(ir))?;
    in_full(function.arg_attr(ir, tensor.index(ir), "tfrt.device")?.as_str()?)
}

/// Looks a device up for `user`, after the chain that its block starts with or else a new one.
fn get_device(name: &'static str, user: Op, ir: &mut Ir) -> Value {
    let args = user.block(ir).map_or(&[][..], |block| block.args(ir));
    let chain = args.first().copied().filter(|arg| arg.ty(ir) == tfrt::chain());
    let chain = chain.unwrap_or_else(|| tfrt::NewChain::new().result(tfrt::chain()).value(ir));
    tfrt::GetDevice::new(chain).device_name(name).result(Type::dialect(&tfrt::DEVICE_TYPE, [])).value(ir)
}

fn transfer(tensor: Value, device: Value, ir: &mut Ir) -> Value {
    let kind =
        corert::GetDstTensorType::new(tensor, device).result(Type::dialect(&tfrt::TENSOR_TYPE_TYPE, [])).value(ir);
    corert::Transfer::new(tensor, device, kind).result(corert::tensor_handle()).value(ir)
}
