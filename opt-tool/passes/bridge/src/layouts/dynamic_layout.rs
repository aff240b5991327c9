//! Lets the compiler choose the layout of each input that comes from an iterator on the host, and copies the input to
//! the device in that layout.

use relit_analysis::Origins;
use relit_core_dialects::builtin::Module;
use relit_protobuf::MessageRef;
use relit_rewrite::prelude::*;
use relit_sharding::Sharding;
use relit_tensorflow_dialects::tf::{self, TPUCompileMlir, TPUExecute};
use relit_tensorflow_dialects::tf_device::{Launch, Replicate};
use relit_tpu::metadata;

use crate::{marks, wrappers};

pub static PASS: Pass = pass!("tf-tpu-dynamic-layout-pass", "Copy inputs to a TPU in the layout of its program", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let mut origins = Origins::default();
    for compile in module.walk::<TPUCompileMlir>(ir) {
        let Some((compiled, executions)) = executions(compile, ir) else { continue };
        let stated = metadata::of_compile(compile, ir)?;
        let mut freed = Set::new();
        for (core, (execute, launch)) in executions.into_iter().enumerate() {
            let site = Site { compiled, execute, launch };
            for (operand, arg) in
                args_on(core, stated, compile, ir)?.into_iter().enumerate().take(execute.args(ir).len())
            {
                freed.extend(site.copy_with_layout(operand, &mut origins, ir).map(|()| arg));
            }
        }
        if !freed.is_empty() {
            let mut metadata = stated.to_message();
            let args = metadata.messages_mut("args").enumerate().filter(|(index, _)| freed.contains(index));
            args.for_each(|(_, arg)| arg.set("unrestricted_layout", true));
            compile.set_metadata(ir, Name::new(metadata.to_bytes()));
        }
    }
    Ok(())
}

/// The launch of `compile`, and the one execution of each of its programs.
fn executions(compile: TPUCompileMlir, ir: &Ir) -> Option<(Launch, Vec<(TPUExecute, Launch)>)> {
    let compiled = wrappers::launch_of(compile, ir)?;
    let execution = |program: &Value| program.only_user(ir).and_then(|op| Some((op, wrappers::launch_of(op, ir)?)));
    Some((compiled, compiled.results(ir)[1..].iter().map(execution).collect::<Option<_>>()?))
}

/// Which of the program's arguments one core gets.
fn args_on(core: usize, metadata: MessageRef, compile: TPUCompileMlir, ir: &Ir) -> Result<Vec<usize>, Diagnostic> {
    let mut args = Vec::new();
    for (index, arg) in metadata.messages("args").enumerate() {
        let sharding = Sharding::read(arg.message("sharding"));
        let sharding = sharding.map_err(|why| compile.error(ir, format_args!("has a malformed sharding: {why}")))?;
        args.extend((metadata.int("num_cores_per_replica") == 1 || sharding.reaches(core as i64)).then_some(index));
    }
    Ok(args)
}

fn is_from_host_iterator(value: Value, origins: &mut Origins, ir: &Ir) -> bool {
    let is_on_host = |value| marks::device_of_value(value, ir).is_some_and(|device| marks::is_kind(&device, "CPU"));
    ir.producer::<tf::IteratorGetNext>(value)
        .is_some_and(|op| is_on_host(value) && is_on_host(origins.of(ir, op.iterator(ir))))
}

#[derive(Clone, Copy)]
struct Site {
    compiled: Launch,
    execute: TPUExecute,
    launch: Launch,
}

impl Site {
    fn copy_with_layout(self, operand: usize, origins: &mut Origins, ir: &mut Ir) -> Rewrite {
        let input = self.execute.args(ir)[operand];
        let Some(replicate) = self.launch.enclosing::<Replicate>(ir).filter(|it| it.body(ir).defines(ir, input)) else {
            require(is_from_host_iterator(input, origins, ir))?;
            let layout = self.layout(operand, ir);
            let copy = copy(input, layout, self.launch.device(ir).into(), *self.launch, ir);
            ir.set_operand(self.execute, operand, copy);
            return Some(());
        };
        // Anything else that uses the argument expects the usual layout.
        require(input.argument_of(ir) == Some(replicate.body_block(ir)) && input.has_one_use(ir))?;
        let devices = wrappers::devices_of(replicate, self.launch.device(ir), ir)?;
        let inputs = replicate.operands_of_arg(ir, input.index(ir)).to_vec();
        require(
            !replicate.contains(ir, *self.compiled) && inputs.iter().all(|&it| is_from_host_iterator(it, origins, ir)),
        )?;
        let first: usize = (0..input.index(ir)).map(|earlier| replicate.operands_of_arg(ir, earlier).len()).sum();
        let layout = self.layout(operand, ir);
        for (replica, (input, device)) in inputs.into_iter().zip(devices).enumerate() {
            let copy = copy(input, layout, device, *replicate, ir);
            ir.set_operand(replicate, first + replica, copy);
        }
        Some(())
    }

    fn layout(self, operand: usize, ir: &mut Ir) -> Value {
        ir.cursor_after(self.compiled);
        let layout = tf::TPUGetLayoutOp::new(self.execute.key(ir)).index(operand as i64).is_output(false);
        layout.result(Type::tensor(&[DYNAMIC], Type::i64())).value(ir)
    }
}

fn copy(input: Value, layout: Value, device: Name, user: Op, ir: &mut Ir) -> Value {
    ir.cursor_before(user);
    tf::TPUCopyWithLayout::new(input, layout).annotate(tf::DEVICE, device).result(input.ty(ir)).value(ir)
}
