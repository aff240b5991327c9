//! Makes the regions of branches and loops use nothing from outside, as the specification demands and MLIR does not.

use relit_core_dialects::func::Func;

use crate::build::*;

pub static PASS: Pass = pass!("tosa-isolate-regions", "Pass to TOSA's branches and loops all that they use", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    // Inner ops come first, so what they need from further out is then an operand that their parent sees.
    for op in function.walk::<Op>(ir) {
        if !op.is_erased(ir) && (op.is::<tosa::If>(ir) || op.is::<tosa::While>(ir)) {
            isolate(op, ir);
        }
    }
    Ok(())
}

fn isolate(op: Op, ir: &mut Ir) -> Option<()> {
    let blocks = op.regions(ir).iter().map(|region| region.entry(ir)).collect::<Option<Vec<Block>>>()?;
    let mut passed = Vec::new();
    for value in op.captures(ir) {
        // A constant is copied, so that the ops that need one still see it.
        let constant = value.defining_op(ir).filter(|_| value.constant(ir).is_some());
        if constant.is_none() && !value.ty(ir).is_tensor() {
            continue;
        }
        for &block in &blocks {
            let region = block.region(ir)?;
            let is_inside = |user: Op, ir: &Ir| user.parent_region(ir).is_some_and(|own| region.contains(ir, own));
            let own = match constant {
                Some(_) if !value.users(ir).any(|user| is_inside(user, ir)) => continue,
                Some(constant) => {
                    ir.at(Place::Start(block), |ir| ir.clone_op(constant, &mut Mapping::new())).result(ir)
                }
                None => ir.add_arg(block, value.ty(ir), value.location(ir)),
            };
            ir.replace_uses_if(value, own, |operand, ir| is_inside(operand.user(ir), ir));
        }
        match constant {
            Some(constant) if value.is_unused(ir) => ir.erase(constant)?,
            Some(_) => {}
            None => passed.push(value),
        }
    }
    passed.iter().for_each(|&value| ir.push_operand(op, value));
    let repeat = op.cast::<tosa::While>(ir).filter(|_| !passed.is_empty())?;

    // A loop hands each of its values on to the next turn, and has a result for each.
    let (body, count) = (repeat.body_graph(ir), op.results(ir).len());
    let end = body.terminator(ir)?;
    Vec::from(&body.args(ir)[count..]).into_iter().for_each(|arg| ir.push_operand(end, arg));
    let regions = [repeat.cond_graph(ir), body].map(|region| ir.take_region(region));
    ir.cursor_before(op);
    let longer =
        NewOp::like(op, ir).results([op.result_types(ir), ir.types_of(&passed)].concat()).regions(regions).insert(ir);
    ir.replace(op, Vec::from(&longer.results(ir)[..count]))
}
