//! Turns each `tf.ReduceDataset` that is marked for XLA into a loop, which calls the reducer while an iterator has elements.

use relit_core_dialects::func::{Call, Func};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, Heir, ReduceDataset};
use relit_tensorflow_dialects::tf_type::{self, ShapeAttr};

use crate::control_flow::cast_all;

pub static PASS: Pass = pass!("tf-decompose-reduce-dataset", "Turn tf.ReduceDataset into a loop over an iterator", run);

const COMPILE_DEVICE: &str = "_xla_compile_device_type";
const LOWER_TO_SWITCHES: &str = "_lower_using_switch_merge";

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for op in function.walk::<ReduceDataset>(ir) {
        if op.has_attr(ir, COMPILE_DEVICE) {
            decompose(op, ir)?;
        }
    }
    Ok(())
}

fn scalar(element: Type) -> Type {
    Type::tensor(&[], element)
}

fn decompose(op: ReduceDataset, ir: &mut Ir) -> Verdict {
    let reducer = ir.resolve_symbol(*op, op.f(ir)).and_then(|it| it.cast::<Func>(ir));
    let reducer = reducer.ok_or_else(|| op.error(ir, "refers to an undefined function"))?;
    let operands = op.operands(ir)[1..].to_vec();
    let (state, captured) = operands.split_at(op.results(ir).len().min(operands.len()));
    // The reducer takes the state, then an element, then what it captures.
    let inputs = reducer.function().inputs(ir);
    let element = inputs.get(state.len()..inputs.len().saturating_sub(captured.len())).unwrap_or_default();
    let fits = [op.results(ir).len(), reducer.function().outputs(ir).len()] == [state.len(); 2];
    ensure!(op, ir, fits && !element.is_empty(), "needs a function from the state and an element to the next state");
    let shapes = Attr::array(element.iter().map(|ty| ShapeAttr::new(ty.shape())));
    let types = Attr::array(element.iter().map(|ty| ty.element()));

    ir.cursor_before(op);
    let iterator = tf::AnonymousIteratorV3::new().output_shapes(shapes).output_types(types);
    let iterator = iterator.result(scalar(tf_type::resource(&[]))).value(ir);
    tf::MakeIterator::new(op.input_dataset(ir), iterator).insert(ir);
    let goes_on = tf::constant(ir, Dense::from_i64s(scalar(Type::i1()), [1]));
    let carried = [&[goes_on], state, captured].concat();
    let carried_types = ir.types_of(&carried);
    let the_loop = tf::WhileRegion::new(&carried).is_stateless(false).parallel_iterations(10);
    let the_loop = the_loop.annotate(LOWER_TO_SWITCHES, true).results(&carried_types).insert(ir);
    let test = ir.add_block(the_loop.cond(ir), &carried_types);
    ir.at(Place::End(test), |ir| tf::Yield::new([test.arg(ir, 0)]).insert(ir));

    let body = ir.add_block(the_loop.body(ir), &carried_types);
    let args = body.args(ir).to_vec();
    let (state, captured) = args[1..].split_at(state.len());
    ir.set_cursor(Place::End(body));
    let next = tf::IteratorGetNextAsOptional::new(iterator).output_shapes(shapes).output_types(types);
    let next = next.result(scalar(tf_type::variant(&[]))).value(ir);
    let has_next = tf::OptionalHasValue::new(next).result(scalar(Type::i1())).value(ir);
    let step = tf::IfRegion::new(has_next).is_stateless(false).annotate(LOWER_TO_SWITCHES, true);
    let step = step.results(ir.types_of(state)).insert(ir);
    tf::Yield::new([&[has_next], step.results(ir), captured].concat()).insert(ir);

    let (reduces, skips) = (ir.add_block(step.then_branch(ir), &[]), ir.add_block(step.else_branch(ir), &[]));
    ir.at(Place::End(skips), |ir| tf::Yield::new(state).insert(ir));
    ir.set_cursor(Place::End(reduces));
    let element = tf::OptionalGetValue::new(next).results(element).insert(ir);
    let arguments = [state, element.results(ir), captured].concat();
    let arguments = cast_all(ir, &arguments, inputs);
    let call = Call::to(reducer, ir, &arguments).heir_of(op, ir).insert(ir);
    tf::Yield::new(call.results(ir)).insert(ir);

    ir.cursor_before(op);
    let pairs = op.results(ir).to_vec().into_iter().zip(the_loop.results(ir)[1..].to_vec());
    let results: Vec<Value> = pairs.map(|(old, new)| tf::edit::standing_for(old, new, ir)).collect();
    ir.replace(op, results);
    Ok(())
}
