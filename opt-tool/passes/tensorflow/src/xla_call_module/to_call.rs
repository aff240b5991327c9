//! Calls each artifact's program as a plain function. One that takes tokens, or other elements than the op has, stays.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::{Call, Func};
use relit_hlo::refine::{refine_arguments, refine_shapes};
use relit_hlo::stablehlo::Constant;
use relit_ir::have_compatible_shapes;
use relit_tensorflow_dialects::tf;

use super::*;

pub static PASS: Pass =
    pass!("tf-xla-call-module-op-to-stablehlo-pass", "Replace tf.XlaCallModule with a call of its program", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let ops = module.walk::<XlaCallModule>(ir);
    let are_packed: Vec<bool> = ops.iter().map(|&op| artifact_of(op, ir).is_some()).collect();
    deserialize::deserialize_all(*module, ir)?;
    for (op, is_packed) in ops.into_iter().zip(are_packed) {
        let Some(program) = Program::of(op, ir) else { continue };
        // Only a program that has just been unpacked is sure to have no other caller.
        if is_packed {
            program.fit_to(op, ir)?;
        }
        ir.cursor_before(op);
        program.call_for(op, ir);
    }
    Ok(())
}

struct Program {
    main: Func,
    /// A program for several platforms first takes the index of one.
    leading: &'static [Type],
}

impl Program {
    fn of(op: XlaCallModule, ir: &Ir) -> Option<Program> {
        let main = ir.find_symbol::<Func>(op, op.attr(ir, ENTRY_FUNCTION)?.as_symbol()?)?;
        let (leading, inputs) = main.function().inputs(ir).split_at_checked(usize::from(op.platforms(ir).len() > 1))?;
        let is_like = |(a, b): (&Type, &Type)| a.element() == b.element() && have_compatible_shapes(&[*a, *b]);
        let are_like = |a: &[Type], b: &[Type]| a.len() == b.len() && a.iter().zip(b).all(is_like);
        require(
            are_like(inputs, &op.operand_types(ir)) && are_like(main.function().outputs(ir), &op.result_types(ir)),
        )?;
        require(leading.iter().all(|ty| ty.rank() == Some(0) && ty.element().is_integer()))?;
        Some(Program { main, leading })
    }

    /// A program with symbolic sizes gets the static ones of its operands.
    fn fit_to(&self, op: XlaCallModule, ir: &mut Ir) -> Verdict {
        let types = [self.leading, &op.operand_types(ir)].concat();
        if types == self.main.function().inputs(ir) || !types.iter().all(|ty| ty.has_static_shape()) {
            return Ok(());
        }
        refine_arguments(ir, self.main, &types)?;
        refine_shapes(ir, self.main)
    }

    /// The platform is the CPU, if the program has that.
    fn call_for(&self, op: XlaCallModule, ir: &mut Ir) {
        let function = self.main.function();
        let platform = op.platforms(ir).iter().position(|name| name.eq_ignore_ascii_case("cpu")).unwrap_or(0);
        let mut operands: Vec<_> = self.leading.iter().map(|&ty| Constant::splat(ir, ty, platform as f64)).collect();
        operands.extend(op.args(ir));
        let operands = with_types(operands, function.inputs(ir), ir);
        let call = Call::new(operands).callee(function.sym_name(ir)).results(function.outputs(ir)).insert(ir);
        let results = with_types(call.results(ir).to_vec(), &op.result_types(ir), ir);
        ir.replace(op, results);
    }
}

fn with_types(values: Vec<Value>, types: &[Type], ir: &mut Ir) -> Vec<Value> {
    let cast = |(value, &ty): (Value, &Type)| if value.ty(ir) == ty { value } else { tf::cast(ir, value, ty) };
    values.into_iter().zip(types).map(cast).collect()
}
