//! Moving the host's ops of one block, in groups that each need one exchange with the device.
//!
//! A group is mostly one op. The device must be able to work out the shape of what it receives, so an op with a result
//! of unknown shape takes along its users, and such a group comes with a function from all its inputs to its outputs.

use relit_analysis::outline;
use relit_core_dialects::builtin::Module;
use relit_ir::symbols::Visibility;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, IfRegion};

use super::{Extraction, mapped};
use crate::marks::{ON_HOST, is_on_host};
use crate::text_module;
use crate::wrappers::fits_xla;

fn is_dynamic(value: &Value, ir: &Ir) -> bool {
    value.ty(ir).is_shaped() && !value.ty(ir).has_static_shape()
}

fn has_dynamic_results(op: Op, ir: &Ir) -> bool {
    op.results(ir).iter().any(|result| is_dynamic(result, ir))
}

/// The groups of the host's ops in `block`.
fn groups(block: Block, ir: &Ir) -> Vec<Vec<Op>> {
    let mut groups: Vec<Vec<Op>> = Vec::new();
    // The ops that use results of the open group, of any shape and of unknown shape. No group is open without the latter.
    let (mut users, mut dynamic_users) = (Set::new(), Set::new());
    for op in block.ops_before_terminator(ir) {
        if !op.has_attr(ir, ON_HOST) {
            if users.contains(&op) {
                dynamic_users = Set::new();
            }
            continue;
        }
        let mut values = op.walk::<Op>(ir).into_iter().flat_map(|inner| inner.operands(ir)).chain(op.results(ir));
        if dynamic_users.is_empty() || !values.any(|value| is_dynamic(value, ir)) {
            (users, dynamic_users) = Default::default();
            groups.push(Vec::new());
        }
        groups.last_mut().expect("a group is open").push(op);
        dynamic_users.remove(&op);
        let users_of = |result: &Value| result.users(ir).filter_map(|user| block.find_ancestor(ir, user));
        users.extend(op.results(ir).iter().flat_map(users_of));
        let new: Vec<Op> = op.results(ir).iter().filter(|result| is_dynamic(result, ir)).flat_map(users_of).collect();
        if new.iter().all(|user| user.has_attr(ir, ON_HOST)) {
            dynamic_users.extend(new);
        } else {
            dynamic_users = Set::new();
        }
    }
    groups
}

/// The values that a group gets from the device, and those that it sends back.
pub(super) struct Exchange {
    pub inputs: Vec<Value>,
    pub outputs: Vec<Value>,
}

impl Extraction {
    /// Moves the host's ops of `block` before `end`, which is on the host's side.
    pub(super) fn move_to_host(&mut self, block: Block, end: Op, ir: &mut Ir) -> Verdict {
        groups(block, ir).into_iter().try_for_each(|group| self.move_group(&group, end, ir))
    }

    fn exchange(&self, group: &[Op], ir: &Ir) -> Exchange {
        let members: Set<Op> = group.iter().flat_map(|op| op.walk::<Op>(ir)).collect();
        let is_dynamic = group.iter().any(|&op| has_dynamic_results(op, ir));
        let is_needed = |value: Value| match value.defining_op(ir) {
            Some(producer) if members.contains(&producer) => false,
            Some(producer) => is_dynamic || self.cluster.contains(ir, producer) && !is_on_host(producer, ir),
            None if value.block(ir).and_then(|it| it.parent(ir)).is_some_and(|it| members.contains(&it)) => false,
            None => is_dynamic || value.block(ir) == group[0].block(ir),
        };
        let mut seen = Set::new();
        let used = group.iter().flat_map(|op| op.walk::<Op>(ir)).flat_map(|op| op.operands(ir)).copied();
        let inputs = used.filter(|&value| fits_xla(value.ty(ir)) && is_needed(value) && seen.insert(value)).collect();

        let goes_to_device = |user: Op| {
            !members.contains(&user)
                && (user != *self.cluster.return_op(ir) || self.mapped_cores.is_some())
                && (is_dynamic || !is_on_host(user, ir) || has_dynamic_results(user, ir))
        };
        let results = group.iter().flat_map(|op| op.results(ir)).copied();
        Exchange {
            inputs,
            outputs: results.filter(|it| fits_xla(it.ty(ir)) && it.users(ir).any(goes_to_device)).collect(),
        }
    }

    fn move_group(&mut self, group: &[Op], end: Op, ir: &mut Ir) -> Verdict {
        let (mut exchange, last) = (self.exchange(group, ir), group[group.len() - 1]);
        if self.mapped_cores.is_none() && group.iter().any(|op| self.in_lockstep.contains(op)) {
            // A transfer of no values makes nobody wait.
            for (values, place) in [(&mut exchange.inputs, group[0]), (&mut exchange.outputs, end)] {
                if values.is_empty() {
                    ir.cursor_before(place);
                    values.push(tf::constant(ir, Dense::from_i64s(Type::tensor(&[], Type::i32()), [0])));
                }
            }
        }
        let Exchange { inputs, outputs } = &exchange;
        let (device_block, mut host_compute, mut received) = (last.block(ir), None, None);
        let mut reply_key = String::new();
        ir.cursor_before(last);
        if !inputs.is_empty() || !outputs.is_empty() {
            let number = self.channels.take_number();
            let key = match (group, &inputs[..]) {
                ([op], [_]) if op.is::<IfRegion>(ir) => format!("if_predicate_channel_{number}"),
                _ => format!("host_compute_channel_{number}_args"),
            };
            reply_key = format!("host_compute_channel_{number}_retvals");
            let new = tf::XlaHostComputeMlir::new([]).send_key(key.as_str()).recv_key(reply_key.as_str());
            let new = new.host_mlir_module(shape_function(group, &exchange, ir));
            let (op, replies) = match self.mapped_cores {
                Some(cores) => mapped::host_compute(new, last, &exchange, cores, ir)?,
                None => {
                    let op = new.results(ir.types_of(outputs)).insert(ir);
                    op.set_inputs(ir, inputs);
                    (op, op.outputs(ir).to_vec())
                }
            };
            host_compute = Some(replies);
            ir.set_cursor(Place::Before(end));
            if !inputs.is_empty() {
                let types = if self.mapped_cores.is_some() && mapped::keeps_whole_types(ir) {
                    ir.types_of(inputs)
                } else {
                    op.operand_types(ir)
                };
                received = Some(self.channels.receive(&key, &types, ir));
            }
        }
        ir.set_cursor(Place::Before(end));
        for &op in group {
            ir.insert(op);
            crate::outside::forget_placement(op, ir);
            ir.remove_attr(op, mapped::MAPPED);
        }
        if !outputs.is_empty() {
            self.channels.send(&reply_key, outputs, ir);
        }
        let host_region = end.parent_region(ir).expect("the host's side is a region");
        if let Some(received) = received {
            use_received(inputs, received, host_region, device_block, ir);
        }
        use_replies(outputs, &host_compute.unwrap_or_default(), host_region, ir);
        Ok(())
    }
}

fn is_within(op: Op, region: Region, ir: &Ir) -> bool {
    op.parent_region(ir).is_some_and(|own| region.contains(ir, own))
}

/// Later ops for the host in the same block take the received values too, unless shapes require their own.
fn use_received(inputs: &[Value], received: Op, host: Region, device: Option<Block>, ir: &mut Ir) {
    for (index, &input) in inputs.iter().enumerate() {
        let is_static = !is_dynamic(&input, ir);
        ir.replace_uses_if(input, received.results(ir)[index], |operand, ir| {
            let user = operand.user(ir);
            let is_sibling = user.block(ir) == device && user.has_attr(ir, ON_HOST);
            is_within(user, host, ir) && received.is_before(ir, host_op(user, received, ir))
                || is_static && is_sibling && !has_dynamic_results(user, ir)
        });
    }
}

/// The op in the block of `beside` that is or holds `op`.
fn host_op(op: Op, beside: Op, ir: &Ir) -> Op {
    beside.block(ir).and_then(|block| block.find_ancestor(ir, op)).unwrap_or(op)
}

/// The device takes the replies, and so do the host's later ops whose shapes it must follow.
fn use_replies(outputs: &[Value], replies: &[Value], host: Region, ir: &mut Ir) {
    let any_dynamic = outputs.iter().any(|output| is_dynamic(output, ir));
    for (&output, &reply) in outputs.iter().zip(replies) {
        ir.replace_uses_if(output, reply, |operand, ir| {
            let user = operand.user(ir);
            !is_within(user, host, ir) && (any_dynamic || has_dynamic_results(user, ir) || !is_on_host(user, ir))
        });
    }
}

/// The text of a function that computes the group's outputs, if the shape of one is unknown.
fn shape_function(group: &[Op], Exchange { inputs, outputs }: &Exchange, ir: &mut Ir) -> String {
    if !outputs.iter().any(|output| is_dynamic(output, ir)) {
        return String::new();
    }
    // What cannot be sent still needs an argument to stand for it.
    let unsent = outline::inputs_of(group, ir).into_iter().filter(|input| !fits_xla(input.ty(ir)));
    let arguments: Vec<Value> = inputs.iter().copied().chain(unsent).collect();
    let function = outline::outline_copies(ir, group, text_module::HOST_FUNCTION, &arguments, outputs);
    ir.set_visibility(function, Visibility::Public);
    let location = group[0].location(ir);
    ir.set_location(function, location);
    function.function().args(ir).to_vec().into_iter().for_each(|arg| ir.set_arg_location(arg, location));
    text_module::print(Module::new(), &[*function], ir)
}
