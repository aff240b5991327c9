//! Spreads the device of each resource, from its `tf.VarHandleOp` or its argument's `tf.device`, to the identities of its
//! handle and to the arguments of the functions that get it.

use relit_analysis::placement::device_of;
use relit_analysis::{Origins, ResourceAliases, ResourceId, callees};
use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::{tf, tf_type};

pub static PASS: Pass = pass!("tf-resource-device-inference", "Spread the devices of resources to their handles", run);

const ARGUMENT_DEVICE: &str = "tf.device";
const CONFLICT: &str = "Conflicting device assignment for resource";

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let mut pending: std::collections::VecDeque<Function> = module.walk::<Function>(ir).into();
    let (mut is_pending, mut origins) = (Set::from_iter(pending.iter().copied()), Origins::default());
    while let Some(function) = pending.pop_front() {
        is_pending.remove(&function);
        let mut devices = Devices { aliases: ResourceAliases::new(ir, function, &mut origins), known: Map::new() };
        pending.extend(devices.spread(function, ir)?.into_iter().filter(|&callee| is_pending.insert(callee)));
    }
    Ok(())
}

/// The devices of one function's resources.
struct Devices {
    aliases: ResourceAliases,
    known: Map<ResourceId, Name>,
}

impl Devices {
    fn of(&self, handle: Value) -> Option<Name> {
        let mut devices = self.aliases.resources(handle).iter().map(|id| self.known.get(id).copied());
        let first = devices.next()?;
        first.filter(|_| devices.all(|device| device == first))
    }

    fn assign(&mut self, handle: Value, device: Option<Name>, op: Op, ir: &Ir) -> Verdict {
        let Some(device) = device.filter(|it| !it.is_empty() && !self.aliases.is_unknown(handle)) else {
            return Ok(());
        };
        for &id in self.aliases.resources(handle) {
            ensure!(op, ir, *self.known.entry(id).or_insert(device) == device, "{CONFLICT}");
        }
        Ok(())
    }

    /// Returns the functions that have learned something.
    fn spread(&mut self, function: Function, ir: &mut Ir) -> Result<Vec<Function>, Diagnostic> {
        for &arg in function.args(ir) {
            let stated = function.arg_attr(ir, arg.index(ir), ARGUMENT_DEVICE).and_then(Attr::as_name);
            self.assign(arg, stated, *function, ir)?;
        }
        let mut changed = Vec::new();
        for op in function.body(ir).walk_preorder::<Op>(ir) {
            if op.is::<tf::VarHandleOp>(ir) {
                self.assign(op.result(ir), device_of(op, ir), op, ir)?;
            } else if op.is::<tf::Identity>(ir) && device_of(op, ir).is_none() {
                self.of(op.result(ir)).into_iter().for_each(|device| ir.set_attr(op, tf::DEVICE, device));
            } else if op.is::<tf::WhileRegion>(ir) {
                for (&input, &arg) in op.regions(ir).iter().flat_map(|it| op.operands(ir).iter().zip(it.args(ir))) {
                    self.assign(arg, self.of(input), op, ir)?;
                }
            } else if let Some(callees) = callees(op, ir) {
                for callee in callees.functions {
                    changed.extend(self.hand_on(op, callees.first_operand, callee, ir)?.then_some(callee));
                }
            }
        }
        Ok(changed)
    }

    fn hand_on(&self, op: Op, first_operand: usize, callee: Function, ir: &mut Ir) -> Result<bool, Diagnostic> {
        let (mut attrs, mut is_changed) = (callee.arg_dictionaries(ir), false);
        for (&operand, attrs) in op.operands(ir)[first_operand..].iter().zip(&mut attrs) {
            let Some(device) = self.of(operand).filter(|_| tf_type::is_resource(operand.ty(ir))) else { continue };
            let stated = attrs.get(ARGUMENT_DEVICE).and_then(Attr::as_name).filter(|it| !it.is_empty());
            ensure!(op, ir, stated.is_none_or(|stated| stated == device), "{CONFLICT}");
            is_changed |= stated.is_none();
            *attrs = attrs.with_entry(ARGUMENT_DEVICE, Some(device.into()));
        }
        if is_changed {
            callee.set_dictionaries(ir, Function::ARG_ATTRS, attrs);
        }
        Ok(is_changed)
    }
}
