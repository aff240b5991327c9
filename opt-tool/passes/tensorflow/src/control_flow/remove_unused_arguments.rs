//! Removes, from each private function that is only called, the results that are just its arguments and then the
//! arguments that it does not use.

use relit_analysis::users_of_functions;
use relit_core_dialects::builtin::Module;
use relit_ir::interfaces::Call;
use relit_ir::symbols::Visibility;
use relit_rewrite::inlining::call_arguments;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::edit::{erase_operands, standing_for};

pub static PASS: Pass = pass!("tf-remove-unused-arguments", "Remove the unused arguments of private functions", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let mut users = users_of_functions(module, ir);
    // All is decided first, so that the outcome does not depend on the order of the functions.
    let mut plans = Vec::new();
    for function in module.walk::<Function>(ir) {
        let calls = users.remove(&function).unwrap_or_default();
        let is_plain_call = |call: &Op| {
            call.resolve_callee(ir) == Some(*function)
                && call_arguments(*call, ir).len() == function.inputs(ir).len()
                && call.results(ir).len() == function.outputs(ir).len()
        };
        if function.visibility(ir) == Visibility::Private
            && !function.is_declaration(ir)
            && calls.iter().all(is_plain_call)
        {
            plans.push((function, Plan::new(function, ir), calls));
        }
    }
    for (function, plan, calls) in plans {
        function.erase_results(ir, |index| plan.passed[index].is_some());
        function.erase_args(ir, |index| plan.unused[index]);
        calls.into_iter().for_each(|call| plan.update_call(call, ir));
    }
    Ok(())
}

struct Plan {
    /// For each result, the argument that it always is.
    passed: Vec<Option<usize>>,
    unused: Vec<bool>,
}

impl Plan {
    fn new(function: Function, ir: &Ir) -> Plan {
        let returns = function.returns(ir);
        let argument = |index| {
            let value = returns.first()?.operand(ir, index);
            let always = returns.iter().all(|op| op.operand(ir, index) == value);
            (always && value.argument_of(ir) == function.entry(ir)).then(|| value.index(ir))
        };
        let passed: Vec<_> = (0..function.outputs(ir).len()).map(argument).collect();
        // As in TensorFlow, each result accounts for one use, however many returns there are.
        let mut uses: Vec<usize> = function.args(ir).iter().map(|argument| argument.uses(ir).count()).collect();
        passed.iter().flatten().for_each(|&argument| uses[argument] -= 1);
        Plan { unused: uses.into_iter().map(|count| count == 0).collect(), passed }
    }

    fn update_call(&self, call: Op, ir: &mut Ir) {
        let first = call.interface::<Call>(ir).map_or(0, |parts| call.operand_range(ir, parts.arguments).start);
        ir.cursor_before(call);
        for (result, passed) in call.results(ir).to_vec().into_iter().zip(&self.passed) {
            if let Some(value) = passed.map(|index| call.operand(ir, first + index)) {
                let value = standing_for(result, value, ir);
                ir.replace_all_uses(result, value);
            }
        }
        ir.erase_results(call, |index| self.passed[index].is_some());
        erase_operands(call, ir, |index| index >= first && self.unused.get(index - first) == Some(&true));
    }
}
