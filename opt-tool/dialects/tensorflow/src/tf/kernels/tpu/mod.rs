//! Replicas that are only marked on their ops, and programs that are compiled for one core.

pub mod transfers;

use relit_eval::{Datum, Fault, Lanes, Machine, Operands, OrFault, Result, strings};
use relit_ir::tensor::Tensor;
use relit_ir::{Function, Ir, Name, Op, verify};
use relit_syntax::{ParseOptions, Source, parse_file};

use crate::tf::{self, TPUCompileMlir, TPUReplicateMetadata, TPUReplicatedInput};
use crate::tf_type;

/// Marked ops run for all replicas in turn, and not replica by replica. That shows if they have effects in common.
pub fn check_replicas(op: TPUReplicateMetadata, ir: &Ir, _: &mut Operands, machine: &mut Machine) -> Result<()> {
    let is_marked = |op: &Op| ["_replication_info", "_tpu_replicate"].iter().any(|&mark| op.has_attr(ir, mark));
    let is_own = |&handle| ir.producer::<TPUReplicatedInput>(handle).is_some_and(|input| !input.is_packed(ir));
    let is_shared = |op: &Op| {
        let handles: Vec<_> = op.operands(ir).iter().filter(|it| tf_type::is_resource(it.ty(ir))).collect();
        let is_harmless = op.is::<TPUReplicateMetadata>(ir) || op.is::<tf::ReadVariableOp>(ir);
        let has_effects = !is_harmless && tf::may_have_side_effects(*op, ir);
        has_effects && (handles.is_empty() || !handles.into_iter().all(is_own))
            || relit_eval::Kernel::of(op.def(ir)).is_none() && op.constant(ir).is_none()
    };
    let ops = op.enclosing::<Function>(ir).filter(|_| op.num_replicas(ir) > 1).map(|it| it.walk::<Op>(ir));
    if let Some(shared) = ops.into_iter().flatten().filter(is_marked).find(is_shared) {
        machine.note_unspecified(shared);
    }
    Ok(())
}

pub fn replicated_input(_: Op, _: &Ir, args: &mut Operands, machine: &mut Machine) -> Result<Datum> {
    machine.lanes(args.take_all())
}

pub fn replicated_output(op: Op, ir: &Ir, args: &mut Operands) -> Result<Vec<Datum>> {
    Ok((0..op.results(ir).len()).map(|replica| Lanes::pick(&args.all()[0], replica)).collect())
}

pub fn needs_other_devices() -> Result<()> {
    Err(Fault::unsupported("values that are spread over devices"))
}

/// The status of a compilation.
pub fn success() -> Result<Tensor<'static>> {
    strings::tensor(&[], &["".into()]).valid()
}

/// The key of a program is its text.
pub fn key(program: Name) -> Result<Tensor<'static>> {
    strings::tensor(&[3], &[program, "".into(), "".into()]).valid()
}

pub fn compile(op: TPUCompileMlir, ir: &Ir, _: &mut Operands) -> Result<Vec<Datum>> {
    (op.program(ir).len() == 1).or_unsupported("a program for several cores")?;
    Ok(vec![success()?.into(), key(op.read(ir, "mlir_module").unwrap_or("".into()))?.into()])
}

pub fn execute(op: Op, ir: &Ir, args: &mut Operands, machine: &mut Machine) -> Result<Vec<Datum>> {
    let mut args = args.take_all();
    let program = strings::of(args.pop().valid()?.tensor()?).and_then(|key| key.first().copied()).valid()?;
    let indices = |name| op.read::<Vec<i64>>(ir, name).unwrap_or_default();
    let mut updated = relit_ir::Map::new();
    for (read, update) in indices("device_var_reads_indices").into_iter().zip(indices("device_var_updates_indices")) {
        let arg = args.get_mut(read as usize).valid()?;
        let variable = arg.variable()?.clone();
        *arg = variable.read()?;
        updated.insert(update, variable);
    }
    let mut results = Vec::new();
    for (result, index) in run_program(op, program, args, ir, machine)?.into_iter().zip(0..) {
        match updated.get(&index) {
            Some(variable) => variable.assign(result),
            None => results.push(result),
        }
    }
    Ok(results)
}

fn run_program(op: Op, text: Name, args: Vec<Datum>, ir: &Ir, machine: &mut Machine) -> Result<Vec<Datum>> {
    let mut own = ir.sibling();
    let parsed = parse_file(&mut own, Source::new("mlir_module", text.as_bytes()), ParseOptions::default());
    let module = parsed.ok().map(|parsed| parsed.root).filter(|&module| verify::verify(&own, module).is_ok());
    let functions = module.into_iter().flat_map(|module| module.walk::<Function>(&own));
    let main = functions.into_iter().find(|function| function.sym_name(&own) == "main");
    machine.call_apart(op, &own, main.or_unsupported("a key that is no program's")?, args)
}
