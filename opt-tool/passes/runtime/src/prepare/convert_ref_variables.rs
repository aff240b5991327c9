//! Turns reference variables into resource variables.
//!
//! `tf.VariableV2` becomes `tf.VarHandleOp`, `tf.Assign` a write, and `tf.Identity` a read; any other op without side
//! effects gets a read just before it. The ops of one name are converted all or none: a variable without a name, or
//! with any other user, is reported and stays.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::{tf, tf_type};

use crate::functions;
use crate::variables::shared_name;

pub static PASS: Pass = pass!("tfrt-convert-ref-variables", "Turn reference variables into resource variables", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let variables = functions::ops_in::<tf::VariableV2>(module, ir);
    let mut kept = Set::new();
    for &(_, variable) in &variables {
        let name = shared_name(variable, ir);
        let problem = match name {
            None => Some(variable.error(ir, "unable to convert reference variables with empty shared_names.")),
            Some(_) => unknown_user(variable, ir).map(|user| user.error(ir, "keeps a reference variable as it is")),
        };
        if let Some(problem) = problem {
            ir.report(problem);
            kept.insert(name);
        }
    }
    for (_, variable) in variables {
        if !kept.contains(&shared_name(variable, ir)) {
            convert(variable, ir);
        }
    }
    Ok(())
}

/// Whether the result of `user` is the variable again, when that is its operand number `index`.
fn hands_on(user: Op, index: usize, ir: &Ir) -> bool {
    index == 0 && (user.is::<tf::Assign>(ir) || user.is::<tf::Identity>(ir) && tf_type::is_ref(user.result_type(ir)))
}

/// The variable's result, and the results that hand it on, each after the one that it comes from.
fn aliases(variable: tf::VariableV2, ir: &Ir) -> Vec<Value> {
    let (mut all, mut next) = (vec![variable.result(ir)], 0);
    while let Some(&alias) = all.get(next) {
        let onward = alias.uses(ir).filter(|it| hands_on(it.user(ir), it.index(ir), ir));
        all.extend(onward.map(|it| it.user(ir).result(ir)));
        next += 1;
    }
    all
}

fn unknown_user(variable: tf::VariableV2, ir: &Ir) -> Option<Op> {
    let takes_value = |user: Op| {
        let keeps_reference = functions::is_call(user, ir) || user.result_types(ir).into_iter().any(tf_type::is_ref);
        tf::is_tf_op(user, ir) && user.is_effect_free(ir) && !user.has(ir, Flags::TERMINATOR) && !keeps_reference
    };
    let references = aliases(variable, ir).into_iter().filter(|alias| tf_type::is_ref(alias.ty(ir)));
    let mut users = references.flat_map(|alias| alias.users(ir));
    users.find(|&user| !user.is::<tf::Assign>(ir) && !user.is::<tf::Identity>(ir) && !takes_value(user))
}

fn convert(variable: tf::VariableV2, ir: &mut Ir) {
    let placed = tf::device_and_underscored_attrs;
    let held = Type::tensor_of(variable.result_type(ir).shape(), tf_type::drop_ref(variable.result_type(ir)).element());
    ir.cursor_before(variable);
    let handle = tf::VarHandleOp::new()
        .container(variable.container(ir))
        .shared_name(variable.shared_name(ir))
        .attrs(placed(*variable, ir))
        .result(Type::tensor(&[], tf_type::resource(&[held])))
        .value(ir);
    let aliases = aliases(variable, ir);
    for &alias in &aliases {
        let uses: Vec<(Op, usize)> = alias.uses(ir).map(|it| (it.user(ir), it.index(ir))).collect();
        for (user, index) in uses {
            ir.cursor_before(user);
            let read = tf::ReadVariableOp::new(handle)
                .given(user.attr(ir, tf::DEVICE), |new, device| new.annotate(tf::DEVICE, device));
            if user.is::<tf::Identity>(ir) && !hands_on(user, index, ir) {
                read.replace(user, ir);
            } else if !hands_on(user, index, ir) {
                let value = read.result(tf_type::drop_ref(alias.ty(ir))).value(ir);
                ir.set_operand(user, index, value);
            }
        }
    }
    // The writes come last, when the values that they write are no longer references.
    let producers: Vec<Op> = aliases.iter().filter_map(|alias| alias.defining_op(ir)).collect();
    for producer in producers.into_iter().rev() {
        if let Some(assign) = producer.cast::<tf::Assign>(ir) {
            ir.cursor_before(assign);
            tf::AssignVariableOp::new(handle, assign.value(ir)).attrs(placed(producer, ir)).insert(ir);
        }
        ir.erase(producer);
    }
}
