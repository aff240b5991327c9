//! Regions that run side by side and wait for each other's values.
//!
//! The device's region runs as any other. A host's region runs op by op, as far as it can, each time that the device
//! sends something.

use std::collections::VecDeque;

use relit_eval::{Datum, Machine, Operands, OrFault, Result};
use relit_ir::{Flags, Ir, Map, Name, Op, Region, Value};

use crate::tf::kernels::control::{chosen, holds};
use crate::tf::{self, CaseRegion, IfRegion, WhileRegion};
use crate::tf_device::Launch;

/// The hosts that are running, and what is on its way under each key.
#[derive(Default)]
struct Transfers {
    hosts: Vec<Host>,
    messages: Map<Name, VecDeque<Vec<Datum>>>,
}

struct Host {
    region: Region,
    /// `None` once the region has returned.
    next: Option<Op>,
    values: Map<Value, Datum>,
    results: Vec<Datum>,
}

fn is_receive(op: Op, ir: &Ir) -> bool {
    op.is::<tf::XlaRecvAtHost>(ir) || op.is::<tf::XlaRecvAtHostV2>(ir)
}

fn is_send(op: Op, ir: &Ir) -> bool {
    op.is::<tf::XlaSendFromHost>(ir) || op.is::<tf::XlaSendFromHostV2>(ir)
}

fn has_transfers(ops: Vec<Op>, ir: &Ir) -> bool {
    ops.into_iter().any(|op| is_receive(op, ir) || is_send(op, ir))
}

fn queue<'a>(op: Op, key: &str, ir: &Ir, machine: &'a mut Machine) -> Result<&'a mut VecDeque<Vec<Datum>>> {
    Ok(machine.state::<Transfers>().messages.entry(op.read(ir, key).valid()?).or_default())
}

/// Gives what all regions return, in order.
pub fn side_by_side(op: Op, ir: &Ir, _: &mut Operands, machine: &mut Machine) -> Result<Vec<Datum>> {
    let (of_hosts, others): (Vec<Region>, Vec<Region>) =
        op.regions(ir).iter().partition(|region| has_transfers(region.walk(ir), ir));
    let hosts = of_hosts.into_iter().map(|region| Host::start(region, ir, machine)).collect::<Result<_>>()?;
    let outer = std::mem::replace(machine.state(), Transfers { hosts, messages: Map::new() });
    let returned = others.iter().map(|&region| Ok((region, machine.run_region(region, Vec::new())?)));
    let returned = returned.collect::<Result<Map<_, _>>>().and_then(|all| advance_hosts(ir, machine).map(|()| all));
    let hosts = std::mem::replace(machine.state::<Transfers>(), outer).hosts;
    let mut returned = returned?;
    for host in hosts {
        host.next.is_none().or_trap("a host waits for ever for its device")?;
        returned.insert(host.region, host.results);
    }
    Ok(op.regions(ir).iter().flat_map(|region| returned[region].clone()).collect())
}

/// The device sends its operands, and waits for its results.
pub fn exchange(op: Op, ir: &Ir, args: &mut Operands, machine: &mut Machine, key: &str) -> Result<Vec<Datum>> {
    if machine.state::<Transfers>().hosts.is_empty() {
        return machine.run_unknown(op, args).map(|results| results.into_vec());
    }
    queue(op, key, ir, machine)?.push_back(args.take_all());
    advance_hosts(ir, machine)?;
    if op.results(ir).is_empty() {
        return Ok(Vec::new());
    }
    queue(op, "recv_key", ir, machine)?.pop_front().or_trap("it waits for ever for its host")
}

fn advance_hosts(ir: &Ir, machine: &mut Machine) -> Result<()> {
    let mut hosts = std::mem::take(&mut machine.state::<Transfers>().hosts);
    let outcome = hosts.iter_mut().try_for_each(|host| host.advance(ir, machine));
    machine.state::<Transfers>().hosts = hosts;
    outcome
}

impl Host {
    fn start(region: Region, ir: &Ir, machine: &Machine) -> Result<Host> {
        let captured = region.captures(ir).into_iter().map(|value| Ok((value, machine.value(value)?.clone())));
        let (next, values) = (region.ops(ir).next(), captured.collect::<Result<_>>()?);
        Ok(Host { region, next, values, results: Vec::new() })
    }

    fn get(&self, values: &[Value]) -> Result<Vec<Datum>> {
        let get = |value| self.values.get(value).cloned().or_unsupported("a value that is used before it is computed");
        values.iter().map(get).collect()
    }

    fn set(&mut self, values: &[Value], data: Vec<Datum>) -> Result<()> {
        (values.len() == data.len()).or_undefined("a host gets the wrong number of values")?;
        self.values.extend(values.iter().copied().zip(data));
        Ok(())
    }

    fn enter(&mut self, region: Region, args: Vec<Datum>, ir: &Ir) -> Result<()> {
        self.next = region.ops(ir).next();
        self.set(region.args(ir), args)
    }

    fn finish(&mut self, op: Op, results: Vec<Datum>, ir: &Ir) -> Result<()> {
        self.next = op.next(ir);
        self.set(op.results(ir), results)
    }

    /// Runs until the region returns, or must wait.
    fn advance(&mut self, ir: &Ir, machine: &mut Machine) -> Result<()> {
        while let Some(op) = self.next {
            machine.spend(1)?;
            if is_receive(op, ir) && queue(op, "key", ir, machine)?.is_empty() {
                break;
            }
            self.step(op, ir, machine).map_err(|fault| fault.at(op))?;
        }
        Ok(())
    }

    fn step(&mut self, op: Op, ir: &Ir, machine: &mut Machine) -> Result<()> {
        let mut args = self.get(op.operands(ir))?;
        if op.has(ir, Flags::TERMINATOR) {
            self.leave(op.parent_region(ir).valid()?, args, ir)
        } else if is_receive(op, ir) {
            self.finish(op, queue(op, "key", ir, machine)?.pop_front().valid()?, ir)
        } else if is_send(op, ir) {
            args.truncate(op.operand_group(ir, 0).len());
            queue(op, "key", ir, machine)?.push_back(args);
            self.finish(op, Vec::new(), ir)
        } else if !has_transfers(op.walk(ir), ir) {
            let captures = op.captures(ir);
            captures.iter().zip(self.get(&captures)?).try_for_each(|(&value, datum)| machine.bind(value, datum))?;
            self.finish(op, machine.run_op(op, args)?.into_vec(), ir)
        } else if op.is::<IfRegion>(ir) {
            self.enter(op.region(ir, usize::from(!holds(&args)?)), Vec::new(), ir)
        } else if op.is::<CaseRegion>(ir) {
            self.enter(chosen(op.regions(ir), args[0].int()?)?, Vec::new(), ir)
        } else {
            (op.is::<Launch>(ir) || op.is::<WhileRegion>(ir)).or_unsupported("transfers in its regions")?;
            self.enter(op.region(ir, 0), args, ir)
        }
    }

    fn leave(&mut self, region: Region, yielded: Vec<Datum>, ir: &Ir) -> Result<()> {
        let parent = region.parent(ir).valid()?;
        match parent.cast::<WhileRegion>(ir) {
            _ if region == self.region => {
                (self.next, self.results) = (None, yielded);
                Ok(())
            }
            Some(repeat) if region == repeat.body(ir) => self.enter(repeat.cond(ir), yielded, ir),
            Some(repeat) => {
                let state = if yielded.len() > 1 { yielded[1..].to_vec() } else { self.get(region.args(ir))? };
                if holds(&yielded)? { self.enter(repeat.body(ir), state, ir) } else { self.finish(parent, state, ir) }
            }
            None => self.finish(parent, yielded, ir),
        }
    }
}
