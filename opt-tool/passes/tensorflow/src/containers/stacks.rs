//! A stack becomes two local variables: its buffer and its size.

use super::buffer::{self, load, store};
use super::*;

pub static PASS: Pass = pass!("tf-stack-ops-decomposition", "Replace stacks with variables of a fixed size", run);

static STACKS: Kind = Kind {
    noun: "stack",
    suffix: "stack_decomposed",
    is_value: false,
    hides_callees: false,
    rewrite,
    passed: Decomposer::passed_whole,
};

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    decompose(&STACKS, module, ir)
}

fn rewrite(stacks: &mut Decomposer, op: Op, ir: &mut Ir) -> Result<bool, Diagnostic> {
    let size_of = |stack: Value, ir: &Ir| Ok::<_, Diagnostic>(stacks.container(stack, op, ir)?.size());
    let results = if let Some(op) = op.cast::<tf::StackV2>(ir) {
        vec![create(stacks, op, ir)?]
    } else if let Some(push) = op.cast::<tf::StackPushV2>(ir) {
        let (stack, element) = (push.handle(ir), push.elem(ir));
        let counter = size_of(stack, ir)?;
        let (rows, size) = (load(ir, stack), load(ir, counter));
        let rows = buffer::set(ir, rows, size, element);
        store(ir, stack, rows);
        let size = buffer::increment(ir, size);
        store(ir, counter, size);
        vec![element]
    } else if let Some(stack) = op.cast::<tf::StackPopV2>(ir).map(|pop| pop.handle(ir)) {
        let counter = size_of(stack, ir)?;
        let (rows, size) = (load(ir, stack), load(ir, counter));
        let size = buffer::decrement(ir, size);
        let element = buffer::get(ir, rows, size);
        store(ir, counter, size);
        vec![element]
    } else if op.is::<tf::StackCloseV2>(ir) {
        Vec::new()
    } else {
        return Ok(false);
    };
    stacks.replace(op, &results, ir);
    Ok(true)
}

fn create(stacks: &mut Decomposer, op: tf::StackV2, ir: &mut Ir) -> Result<Value, Diagnostic> {
    let pushes = users_of_handles([op.result(ir)], ir).into_iter().filter_map(|it| it.cast::<tf::StackPushV2>(ir));
    let element = common_shape(pushes.map(|push| push.elem(ir).ty(ir)));
    let element = element.ok_or_else(|| op.error(ir, "cannot infer element shape of stack"))?;
    let rows = buffer::zeros(*op, capacity(op.max_size(ir), *op, ir)?, element, ir)?;
    let stack = buffer::local_variable(ir, rows.ty(ir));
    let counter = buffer::local_variable(ir, Type::tensor(&[1], Type::i32()));
    let zero = tf::Const::indices(ir, &[0]);
    store(ir, counter, zero);
    store(ir, stack, rows);
    stacks.containers.insert(stack, Container::of_size(counter, false));
    Ok(stack)
}
