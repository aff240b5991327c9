//! The pipelined loop. In round `i` it runs the backward stage of step `i - 2`, the core stage of step `i - 1`, and the
//! host and forward stages of step `i`. Two calls before it fill the pipeline, and two after it drain it.

use relit_analysis::outline;
use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::{Func, Return};
use relit_ir::symbols::{SymbolInserter, Visibility};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, TPUReplicatedInput, TPUReplicatedOutput, While};
use relit_tensorflow_dialects::tf_type;

use crate::embedding::stages::{Part, Step};

/// What each value of the original body is in one step.
type Values = Mapping;

struct Schedule<'a> {
    step: &'a Step,
    host: &'a Part,
    forward: &'a Part,
    core: &'a Part,
    backward: &'a Part,
    host_function: Name,
    condition: Func,
    /// The body's arguments, those of them that are no variables, and what the body returns for each argument.
    args: Vec<Value>,
    tensors: Vec<Value>,
    returned: Vec<Value>,
    /// What the host and forward stages of a step leave for its later stages.
    early: Vec<Value>,
}

pub fn replace(repeat: While, step: &Step, parts: &[Part; 4], module: Module, ir: &mut Ir) -> Verdict {
    let [host, forward, core, backward] = parts;
    let condition = repeat.cond_function(ir).ok_or_else(|| repeat.error(ir, "has no condition"))?;
    let args = step.function.args(ir).to_vec();
    let is_variable = |arg: &Value| tf_type::is_resource(arg.ty(ir));
    let returned: Vec<Value> =
        args.iter().zip(step.returned(ir)).map(|(arg, it)| *if is_variable(arg) { arg } else { it }).collect();
    let tensors = args.iter().copied().filter(|arg| !is_variable(arg)).collect();
    let late_inputs: Set<Value> = core.inputs.iter().chain(&backward.inputs).copied().collect();
    let early = host.outputs.iter().filter(|it| late_inputs.contains(*it)).chain(&forward.outputs).copied().collect();
    let (from_core, from_backward) =
        (Set::<&Value>::from_iter(&core.outputs), Set::<&Value>::from_iter(&backward.outputs));
    for (index, value) in returned.iter().enumerate() {
        let decides = condition.function().args(ir).get(index).is_none_or(|arg| !arg.is_unused(ir));
        let is_in_time = !(from_backward.contains(value) || from_core.contains(value) && decides);
        ensure!(
            repeat,
            ir,
            is_in_time,
            "cannot be pipelined, as the next step needs loop value {index} before it is computed"
        );
    }

    let mut symbols = SymbolInserter::new(module);
    ir.cursor_before(repeat);
    let host_function = outline::outline_copies(ir, &host.ops, "non_tpu", &host.inputs, &host.outputs);
    let host_function = symbols.insert(ir, host_function, None);
    let schedule =
        Schedule { step, host, forward, core, backward, host_function, condition, args, tensors, returned, early };
    let state = schedule.fill(repeat.input(ir).to_vec(), &mut symbols, ir);
    let state = schedule.repeat(state, repeat, &mut symbols, ir);
    let results = schedule.drain(state, &mut symbols, ir);
    ir.replace(repeat, results);
    Ok(())
}

/// Three steps in flight, oldest first, and whether the loop's condition held for each.
struct State {
    steps: [Values; 3],
    conditions: [Value; 3],
}

fn bound(names: &[Value], values: &[Value]) -> Values {
    let mut step = Values::new();
    step.insert_all(names, values);
    step
}

impl Schedule<'_> {
    fn call(&self, callee: Name, inputs: &[Value], outputs: &[Value], step: &mut Values, ir: &mut Ir) {
        let call = tf::edit::stateful_call(callee, &step.values(inputs)).results(ir.types_of(outputs)).insert(ir);
        step.insert_all(outputs, call.output(ir));
    }

    fn holds(&self, step: &Values, ir: &mut Ir) -> Value {
        let (name, outputs) = (self.condition.sym_name(ir), self.condition.function().outputs(ir));
        tf::edit::stateful_call(name, &step.values(&self.args)).results(outputs).value(ir)
    }

    fn assert(condition: Value, place: &str, ir: &mut Ir) {
        let text = format!("{place}Auto-pipelining requires at least two steps.");
        let ty = Type::tensor(&[1], relit_tensorflow_dialects::tf_type::string());
        let message = tf::constant(ir, Attr::dense_strings(ty, vec![text.into()]));
        tf::Assert::new(condition, [message]).summarize(3).insert(ir);
    }

    /// The step after `step`. A loop value that its core stage has yet to give stays as it was.
    fn next(&self, step: &Values) -> Values {
        let value = |(&arg, &returned): (&Value, &Value)| step.get(returned).unwrap_or(step.value(arg));
        bound(&self.args, &self.args.iter().zip(&self.returned).map(value).collect::<Vec<_>>())
    }

    /// Copies a stage to the cursor. A value that both leaves and enters the cluster here stays in it.
    fn run(part: &Part, step: &mut Values, ir: &mut Ir) {
        for &op in &part.ops {
            let inputs = step.values(op.operands(ir));
            let output = inputs.first().and_then(|&first| ir.producer::<TPUReplicatedOutput>(first));
            match output.filter(|output| op.is::<TPUReplicatedInput>(ir) && output.outputs(ir) == inputs) {
                Some(output) => step.insert(op.result(ir), output.input(ir)),
                None => _ = ir.clone_op(op, step),
            }
        }
    }

    /// A new function with these types of arguments, which returns what `fill` makes of them.
    fn function(
        &self,
        name: &str,
        inputs: &[Type],
        symbols: &mut SymbolInserter,
        ir: &mut Ir,
        fill: &dyn Fn(&[Value], &mut Ir) -> Vec<Value>,
    ) -> Name {
        let function = Func::declare(name, Type::function([], [])).detached(ir);
        ir.set_visibility(function, Visibility::Private);
        let block = ir.add_block(function.body(ir), inputs);
        ir.at(Place::End(block), |ir| Return::new(fill(&Vec::from(block.args(ir)), ir)).insert(ir));
        function.function().update_signature(ir);
        let name = symbols.insert(ir, function, None);
        self.step.give_own_cluster(function.function(), &format!("{name}_{}", self.step.cluster), ir);
        name
    }

    /// Calls a new function that runs some stages of `step` on the loop's values and `more`.
    fn call_stages(
        &self,
        name: &str,
        (more, parts, outputs): (&[Value], &[&Part], &[Value]),
        step: &mut Values,
        symbols: &mut SymbolInserter,
        ir: &mut Ir,
    ) {
        let inputs = [&self.args, more].concat();
        let fill = |args: &[Value], ir: &mut Ir| {
            let mut inner = bound(&inputs, args);
            parts.iter().for_each(|part| Self::run(part, &mut inner, ir));
            inner.values(outputs)
        };
        let callee = self.function(name, &ir.types_of(&inputs), symbols, ir, &fill);
        self.call(callee, &inputs, outputs, step, ir);
    }

    /// The values that the host stage hands to the others.
    fn host_values(&self) -> &[Value] {
        &self.early[..self.early.len() - self.forward.outputs.len()]
    }

    fn fill(&self, inputs: Vec<Value>, symbols: &mut SymbolInserter, ir: &mut Ir) -> State {
        let mut start = |number: usize, step: &mut Values, parts: &[&Part]| {
            let holds = self.holds(step, ir);
            self.call(self.host_function, &self.host.inputs, &self.host.outputs, step, ir);
            Self::assert(holds, &format!("[StartStep{number}] "), ir);
            let outputs: Vec<Value> = parts.iter().flat_map(|part| &part.outputs).copied().collect();
            self.call_stages(&format!("start_step_{number}"), (self.host_values(), parts, &outputs), step, symbols, ir);
            holds
        };
        let mut first = bound(&self.args, &inputs);
        let first_holds = start(0, &mut first, &[self.forward, self.core]);
        let mut second = self.next(&first);
        let second_holds = start(1, &mut second, &[self.forward]);
        let third = self.next(&second);
        let conditions = [first_holds, second_holds, self.holds(&third, ir)];
        State { steps: [first, second, third], conditions }
    }

    /// What the loop carries of each step, in order. The oldest step has the variables for all.
    fn carried(&self) -> [(usize, &[Value]); 6] {
        [
            (0, &self.args),
            (1, &self.tensors),
            (2, &self.tensors),
            (0, &self.early),
            (1, &self.early),
            (0, &self.core.outputs),
        ]
    }

    fn flatten(&self, state: &State) -> Vec<Value> {
        let values = self.carried().into_iter().flat_map(|(step, names)| state.steps[step].values(names));
        values.chain(state.conditions).collect()
    }

    fn unflatten(&self, mut values: &[Value]) -> State {
        let mut steps = [(); 3].map(|()| bound(&self.args, &values[..self.args.len()]));
        for (step, names) in self.carried() {
            steps[step].insert_all(names, values.split_off(..names.len()).expect("the loop carries them"));
        }
        State { steps, conditions: values.try_into().expect("the conditions come last") }
    }

    /// Gives `later` the loop values that the core stage of the step before it has now computed.
    fn catch_up(&self, earlier: &Values, later: &mut Values) {
        let from_core = Set::<&Value>::from_iter(&self.core.outputs);
        let late = self.args.iter().zip(&self.returned).filter(|(_, returned)| from_core.contains(returned));
        late.for_each(|(&arg, &returned)| later.insert(arg, earlier.value(returned)));
    }

    fn repeat(&self, state: State, old: While, symbols: &mut SymbolInserter, ir: &mut Ir) -> State {
        let round = |args: &[Value], ir: &mut Ir| {
            let State { steps: [mut oldest, mut middle, mut newest], conditions } = self.unflatten(args);
            Self::run(self.backward, &mut oldest, ir);
            Self::run(self.core, &mut middle, ir);
            self.catch_up(&middle, &mut newest);
            self.call(self.host_function, &self.host.inputs, &self.host.outputs, &mut newest, ir);
            Self::run(self.forward, &mut newest, ir);
            let next = self.next(&newest);
            let conditions = [conditions[1], conditions[2], self.holds(&next, ir)];
            self.flatten(&State { steps: [middle, newest, next], conditions })
        };
        let inputs = self.flatten(&state);
        let types = ir.types_of(&inputs);
        let condition = self.function("new_while_cond", &types, symbols, ir, &|args, _| vec![args[args.len() - 1]]);
        let body = self.function("new_while_body", &types, symbols, ir, &round);
        let new = While::new(inputs)
            .cond(condition)
            .body(body)
            .is_stateless(false)
            .parallel_iterations(old.parallel_iterations(ir));
        let new = new.annotate("_lower_using_switch_merge", true).annotate(tf::DEVICE, "").results(types).insert(ir);
        self.unflatten(new.output(ir))
    }

    fn drain(&self, state: State, symbols: &mut SymbolInserter, ir: &mut Ir) -> Vec<Value> {
        let State { steps: [mut oldest, mut last, mut after], conditions } = state;
        Self::assert(conditions[0], "[FinishStepNm2] ", ir);
        let known = [&self.early[..], &self.core.outputs].concat();
        self.call_stages("finish_step_nm2", (&known, &[self.backward], &[]), &mut oldest, symbols, ir);
        Self::assert(conditions[1], "", ir);
        self.call_stages(
            "finish_step_nm1",
            (&self.early, &[self.core, self.backward], &self.core.outputs),
            &mut last,
            symbols,
            ir,
        );
        self.catch_up(&last, &mut after);
        after.values(&self.args)
    }
}
