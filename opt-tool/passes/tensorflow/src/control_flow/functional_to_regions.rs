//! Turns `tf.If`, `tf.Case`, `tf.While` and `tf.GeneratorDataset` into their region forms. Each region calls the
//! function that the op named.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, Heir};

use super::call;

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
    tf::ToBool::new(value).attrs(attrs).result(Type::tensor(&[], Type::i1())).value(ir)
}

/// A region of one block that yields what `build` makes of its arguments.
fn region(ir: &mut Ir, inputs: &[Type], build: impl FnOnce(&mut Ir, &[Value]) -> Vec<Value>) -> Region {
    let region = ir.new_region();
    let block = ir.add_block(region, inputs);
    let arguments = block.args(ir).to_vec();
    ir.at(Place::End(block), |ir| tf::Yield::new(build(ir, &arguments)).insert(ir));
    region
}

/// A region that takes the arguments of `callee`.
fn forwarding_region(ir: &mut Ir, callee: Func) -> Region {
    region(ir, callee.function().inputs(ir), |ir, arguments| call(ir, callee, arguments))
}

fn branch_regions(inputs: &[Value], branches: &[Func], ir: &mut Ir) -> Vec<Region> {
    branches.iter().map(|&branch| region(ir, &[], |ir, _| call(ir, branch, inputs))).collect()
}

fn replace(old: impl View, new: impl Build, ir: &mut Ir) -> Rewrite {
    new.inherit_with_defaults(old, ir).heir_of(old, ir).replace(old, ir)
}

fn convert_if(op: tf::If, ir: &mut Ir) -> Rewrite {
    let regions = branch_regions(&Vec::from(op.input(ir)), &[op.then_function(ir)?, op.else_function(ir)?], ir);
    let condition = as_condition(op.cond(ir), &tf::device_and_underscored_attrs(*op, ir), ir);
    let new = tf::IfRegion::new(condition).regions(regions);
    replace(op, new._then_func_name(op.then_branch(ir))._else_func_name(op.else_branch(ir)), ir)
}

fn convert_case(op: tf::Case, ir: &mut Ir) -> Rewrite {
    let regions = branch_regions(&Vec::from(op.input(ir)), &op.branch_functions(ir)?, ir);
    replace(op, tf::CaseRegion::new(op.branch_index(ir)).regions(regions), ir)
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
    replace(op, tf::WhileRegion::new(op.input(ir)).regions(regions), ir)
}

fn convert_generator(op: tf::GeneratorDataset, ir: &mut Ir) -> Rewrite {
    let function = |symbol| ir.resolve_symbol(*op, symbol)?.cast::<Func>(ir);
    let functions = [function(op.init_func(ir))?, function(op.next_func(ir))?, function(op.finalize_func(ir))?];
    let regions = functions.map(|function| forwarding_region(ir, function));
    let [init, next, finalize] = [0, 1, 2].map(|group| op.operand_group(ir, group));
    replace(op, tf::GeneratorDatasetRegion::new(init, next, finalize).regions(regions), ir)
}
