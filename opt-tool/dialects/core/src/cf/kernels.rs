//! Which way a branch goes.

use relit_eval::{ChoosesSuccessor, Operands, OrFault, Result};
use relit_ir::{Int, Ir, View};

use super::{Assert, CondBr, Switch};
use crate::elementwise::Lane;

pub(super) const ON_CONDITION: ChoosesSuccessor =
    ChoosesSuccessor(|op, ir, args| Ok(usize::from(!args.bool(CondBr::wrap(op).condition(ir))?)));

pub(super) const ON_FLAG: ChoosesSuccessor = ChoosesSuccessor(|op, ir, args| {
    let op = Switch::wrap(op);
    Ok(op.successor_for(ir, &Int::read(args.scalar(op.flag(ir))?).valid()?))
});

pub(super) fn assert(op: Assert, ir: &Ir, args: &Operands) -> Result<()> {
    args.bool(op.arg(ir))?.or_trap(op.msg(ir))
}
