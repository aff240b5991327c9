//! Between composite ops and what they stand for.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::{Call, Func, Return};
use relit_hlo::stablehlo::Composite;
use relit_ir::symbols::{SymbolInserter, Visibility};
use relit_rewrite::prelude::*;

pub static TO_CALL: Pass<Exceptions> =
    pass!("stablehlo-legalize-composite-to-call", "Replace composites with calls of their decompositions", to_calls);

pub static WRAP: Pass<Wrapping> = pass!("stablehlo-wrap-in-composite", "Make composites of the ops named", wrap_all);

options! {
    pub struct Exceptions {
        /// Names of composites that stay
        except: Vec<String>,
    }
}

options! {
    pub struct Wrapping {
        /// Names of the ops to wrap
        op_names: Vec<String>,
        /// The version of the composites
        version: i64,
    }
}

fn to_calls(function: Func, ir: &mut Ir, cx: &PassContext<Exceptions>) -> Verdict {
    for op in function.walk::<Composite>(ir) {
        if !cx.except.iter().any(|name| name == op.name(ir)) {
            ir.cursor_before(op);
            Call::new(op.inputs(ir)).callee(op.decomposition(ir)).replace(op, ir);
        }
    }
    Ok(())
}

fn wrap_all(module: Module, ir: &mut Ir, cx: &PassContext<Wrapping>) -> Verdict {
    ensure!(module, ir, i32::try_from(cx.version).is_ok(), "cannot have composites of version {}", cx.version);
    if let Some(name) = cx.op_names.iter().find(|name| ir.registry().op(name).flags.contains(Flags::UNREGISTERED)) {
        return Err(module.plain_error(ir, format_args!("op-names has the unknown op '{name}'")));
    }
    let mut wanted = Vec::new();
    module.visit_preorder(ir, &mut |op| {
        let is_wanted = cx.op_names.iter().any(|name| name == op.name(ir));
        wanted.extend(is_wanted.then_some(op));
        op == *module || !is_wanted && !op.is::<Module>(ir)
    });
    let (mut symbols, mut later) = (SymbolInserter::new(module), None);
    // Decompositions go at the end of the module, each before that of the op before it.
    for op in wanted {
        ensure!(op, ir, !op.has(ir, Flags::TERMINATOR) && !op.has(ir, Flags::SYMBOL), "cannot be made a composite");
        let inputs = [op.operands(ir), &op.captures(ir)].concat();
        let function = decomposition(op, &inputs, ir);
        let name = symbols.insert(ir, function, later.map(Place::Before));
        later = Some(*function);
        ir.cursor_before(op);
        let attrs = (!op.attrs(ir).is_empty()).then(|| Attr::dictionary(op.attrs(ir).iter().copied()));
        let composite = Composite::new(inputs).name(op.name(ir)).decomposition(name).version(cx.version);
        composite.given(attrs, |composite, attrs| composite.composite_attributes(attrs)).replace(op, ir);
    }
    Ok(())
}

/// A private function that does what `op` does, from its operands and then the values that its regions capture.
fn decomposition(op: Op, inputs: &[Value], ir: &mut Ir) -> Func {
    let (types, location) = (ir.types_of(inputs), op.location(ir));
    let signature = Type::function(types.clone(), op.result_types(ir));
    let function = Func::declare(format!("{}.impl", op.name(ir)).as_str(), signature).at(location).detached(ir);
    ir.set_visibility(function, Visibility::Private);
    let (body, mut mapping) = (ir.add_block(function.function().body(ir), &types), Mapping::new());
    mapping.insert_all(inputs, body.args(ir));
    ir.at(Place::End(body), |ir| {
        let copy = ir.clone_op(op, &mut mapping);
        // The mapping has one argument for a value that is two operands.
        let operands = body.args(ir)[..op.operands(ir).len()].to_vec();
        ir.set_operands(copy, operands);
        Return::new(copy.results(ir)).at(location).insert(ir);
    });
    function
}
