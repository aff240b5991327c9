//! Running MLRT's threads on the evaluator's one.
//!
//! A thread runs only while something waits, and the newest first. That is far from the order of the source, so a
//! missing wait tends to show in the results.

use std::cell::RefCell;
use std::rc::Rc;

use relit_eval::{Custom, Datum, Fault, FaultKind, Machine, Operands, OrFault, Result, types};
use relit_rewrite::prelude::*;

use super::{Async, AwaitControl, AwaitHandle, tf_mlrt};

const MOST_THREADS: usize = 1 << 20;

/// A promise and its future, or the handle of a thread. Its clones are the same one.
#[derive(Clone, Default)]
pub struct Future(Rc<RefCell<State>>);

#[derive(Default)]
struct State {
    content: Option<Datum>,
    /// The numbers of the threads that wait for it.
    waiting: Vec<usize>,
}

struct Thread {
    next: Op,
    values: Map<Value, Datum>,
    end: Future,
}

/// The threads that have started and not ended, by number.
#[derive(Default)]
struct Threads {
    paused: Map<usize, Thread>,
    ready: Vec<usize>,
    started: usize,
}

impl Custom for Future {
    fn kind(&self) -> &'static str {
        "future"
    }

    fn parts(&self) -> Vec<Datum> {
        Vec::from_iter(self.0.borrow().content.clone())
    }
}

impl Future {
    pub fn holding(content: Datum) -> Future {
        Future(Rc::new(RefCell::new(State { content: Some(content), waiting: Vec::new() })))
    }

    pub fn fulfil(&self, content: Datum, machine: &mut Machine) -> Result<()> {
        let mut state = self.0.borrow_mut();
        state.content.replace(content).is_none().or_undefined("a promise is fulfilled twice")?;
        machine.state::<Threads>().ready.append(&mut state.waiting);
        Ok(())
    }

    /// Runs threads until it has its content.
    pub fn wait(&self, ir: &Ir, machine: &mut Machine) -> Result<Datum> {
        loop {
            if let Some(content) = self.0.borrow().content.clone() {
                return Ok(content);
            }
            let threads = machine.state::<Threads>();
            let number = threads.ready.pop().or_trap("it waits for a promise that nothing can fulfil")?;
            let thread = threads.paused.remove(&number).expect("a ready thread is paused");
            thread.resume(number, ir, machine)?;
        }
    }
}

pub fn start(op: Async, ir: &Ir, args: &mut Operands, machine: &mut Machine) -> Result<Datum> {
    let function = ir.resolve_symbol(*op, op.callee(ir)).and_then(|callee| callee.cast::<Function>(ir));
    let block = function.and_then(|function| function.body(ir).only_block(ir));
    let block = block.or_unsupported("a thread whose function has not just one block")?;
    (block.args(ir).len() == args.all().len()).or_undefined("its function takes another number of arguments")?;
    let bind = |(&arg, datum): (&Value, Datum)| Ok((arg, types::conform(datum, arg.ty(ir))?));
    let values = block.args(ir).iter().zip(args.take_all()).map(bind).collect::<Result<_>>()?;
    let (threads, end) = (machine.state::<Threads>(), Future::default());
    (threads.paused.len() < MOST_THREADS)
        .or_fault(|| Fault::new(FaultKind::Limit, format_args!("passed the limit of {MOST_THREADS} threads")))?;
    threads.started += 1;
    threads.paused.insert(threads.started, Thread { next: block.first_op(ir).valid()?, values, end: end.clone() });
    threads.ready.push(threads.started);
    Ok(Datum::custom(end))
}

impl Thread {
    /// Runs until it ends or must wait.
    fn resume(mut self, number: usize, ir: &Ir, machine: &mut Machine) -> Result<()> {
        while let Some(after) = self.next.next(ir) {
            let op = self.next;
            let operands = op.operands(ir).iter().map(|&value| self.value(value)).collect::<Result<Vec<_>>>()?;
            if op.is::<tf_mlrt::TfAwait>(ir) || op.is::<AwaitControl>(ir) || op.is::<AwaitHandle>(ir) {
                let mut awaited = operands[0].downcast::<Future>()?.0.borrow_mut();
                if awaited.content.is_none() {
                    awaited.waiting.push(number);
                    machine.state::<Threads>().paused.insert(number, self);
                    return Ok(());
                }
            }
            self.run(op, operands, ir, machine)?;
            self.next = after;
        }
        self.end.fulfil(Datum::Token, machine)
    }

    /// Values pass through the machine's frame, where regions find them and its host sees them.
    fn run(&mut self, op: Op, operands: Vec<Datum>, ir: &Ir, machine: &mut Machine) -> Result<()> {
        let captures = op.captures(ir);
        captures.iter().try_for_each(|&value| machine.bind(value, self.value(value)?))?;
        for (&value, datum) in op.results(ir).iter().zip(machine.run_op(op, operands)?) {
            machine.bind(value, datum)?;
            self.values.insert(value, machine.value(value)?.clone());
        }
        captures.iter().chain(op.results(ir)).for_each(|&value| machine.forget(value));
        Ok(())
    }

    fn value(&self, value: Value) -> Result<Datum> {
        self.values.get(&value).cloned().or_unsupported("a value that is used before it is computed")
    }
}
