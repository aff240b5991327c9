//! Lets a training loop keep its mirrored variables in the format that the compiler likes best: each step first brings
//! them into the format of its program, which is free from the second on, and they are restored after the loop.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, TPUExecuteAndUpdateVariables, WhileRegion};
use relit_tensorflow_dialects::tf_device::{Launch, Replicate, Return};
use relit_tensorflow_dialects::tf_type;
use relit_tpu::metadata::{self, SHARDING_ALLOWED};

use crate::marks::MIRRORED;
use crate::wrappers;

pub static PASS: Pass =
    pass!("tf-tpu-variable-runtime-reformatting", "Keep a loop's variables in the format of its TPU program", run);

/// A loop that runs one program on one core of each replica.
#[derive(Clone, Copy)]
struct Training {
    repeat: WhileRegion,
    replicate: Replicate,
    execute: TPUExecuteAndUpdateVariables,
    launch: Launch,
    compile: tf::TPUCompileMlir,
    key: Value,
}

/// An operand of the execution, and the handles from outside the loop that it is: one, or one for each replica.
struct Variable {
    operand: usize,
    handles: Vec<Value>,
}

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    for (number, repeat) in module.walk::<WhileRegion>(ir).into_iter().enumerate() {
        let Some(training) = Training::of(repeat, ir) else { continue };
        let devices = wrappers::devices_of(training.replicate, &relit_tpu::core_alias(0), ir);
        let variables = training.variables(ir);
        if let Some(devices) = devices.filter(|_| !variables.is_empty()) {
            training.allow_formats(&variables, ir)?;
            let states = training.make_states(&devices, number, ir);
            training.reformat(&variables, &states, ir);
            training.restore(&variables, states, ir);
        }
    }
    Ok(())
}

/// `value` and what it is an identity of, and so on.
fn copies(value: Value, ir: &Ir) -> Vec<Value> {
    let earlier = |value: &Value| {
        let op = value.defining_op(ir).filter(|op| op.is::<tf::Identity>(ir) || op.is::<tf::IdentityN>(ir))?;
        op.operands(ir).get(value.index(ir)).copied()
    };
    std::iter::successors(Some(value), earlier).collect()
}

impl Training {
    fn of(repeat: WhileRegion, ir: &Ir) -> Option<Training> {
        let [replicate] = repeat.body(ir).walk::<Replicate>(ir)[..] else { return None };
        let [execute] = replicate.walk::<TPUExecuteAndUpdateVariables>(ir)[..] else { return None };
        let key = copies(execute.key(ir), ir).pop()?;
        let compile = ir.producer::<Launch>(key)?.wrapped_op(ir)?.cast(ir)?;
        Some(Training { repeat, replicate, execute, launch: wrappers::launch_of(execute, ir)?, compile, key })
    }

    /// The mirrored variables that nothing in the loop touches but the execution.
    fn variables(self, ir: &Ir) -> Vec<Variable> {
        let mirrored: Set<i64> = self.replicate.read::<Vec<i64>>(ir, MIRRORED).into_iter().flatten().collect();
        let is_only_user =
            |value: &Value| value.users(ir).filter(|&user| self.repeat.contains(ir, user)).nth(1).is_none();
        let origin = |value: Value| Some(copies(value, ir)).filter(|chain| chain.iter().all(is_only_user))?.pop();
        let variable = |(operand, &value): (usize, &Value)| {
            let arg = origin(value).filter(|arg| arg.argument_of(ir) == Some(self.replicate.body_block(ir)))?;
            // XLA cannot reformat elements of 64 bits.
            let width =
                tf_type::only_subtype(arg.ty(ir)).filter(|_| tf_type::is_resource(arg.ty(ir)))?.element().bit_width();
            require(mirrored.contains(&(arg.index(ir) as i64)) && width != Some(64))?;
            let is_from_outside = |handle: &Value| !self.repeat.regions(ir).iter().any(|it| it.defines(ir, *handle));
            let handles = self.replicate.operands_of_arg(ir, arg.index(ir)).iter();
            let handles = handles.map(|&handle| origin(handle).filter(is_from_outside)).collect::<Option<_>>()?;
            Some(Variable { operand, handles })
        };
        self.execute.args(ir).iter().enumerate().filter_map(variable).collect()
    }

    /// Tells the compiler that it may choose the variables' formats, and which result each then has.
    fn allow_formats(self, variables: &[Variable], ir: &mut Ir) -> Verdict {
        let mut metadata = metadata::of_compile(self.compile, ir)?.to_message();
        let updates =
            self.execute.device_var_reads_indices(ir).into_iter().zip(self.execute.device_var_updates_indices(ir));
        let updates: Map<i64, i64> = updates.collect();
        let mut args: Vec<_> = metadata.messages_mut("args").collect();
        for &Variable { operand, .. } in variables {
            let missing = || self.compile.error(ir, format_args!("has no metadata for argument {operand}"));
            let arg = args.get_mut(operand).ok_or_else(missing)?;
            arg.set("enable_xla_sharding", SHARDING_ALLOWED);
            updates.get(&(operand as i64)).into_iter().for_each(|&result| arg.set("retval_index_for_sharding", result));
        }
        self.compile.set_metadata(ir, Name::new(metadata.to_bytes()));
        Ok(())
    }

    /// A variable on each device that remembers the current format. Its name must differ from those of other programs.
    fn make_states(self, devices: &[Name], number: usize, ir: &mut Ir) -> Vec<Value> {
        let ty = Type::tensor(&[], tf_type::resource(&[Type::tensor(&[2], tf_type::string())]));
        let program = farmhash::fingerprint64(self.compile.mlir_module(ir).as_bytes());
        ir.cursor_before(self.repeat);
        let state = |(replica, &device): (usize, &Name)| {
            let name = format!("VariablesFormatState_{program}_{number}_{replica}");
            tf::VarHandleOp::new().container("").shared_name(name).annotate(tf::DEVICE, device).result(ty).value(ir)
        };
        devices.iter().enumerate().map(state).collect()
    }

    fn reformat(self, variables: &[Variable], states: &[Value], ir: &mut Ir) {
        let state = wrappers::add_replicated_inputs(self.replicate, &[states.to_vec()], ir)[0];
        ir.remove_attr(self.replicate, MIRRORED);
        let handles: Vec<Value> = variables.iter().map(|variable| self.execute.args(ir)[variable.operand]).collect();
        ir.cursor_before(self.launch);
        let reshard = tf::TPUReshardVariables::new(handles, self.key, state).insert(ir);
        wrappers::launch_in_place(reshard, self.launch.device(ir), ir);
    }

    /// An empty key stands for the usual format.
    fn restore(self, variables: &[Variable], states: Vec<Value>, ir: &mut Ir) {
        let (packed, mut replicated): (Vec<_>, Vec<_>) =
            variables.iter().map(|it| it.handles.clone()).partition(|it| it.len() == 1);
        let state_index = replicated.len();
        replicated.push(states);
        ir.cursor_after(self.repeat);
        let key = tf::constant(ir, Attr::dense_strings(Type::tensor(&[3], tf_type::string()), vec!["".into()]));
        let replicate = wrappers::replicate(self.replicate.replicas(ir), &replicated, &packed.concat(), &[], ir);
        replicate.set_devices(ir, Attr::dictionary(self.replicate.devices(ir).unwrap_or_default().iter().copied()));
        let mut handles = replicate.body(ir).args(ir).to_vec();
        let state = handles.remove(state_index);
        ir.set_cursor(Place::End(replicate.body_block(ir)));
        let reshard = tf::TPUReshardVariables::new(handles, key, state).insert(ir);
        Return::new([]).insert(ir);
        wrappers::launch_in_place(reshard, self.launch.device(ir), ir);
    }
}
