//! The interpreter.

use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::rc::Rc;

use relit_ir::tensor::MAX_ELEMENTS;
use relit_ir::{Attr, Block, Flags, Function, Ir, Map, Name, Op, Region, Type, Value};

use crate::heap::Heap;
use crate::operands::Prepared;
use crate::plan::{Step, plan};
use crate::{
    Buffer, ChoosesSuccessor, Datum, Fault, FaultKind, JoinsLanes, Kernel, Lanes, Operands, OrFault, Result, Results,
    Variable, datum_of, kernel, types,
};

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Each op that runs is a step, and so is every [`Limits::BYTES_PER_STEP`] that it computes.
    pub steps: u64,
    /// The bytes of all live values, constants aside.
    pub memory: usize,
}

impl Limits {
    pub const BYTES_PER_STEP: usize = 4096;
    /// How deep calls and regions may nest.
    pub const DEPTH: usize = 10_000;
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { steps: 100_000_000, memory: 8 << 30 }
    }
}

/// Whoever runs the machine: it can watch the run, and stand in for the world outside the module.
pub trait Host {
    /// Sees each datum that a value gets, constants and arguments too.
    fn observe(&mut self, _value: Value, _datum: &Datum) {}

    /// May give a value another datum, before it is observed.
    fn adjust(&mut self, _value: Value, datum: Datum) -> Datum {
        datum
    }

    /// What a named variable of this type holds before anything assigns it.
    fn initial_value(&mut self, _name: &str, _ty: Type) -> Option<Datum> {
        None
    }

    /// Results for something whose meaning the module does not give. If the host has them, the machine records the
    /// call as an [`Effect`].
    fn external_results(&mut self, _external: External) -> Option<Vec<Datum>> {
        None
    }
}

/// A call of a function without a body, or an op without a kernel.
pub struct External<'a> {
    /// The same for two that do the same.
    pub name: &'a str,
    /// `None` for a function.
    pub op: Option<Op>,
    pub results: &'a [Type],
}

/// Something that a run did for the outside to see, such as printing.
pub struct Effect {
    pub name: String,
    pub data: Vec<(Type, Datum)>,
}

/// Runs the functions of one module. Variables, and what kernels have prepared, last from one call to the next.
pub struct Machine<'a> {
    pub(crate) ir: &'a Ir,
    limits: Limits,
    host: Option<&'a mut dyn Host>,
    /// The live values of the running function, each with the bytes that it counts for.
    frame: Map<Value, (Datum, usize)>,
    steps: u64,
    memory: usize,
    depth: usize,
    plans: Map<Block, Rc<[Step]>>,
    constants: Map<Op, Datum>,
    prepared: Rc<Prepared>,
    variables: BTreeMap<String, Variable>,
    pub(crate) heap: Heap,
    effects: Vec<Effect>,
    states: Map<TypeId, Box<dyn Any>>,
    pub(crate) unspecified: Option<Op>,
    follows_runtime: bool,
    /// Whether any [`Lanes`] have been made, and the one that the running op works on.
    has_lanes: bool,
    lane: Option<usize>,
}

enum Exit {
    Jump(Block, Vec<Datum>),
    Leave(Vec<Datum>),
}

impl<'a> Machine<'a> {
    pub fn new(ir: &'a Ir, limits: Limits) -> Machine<'a> {
        Machine {
            ir,
            limits,
            host: None,
            frame: Map::new(),
            steps: 0,
            memory: 0,
            depth: 0,
            plans: Map::new(),
            constants: Map::new(),
            prepared: Rc::default(),
            variables: BTreeMap::new(),
            heap: Heap::default(),
            effects: Vec::new(),
            states: Map::new(),
            unspecified: None,
            follows_runtime: false,
            has_lanes: false,
            lane: None,
        }
    }

    /// Lets kernels also round where a runtime does although no type says so, as it does for a float input beside
    /// quantized weights.
    pub fn following_runtime(self) -> Machine<'a> {
        Machine { follows_runtime: true, ..self }
    }

    pub fn with_host(self, host: &'a mut dyn Host) -> Machine<'a> {
        Machine { host: Some(host), ..self }
    }

    /// A call from outside any function starts the count of steps anew.
    pub fn call(&mut self, function: Function, args: Vec<Datum>) -> Result<Vec<Datum>> {
        let ir = self.ir;
        if function.is_declaration(ir) {
            self.spend(1)?;
            let args = args.into_iter().zip(function.inputs(ir)).map(|(arg, &ty)| types::conform(arg, ty));
            let args = args.collect::<Result<_>>()?;
            let name = format!("@{}", function.sym_name(ir));
            let results = self.call_external(
                External { name: &name, op: None, results: function.outputs(ir) },
                function.inputs(ir),
                args,
            );
            return results.or_unsupported(format_args!("{name}, which has no body"));
        }
        if self.depth == 0 {
            self.steps = 0;
        }
        let (caller, memory) = (std::mem::take(&mut self.frame), self.memory);
        let height = self.heap.stack_height();
        let results = self.run_region(function.body(ir), args);
        self.heap.unwind(height);
        (self.frame, self.memory) = (caller, memory);
        results
    }

    /// Calls a function of another module, within what is left of this run's limits. It shares no variables.
    pub fn call_in(&mut self, ir: &Ir, function: Function, args: Vec<Datum>) -> Result<Vec<Datum>> {
        let mut other =
            Machine { steps: self.steps, memory: self.memory, depth: self.depth, ..Machine::new(ir, self.limits) };
        let results = other.call(function, args);
        self.steps = other.steps;
        self.effects.append(&mut other.effects);
        // The op of a fault would mean nothing in this module.
        results.map_err(|fault| Fault { op: None, ..fault })
    }

    /// Calls the function that a symbol reference of `user` names.
    pub fn call_symbol(&mut self, user: Op, symbol: Attr, args: Vec<Datum>) -> Result<Vec<Datum>> {
        let function = self.ir.resolve_symbol(user, symbol).and_then(|callee| callee.cast(self.ir));
        self.call(function.or_unsupported(format_args!("{symbol}, which is no function of the module"))?, args)
    }

    pub fn call_named(&mut self, user: Op, name: Name, args: Vec<Datum>) -> Result<Vec<Datum>> {
        self.call_symbol(user, Attr::symbol(name), args)
    }

    /// Runs for `user` a function of another module, which has no variables or host, within this run's limits.
    pub fn call_apart(&mut self, user: Op, ir: &Ir, function: Function, args: Vec<Datum>) -> Result<Vec<Datum>> {
        let mut apart = Machine { steps: self.steps, depth: self.depth, ..Machine::new(ir, self.limits) };
        let results = apart.call(function, args);
        self.steps = apart.steps;
        self.unspecified = self.unspecified.or(apart.unspecified.map(|_| user));
        results.map_err(|fault| Fault::new(fault.kind, &fault.message))
    }

    /// Runs a region of the running op, and returns all operands of the terminator that leaves it.
    pub fn run_region(&mut self, region: Region, mut args: Vec<Datum>) -> Result<Vec<Datum>> {
        let Some(mut block) = region.entry(self.ir) else { return self.spend(1).map(|()| Vec::new()) };
        if self.depth == Limits::DEPTH {
            return Err(passed_limit(format_args!("{} nested calls and regions", Limits::DEPTH)));
        }
        self.depth += 1;
        let results = stacker::maybe_grow(1 << 20, 16 << 20, || {
            loop {
                match self.run_block(block, args)? {
                    Exit::Jump(successor, passed) => (block, args) = (successor, passed),
                    Exit::Leave(results) => return Ok(results),
                }
            }
        });
        self.depth -= 1;
        results
    }

    fn run_block(&mut self, block: Block, args: Vec<Datum>) -> Result<Exit> {
        let ir = self.ir;
        self.spend(1)?;
        (args.len() == block.args(ir).len()).or_undefined("a block gets the wrong number of arguments")?;
        for (&value, datum) in block.args(ir).iter().zip(args) {
            self.bind(value, types::conform(datum, value.ty(ir))?)?;
        }
        let steps = self.plans.entry(block).or_insert_with(|| plan(block, ir).into()).clone();
        for step in steps.iter() {
            if let Some(exit) = self.run_step(step).map_err(|fault| fault.at(step.op))? {
                return Ok(exit);
            }
        }
        Ok(Exit::Leave(Vec::new()))
    }

    fn run_step(&mut self, Step { op, consumed, dropped }: &Step) -> Result<Option<Exit>> {
        let (op, ir) = (*op, self.ir);
        let data = op.operands(ir).iter().map(|&value| self.value(value).cloned());
        let args = Operands::new(op, ir, data.collect::<Result<smallvec::SmallVec<[Datum; 4]>>>()?);
        consumed.iter().for_each(|&value| self.forget(value));
        let exit = if op.has(ir, Flags::TERMINATOR) && op.interface::<Kernel>(ir).is_none() {
            Some(terminate(op, ir, args)?)
        } else {
            let results = self.compute(op, args)?;
            op.results(ir).iter().zip(results).try_for_each(|(&value, datum)| self.bind(value, datum))?;
            None
        };
        dropped.iter().for_each(|&value| self.forget(value));
        Ok(exit)
    }

    /// Runs one op on these operands, for a kernel that schedules the ops of its region itself. That kernel also
    /// has to [`bind`](Machine::bind) the results.
    pub fn run_op(&mut self, op: Op, operands: Vec<Datum>) -> Result<Results> {
        self.compute(op, Operands::new(op, self.ir, operands)).map_err(|fault| fault.at(op))
    }

    fn compute(&mut self, op: Op, args: Operands) -> Result<Results> {
        let count = |datum| Lanes::of(datum).map(<[Datum]>::len);
        let count = self.has_lanes.then(|| args.all().iter().find_map(count)).flatten();
        let Some(count) = count.filter(|_| op.interface::<JoinsLanes>(self.ir).is_none()) else {
            return self.compute_once(op, args);
        };
        let (outer, mut all) = (self.lane, Vec::new());
        for lane in outer.map_or(0..count, |lane| lane..lane + 1) {
            self.lane = Some(lane);
            let results =
                self.compute_once(op, Operands::new(op, self.ir, args.all().iter().map(|it| Lanes::pick(it, lane))));
            self.lane = outer;
            all.push(results?.iter().map(|result| Lanes::pick(result, lane)).collect::<Vec<_>>());
        }
        (0..all[0].len()).map(|index| self.lanes(all.iter().map(|results| results[index].clone()).collect())).collect()
    }

    /// A datum that is one of these in each replica.
    pub fn lanes(&mut self, mut data: Vec<Datum>) -> Result<Datum> {
        self.has_lanes |= data.len() > 1;
        if data.len() > 1 { Ok(Datum::custom(Lanes(data))) } else { data.pop().or_undefined("it has no replicas") }
    }

    fn compute_once(&mut self, op: Op, args: Operands) -> Result<Results> {
        let (ir, mut args) = (self.ir, args.keeping(&self.prepared));
        args.follows_runtime = self.follows_runtime;
        self.spend(1)?;
        if let Some(constant) = self.constant(op)? {
            return Ok(smallvec::smallvec![constant]);
        }
        let kernel = Kernel::of(op.def(ir));
        let results = kernel::apply(
            op,
            ir,
            &mut args,
            |ty| ty,
            |args| match kernel {
                Some(Kernel::Plain(compute)) => compute(op, ir, args),
                Some(Kernel::Control(compute)) => compute(op, ir, args, self),
                None => self.run_unknown(op, args),
            },
        );
        self.unspecified = self.unspecified.or(args.is_unspecified.get().then_some(op));
        let results = match results {
            Err(fault) if fault.kind == FaultKind::Poison => {
                (op.has(ir, Flags::NO_MEMORY_EFFECT) && op.regions(ir).is_empty()).or_undefined(fault.message)?;
                smallvec::smallvec![Datum::Poison; op.results(ir).len()]
            }
            Err(fault) if fault.is_of_program() && op.results(ir).iter().any(|result| is_oversized(result.ty(ir))) => {
                return Err(passed_limit(format_args!("{MAX_ELEMENTS} elements in a tensor")));
            }
            results => results?,
        };
        let is_computed = |datum: &&Datum| matches!(datum, Datum::Tensor(_)) || datum.downcast::<Buffer>().is_ok();
        let computed: usize = results.iter().filter(is_computed).map(Datum::size).sum();
        self.spend((computed / Limits::BYTES_PER_STEP) as u64)?;
        Ok(results)
    }

    pub(crate) fn constant(&mut self, op: Op) -> Result<Option<Datum>> {
        if !op.has(self.ir, Flags::CONSTANT_LIKE) || op.interface::<Kernel>(self.ir).is_some() {
            return Ok(None);
        }
        if !self.constants.contains_key(&op) {
            let Some(datum) = op.constant(self.ir).and_then(datum_of) else { return Ok(None) };
            self.constants.insert(op, types::conform(datum, op.result_type(self.ir))?);
        }
        Ok(self.constants.get(&op).cloned())
    }

    /// Treats the op as one without a kernel.
    pub fn run_unknown(&mut self, op: Op, args: &mut Operands) -> Result<Results> {
        let ir = self.ir;
        let is_opaque = op.regions(ir).is_empty() && op.successors(ir).is_empty() && !op.has(ir, Flags::CONSTANT_LIKE);
        let name = || {
            let inherent = op.attrs(ir).iter().copied().filter(|attr| op.def(ir).attr(&attr.name).is_some());
            let attrs = Attr::dictionary(inherent).to_string();
            if attrs == "{}" { op.name(ir).to_owned() } else { format!("{} {attrs}", op.name(ir)) }
        };
        let results = (is_opaque && self.host.is_some()).then(|| self.stand_in(op, &name(), args.take_all()));
        results.flatten().map(Results::from).or_fault(|| Fault::new(FaultKind::Unsupported, "has no kernel"))
    }

    /// Asks the host for the results of an op that reaches outside the module.
    pub fn stand_in(&mut self, op: Op, name: &str, args: Vec<Datum>) -> Option<Vec<Datum>> {
        let external = External { name, op: Some(op), results: &op.result_types(self.ir) };
        self.call_external(external, &op.operand_types(self.ir), args)
    }

    fn call_external(&mut self, external: External, inputs: &[Type], args: Vec<Datum>) -> Option<Vec<Datum>> {
        let name = external.name.to_owned();
        let results = self.host.as_mut()?.external_results(external)?;
        self.record(Effect { name, data: inputs.iter().copied().zip(args).collect() });
        Some(results)
    }

    /// The steps of the latest call from outside.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The functions that have run, in no order.
    pub fn functions_run(&self) -> impl Iterator<Item = Function> {
        self.plans.keys().filter_map(|block| block.parent(self.ir)?.cast(self.ir))
    }

    /// Counts steps, as a kernel must in a loop that may run no op.
    pub fn spend(&mut self, steps: u64) -> Result<()> {
        self.steps += steps;
        (self.steps <= self.limits.steps).or_fault(|| {
            Fault::new(FaultKind::OutOfSteps, format_args!("passed the limit of {} steps", self.limits.steps))
        })
    }

    /// What a live value of the running function holds.
    pub fn value(&self, value: Value) -> Result<&Datum> {
        self.frame.get(&value).map(|(datum, _)| datum).or_unsupported("a value that is used before it is computed")
    }

    pub fn bind(&mut self, value: Value, mut datum: Datum) -> Result<()> {
        if let Some(host) = &mut self.host {
            datum = host.adjust(value, datum);
            host.observe(value, &datum);
        }
        let is_constant = value.defining_op(self.ir).is_some_and(|op| op.has(self.ir, Flags::CONSTANT_LIKE));
        let size = if is_constant { 0 } else { datum.size() };
        self.memory += size;
        self.memory -= self.frame.insert(value, (datum, size)).map_or(0, |(_, size)| size);
        (self.memory <= self.limits.memory).or_fault(|| passed_limit(format_args!("{} bytes", self.limits.memory)))
    }

    pub fn forget(&mut self, value: Value) {
        self.memory -= self.frame.remove(&value).map_or(0, |(_, size)| size);
    }

    /// The variable of this name. If it is new and its type is known, the host may give it a value.
    pub fn variable(&mut self, name: &str, content: Option<Type>) -> Variable {
        let make = || Variable::holding(content.and_then(|ty| self.host.as_mut()?.initial_value(name, ty)));
        self.variables.entry(name.to_owned()).or_insert_with(make).clone()
    }

    /// The named variables that have been reached, by name.
    pub fn variables(&self) -> &BTreeMap<String, Variable> {
        &self.variables
    }

    /// Like [`Operands::note_unspecified`], for a kernel that has the machine.
    pub fn note_unspecified(&mut self, op: Op) {
        self.unspecified.get_or_insert(op);
    }

    /// The first op whose kernel [noted](Operands::note_unspecified) that its result is only one of many.
    pub fn first_unspecified(&self) -> Option<Op> {
        self.unspecified
    }

    pub fn record(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    /// The effects so far, in order.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    /// A dialect's own state, such as that of its random numbers.
    pub fn state<T: Any + Default>(&mut self) -> &mut T {
        let state = self.states.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(T::default()));
        state.downcast_mut().expect("states are kept by their type")
    }
}

fn is_oversized(ty: Type) -> bool {
    ty.has_static_shape() && ty.element_count().is_none_or(|count| count as usize > MAX_ELEMENTS)
}

fn passed_limit(limit: std::fmt::Arguments) -> Fault {
    Fault::new(FaultKind::Limit, format_args!("passed the limit of {limit}"))
}

fn terminate(op: Op, ir: &Ir, mut args: Operands) -> Result<Exit> {
    let taken = match (op.successors(ir), op.interface::<ChoosesSuccessor>(ir)) {
        ([], _) => return Ok(Exit::Leave(args.take_all())),
        (_, Some(choose)) => choose.0(op, ir, &args)?,
        ([_], None) => 0,
        (_, None) => return Err(Fault::unsupported("its choice of a successor")),
    };
    let passed = op.forwarded_operands(ir, taken).or_unsupported("passing operands to a successor")?;
    Ok(Exit::Jump(op.successors(ir)[taken], args.data(passed)))
}
