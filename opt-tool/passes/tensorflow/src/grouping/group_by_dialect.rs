//! Moves each run of ops of one dialect into a function that carries the dialect's name, and calls it.
//!
//! Ops of `func` and `glue` stay where they are, as do ops nested in an op of their own dialect, and those in a place
//! that can hold no call: unreachable code, a terminator, or an op that hides the module's symbols.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::{Call, Func, Return};
use relit_ir::Dominance;
use relit_ir::symbols::{SymbolInserter, Visibility};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_saved_model::has_semantics;

pub static PASS: Pass = pass!("tf-group-by-dialect", "Outline each run of ops of one dialect into a function", run);

const DIALECT: &str = "dialect";
const STAYING: [&str; 2] = ["func", "glue"];

struct Grouping {
    symbols: SymbolInserter,
    /// How many functions have been made from the current one.
    made: usize,
    visibility: Visibility,
}

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    // In a SavedModel, only exported functions are public.
    let visibility = if has_semantics(*module, ir) { Visibility::Private } else { Visibility::Public };
    let mut grouping = Grouping { symbols: SymbolInserter::new(module), made: 0, visibility };
    for function in module.body_block(ir).ops_of::<Func>(ir) {
        if function.has_attr(ir, DIALECT) {
            continue;
        }
        grouping.made = 0;
        let (mut owners, mut dominance) = (function.walk::<Op>(ir), Dominance::default());
        owners.retain(|owner| !owner.has(ir, Flags::TERMINATOR) && owner.nearest_symbol_table(ir) == Some(*module));
        for owner in owners {
            let blocks = owner.regions(ir).iter().flat_map(|region| region.blocks(ir));
            for block in blocks.filter(|&block| dominance.is_reachable(ir, block)).collect::<Vec<_>>() {
                grouping.group(block, owner.dialect_name(ir), ir);
            }
        }
    }
    Ok(())
}

impl Grouping {
    fn group(&mut self, block: Block, enclosing: &str, ir: &mut Ir) {
        let ops: Vec<(Op, &str)> =
            super::movable_ops(block, ir).into_iter().map(|op| (op, op.dialect_name(ir))).collect();
        for run in ops.chunk_by(|a, b| a.1 == b.1) {
            let dialect = run[0].1;
            if dialect != enclosing && !STAYING.contains(&dialect) {
                self.outline(&run.iter().map(|&(op, _)| op).collect::<Vec<_>>(), dialect, ir);
            }
        }
    }

    fn outline(&mut self, ops: &[Op], dialect: &str, ir: &mut Ir) {
        let place = Place::Before(ops[0]);
        ir.cursor_before(ops[0]);
        // The call marks the place of the run, and is replaced once its operands and results are known.
        let marker = ir.at(place, |ir| Call::build().insert(ir));
        let region = ir.new_region();
        let body = ir.add_block(region, &[]);
        ops.iter().for_each(|&op| ir.move_op(op, Place::End(body)));
        let is_outside = |user: Op, ir: &Ir| body.find_ancestor(ir, user).is_none();
        let results = ops.iter().flat_map(|op| op.results(ir)).copied();
        let results: Vec<Value> = results.filter(|it| it.users(ir).any(|user| is_outside(user, ir))).collect();
        ir.at(Place::End(body), |ir| Return::build().operands(&results).insert(ir));

        self.made += 1;
        let captures = region.captures(ir);
        let function = crate::outline::outline(ir, region, format!("{dialect}{}", self.made), &captures);
        ir.set_visibility(function, self.visibility);
        ir.set_attr(function, DIALECT, dialect);
        self.symbols.insert(ir, function, None);
        ir.cursor_before(marker);
        let call = Call::to(function, ir, &captures).insert(ir);
        ir.erase(marker);
        for (index, &result) in results.iter().enumerate() {
            ir.replace_uses_if(result, call.results(ir)[index], |operand, ir| is_outside(operand.user(ir), ir));
        }
    }
}
