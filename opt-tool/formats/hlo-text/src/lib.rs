//! Writes a module of `stablehlo` with static shapes as the text that XLA parses.
//!
//! This crate may depend on `ir`, `protobuf`, and the core and HLO dialects.

mod computation;
mod control_flow;
mod instructions;
mod literals;
mod shapes;
mod shardings;

use computation::{Computation, Instruction, Program};
use relit_core_dialects::func::Func;
use relit_ir::{Attr, Diagnostic, Function, Ir, Op, Type};
pub use shapes::shape;
pub use shardings::read as read_sharding;

type Result<T> = std::result::Result<T, Diagnostic>;

/// On an argument: the result that may reuse its buffer.
pub const ALIASING_OUTPUT: &str = "tf.aliasing_output";

/// How the entry computation is called.
#[derive(Clone, Copy, Default)]
pub struct Convention {
    /// It takes one tuple of all arguments.
    pub tuple_arguments: bool,
    /// It gives a tuple even of one result.
    pub tuple_result: bool,
}

impl Convention {
    pub fn parameters(self, entry: Function, ir: &Ir) -> Vec<Type> {
        if self.tuple_arguments { vec![Type::tuple(entry.inputs(ir))] } else { entry.inputs(ir).to_vec() }
    }
}

/// The function that is called `main` or `serving_default`, or else the only public one.
pub fn entry(root: Op, ir: &Ir) -> Result<Function> {
    let named = ["main", "serving_default"].iter().find_map(|&name| ir.lookup_symbol(root, name.into())?.cast(ir));
    let mut public = root.walk::<Func>(ir);
    public.retain(|function| function.attr(ir, "sym_visibility").is_none());
    let only = || (public.len() == 1).then(|| public[0].function());
    named
        .or_else(only)
        .ok_or_else(|| root.plain_error(ir, "HLO has one entry: name it @main, or make the others private"))
}

pub fn write(root: Op, convention: Convention, ir: &Ir) -> Result<String> {
    let (function, mut program) = (entry(root, ir)?, Program::new(ir));
    let mut entry = Computation::new(&mut program, "main");
    take_arguments(&mut entry, function, convention)?;
    let mut results = entry.body(function.body(ir))?;
    let root = if results.len() != 1 || convention.tuple_result {
        let given = (0..results.len()).map(|at| function.result_attr(ir, at, shardings::ATTR));
        let sharding = shardings::of_tuple(&shardings::read_all(given, *function, ir)?);
        entry.add(Instruction::tuple(&results).optional("sharding", sharding))
    } else {
        results.remove(0)
    };
    entry.finish(&root, "ENTRY ");
    Ok(format!("HloModule main{}\n{}", aliases(function, convention, ir), program.into_text()))
}

fn take_arguments(entry: &mut Computation, function: Function, convention: Convention) -> Result<()> {
    let ir = entry.ir();
    let arguments = function.args(ir);
    arguments.iter().try_for_each(|&argument| shapes::check(argument, *function, ir))?;
    let each = |name| (0..arguments.len()).map(move |at| function.arg_attr(ir, at, name));
    let shardings = shardings::read_all(each(shardings::ATTR), *function, ir)?;
    let is_same: Vec<_> =
        each("mhlo.is_same_data_across_replicas").map(|it| it.and_then(Attr::as_bool) == Some(true)).collect();
    let replication = |is_same: &[bool]| is_same.contains(&true).then(|| instructions::braced(is_same));
    if convention.tuple_arguments {
        let all = Instruction::parameter(0, Type::tuple(function.inputs(ir))).named("arg_tuple");
        let all = all.optional("parameter_replication", replication(&is_same));
        let all = entry.add(all.optional("sharding", shardings::of_tuple(&shardings)));
        for (at, sharding) in shardings.into_iter().enumerate() {
            let member = entry.add(Instruction::member(&all, at).optional("sharding", sharding));
            entry.define(arguments[at], member);
        }
        return Ok(());
    }
    // As XLA prints them: those that nothing uses come first.
    let mut order: Vec<_> = (0..arguments.len()).collect();
    order.sort_by_key(|&at| !arguments[at].is_unused(ir));
    for at in order {
        let parameter = Instruction::parameter(at, arguments[at].ty(ir));
        let parameter = parameter.optional("parameter_replication", replication(&is_same[at..=at]));
        let parameter = entry.add(parameter.optional("sharding", shardings[at].clone()));
        entry.define(arguments[at], parameter);
    }
    Ok(())
}

fn aliases(function: Function, convention: Convention, ir: &Ir) -> String {
    let is_tuple = convention.tuple_result || function.outputs(ir).len() != 1;
    let alias = |at: usize| {
        let result = function.arg_attr(ir, at, ALIASING_OUTPUT)?.as_i64()?;
        let result = if is_tuple { result.to_string() } else { String::new() };
        let source = if convention.tuple_arguments { format!("0, {{{at}}}") } else { format!("{at}, {{}}") };
        Some(format!("{{{result}}}: ({source}, may-alias)"))
    };
    let aliases: Vec<_> = (0..function.inputs(ir).len()).filter_map(alias).collect();
    if aliases.is_empty() { String::new() } else { format!(", input_output_alias={{ {} }}", aliases.join(", ")) }
}
