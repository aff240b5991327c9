//! Turns `tf.If`, `tf.Case`, `tf.While` and `tf.GeneratorDataset` into their region forms. Each region calls the
//! function that the op named.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use super::{GENERATOR_FUNCTIONS, call, other_form};

pub static PASS: Pass<Options> = pass!("tf-functional-control-flow-to-regions", "Give branches and loops regions", run);

options! {
    pub struct Options {
        /// Let a loop's condition yield its arguments
        allow_passthrough_args: bool,
    }
}

fn run(module: Module, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    for op in module.walk::<Op>(ir) {
        ir.cursor_before(op);
        let converted = if let Some(op) = op.cast(ir) {
            convert_if(op, ir)
        } else if let Some(op) = op.cast(ir) {
            convert_case(op, ir)
        } else if let Some(op) = op.cast(ir) {
            convert_while(op, ir, cx.allow_passthrough_args)
        } else if let Some(op) = op.cast(ir) {
            convert_generator(op, ir)
        } else {
            continue;
        };
        ensure!(op, ir, converted.is_some(), "failed to convert to region form");
    }
    Ok(())
}

/// `value` as a scalar bool. A conversion gets `attrs`.
fn as_condition(value: Value, attrs: &[NamedAttr], ir: &mut Ir) -> Value {
    if value.ty(ir) == Type::tensor(&[], Type::i1()) {
        return value;
    }
    tf::ToBool::build().operand(value).attrs(attrs).result(Type::tensor(&[], Type::i1())).value(ir)
}

/// A region of one block that yields what `build` makes of its arguments.
fn region(ir: &mut Ir, inputs: &[Type], build: impl FnOnce(&mut Ir, &[Value]) -> Vec<Value>) -> Region {
    let region = ir.new_region();
    let block = ir.add_block(region, inputs);
    let arguments = block.args(ir).to_vec();
    ir.at(Place::End(block), |ir| tf::Yield::build().operands(build(ir, &arguments)).insert(ir));
    region
}

/// A region that takes the arguments of `callee`.
fn forwarding_region(ir: &mut Ir, callee: Func) -> Region {
    region(ir, callee.function().inputs(ir), |ir, arguments| call(ir, callee, arguments))
}

fn branch_regions(op: Op, ir: &mut Ir, branches: &[Func]) -> Vec<Region> {
    let inputs = op.operands(ir)[1..].to_vec();
    branches.iter().map(|&branch| region(ir, &[], |ir, _| call(ir, branch, &inputs))).collect()
}

fn replace<V: OpKind>(old: Op, new: NewOp<V>, ir: &mut Ir) -> Rewrite {
    new.attrs(tf::device_and_underscored_attrs(old, ir)).replace(old, ir)
}

fn convert_if(op: tf::If, ir: &mut Ir) -> Rewrite {
    let regions = branch_regions(*op, ir, &[op.then_function(ir)?, op.else_function(ir)?]);
    let condition = as_condition(op.cond(ir), &tf::device_and_underscored_attrs(*op, ir), ir);
    let new = other_form::<tf::IfRegion>(*op, ir).operand(condition).regions(regions);
    replace(*op, new.attr("_then_func_name", op.then_branch(ir)).attr("_else_func_name", op.else_branch(ir)), ir)
}

fn convert_case(op: tf::Case, ir: &mut Ir) -> Rewrite {
    let regions = branch_regions(*op, ir, &op.branch_functions(ir)?);
    replace(*op, other_form::<tf::CaseRegion>(*op, ir).operand(op.branch_index(ir)).regions(regions), ir)
}

fn convert_while(op: tf::While, ir: &mut Ir, forwards: bool) -> Rewrite {
    let (cond, body) = (op.cond_function(ir)?, op.body_function(ir)?);
    let cond = region(ir, cond.function().inputs(ir), |ir, arguments| {
        let flags = call(ir, cond, arguments);
        let mut yielded: Vec<_> = flags.into_iter().map(|flag| as_condition(flag, &[], ir)).collect();
        yielded.extend(if forwards { arguments } else { &[] });
        yielded
    });
    let regions = [cond, forwarding_region(ir, body)];
    replace(*op, other_form::<tf::WhileRegion>(*op, ir).operands(op.operands(ir)).regions(regions), ir)
}

fn convert_generator(op: tf::GeneratorDataset, ir: &mut Ir) -> Rewrite {
    let functions: Option<Vec<_>> = GENERATOR_FUNCTIONS.iter().map(|name| tf::function_of(*op, ir, name)).collect();
    let regions: Vec<_> = functions?.into_iter().map(|function| forwarding_region(ir, function)).collect();
    let groups = [0, 1, 2].map(|group| op.operand_group(ir, group));
    replace(*op, other_form::<tf::GeneratorDatasetRegion>(*op, ir).operand_groups(&groups).regions(regions), ir)
}
