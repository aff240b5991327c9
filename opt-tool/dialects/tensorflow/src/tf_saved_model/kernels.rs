//! What a SavedModel gives its functions when they run.

use relit_eval::{Initializers, OrFault, Supplies, datum_of, strings};
use relit_rewrite::prelude::*;

use super::{Asset, GlobalTensor, SessionInitializer};

/// A variable of the tensor's name, which starts with its value.
pub const GLOBAL_TENSOR: Supplies = Supplies(|op, ir, machine| {
    let global = GlobalTensor::wrap(op);
    let (name, value) = (op.symbol_name(ir).valid()?, global.value(ir).and_then(datum_of));
    let variable = machine.variable(&name, value.is_none().then(|| global.r#type(ir)));
    value.filter(|_| variable.content().is_none()).into_iter().for_each(|value| variable.assign(value));
    Ok(variable.into())
});

pub const ASSET: Supplies =
    Supplies(|op, ir, _| Ok(strings::tensor(&[], &[Asset::wrap(op).filename(ir).into()]).valid()?.into()));

pub const INITIALIZERS: Initializers = Initializers(|op, ir| {
    SessionInitializer::wrap(op).functions(ir).into_iter().map(|it| Function::wrap(*it)).collect()
});
