//! Moves each run of ops of one dialect into a function that carries the dialect's name, and calls it.
//!
//! In a function, ops of `func` and `glue` stay where they are. In any other op, those of `func` and of its own dialect
//! do. A run is refused where no call can take its place.

use relit_analysis::outline;
use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::{Call, Func, Return};
use relit_ir::Dominance;
use relit_ir::symbols::{SymbolInserter, Visibility};
use relit_ir::verify::verify_op;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_saved_model::has_semantics;

pub static PASS: Pass = pass!("tf-group-by-dialect", "Outline each run of ops of one dialect into a function", run);

const DIALECT: &str = "dialect";

struct Grouping {
    module: Module,
    symbols: SymbolInserter,
    dominance: Dominance,
    /// The next function's number. As in TensorFlow, each block uses one up too.
    number: usize,
}

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let mut grouping =
        Grouping { module, symbols: SymbolInserter::new(module), dominance: Dominance::default(), number: 0 };
    for function in module.walk::<Func>(ir) {
        if !function.has_attr(ir, DIALECT) {
            grouping.group_in(*function, "glue", ir)?;
        }
    }
    Ok(())
}

impl Grouping {
    fn group_in(&mut self, owner: Op, staying: &str, ir: &mut Ir) -> Verdict {
        for block in owner.regions(ir).iter().flat_map(|region| region.blocks(ir)).collect::<Vec<_>>() {
            let (mut run, mut dialect) = (Vec::new(), None);
            for next in block.ops_of::<Op>(ir).into_iter().map(Some).chain([None]) {
                if let Some(op) = next {
                    self.group_in(op, op.dialect_name(ir), ir)?;
                }
                let next_dialect = next.map(|op| op.dialect_name(ir));
                if next_dialect != dialect {
                    if dialect != Some(staying) && dialect != Some("func") {
                        if let Some(dialect) = dialect {
                            self.check(&run, block, ir)?;
                            self.outline(&run, dialect, ir);
                            // An op may need an operand to be a constant, which is now an argument.
                            run.iter().try_for_each(|&op| verify_op(ir, op))?;
                        }
                        self.number += 1;
                    }
                    run.clear();
                }
                run.extend(next);
                dialect = next_dialect;
            }
        }
        Ok(())
    }

    fn check(&mut self, run: &[Op], block: Block, ir: &Ir) -> Verdict {
        let (first, last) = (run[0], run[run.len() - 1]);
        ensure!(first, ir, !has_semantics(*self.module, ir), "cannot go into a public function of a SavedModel");
        let sees_module = first.parent(ir).and_then(|owner| owner.nearest_symbol_table(ir)) == Some(*self.module);
        ensure!(first, ir, sees_module, "cannot become a call inside an op that may hide the module's functions");
        ensure!(first, ir, self.dominance.is_reachable(ir, block), "cannot become a call in unreachable code");
        ensure!(last, ir, !super::ends_block(last, block, ir), "cannot become a call, as it ends its block");
        Ok(())
    }

    fn outline(&mut self, ops: &[Op], dialect: &str, ir: &mut Ir) {
        let place = Place::Before(ops[0]);
        ir.cursor_before(ops[0]);
        // The call marks the place of the run, and is replaced once its operands and results are known.
        let marker = ir.at(place, |ir| Call::new([]).insert(ir));
        let region = ir.new_region();
        let body = ir.add_block(region, &[]);
        ops.iter().for_each(|&op| ir.move_op(op, Place::End(body)));
        let is_outside = |user: Op, ir: &Ir| body.find_ancestor(ir, user).is_none();
        let results = ops.iter().flat_map(|op| op.results(ir)).copied();
        let results: Vec<Value> = results.filter(|it| it.users(ir).any(|user| is_outside(user, ir))).collect();
        ir.at(Place::End(body), |ir| Return::new(&results).insert(ir));

        let captures = region.captures(ir);
        let function = outline::outline(ir, region, format!("{dialect}{}", self.number), &captures);
        ir.set_visibility(function, Visibility::Public);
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
