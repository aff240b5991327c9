//! Calls at run time.

use relit_eval::{Datum, Machine, Operands, OrFault, Result};
use relit_ir::Ir;

use super::{Call, CallIndirect, Constant};

pub(super) fn call(op: Call, ir: &Ir, args: &mut Operands, machine: &mut Machine) -> Result<Vec<Datum>> {
    machine.call_named(*op, op.callee(ir), args.take_all())
}

pub(super) fn call_indirect(op: CallIndirect, ir: &Ir, args: &Operands, machine: &mut Machine) -> Result<Vec<Datum>> {
    machine.call(args.datum(op.callee(ir)).function()?, args.data(op.callee_operands(ir)))
}

pub(super) fn reference(op: Constant, ir: &Ir, _: &Operands) -> Result<Datum> {
    ir.find_symbol(op, op.value(ir)).map(Datum::Function).valid()
}
