//! Nests of sequential loops.

use relit_rewrite::prelude::*;

use super::{For, Parallel, Reduce, Yield, block_of, end_of, inline_reductions};

/// Builds nested `scf.for` loops at the cursor, and returns the results of the outermost.
/// `fill` gets the innermost body, the induction variables and the carried values, and returns those to carry on.
pub fn build_nest(
    ir: &mut Ir,
    dimensions: &[[Value; 3]],
    inits: &[Value],
    fill: impl FnOnce(&mut Ir, Block, &[Value], &[Value]) -> Vec<Value>,
) -> Vec<Value> {
    let (types, mut carried) = (ir.types_of(inits), inits.to_vec());
    let (mut loops, mut variables) = (Vec::new(), Vec::new());
    for &[lower, upper, step] in dimensions {
        let the_loop = For::new(lower, upper, step, &carried).results(&types).insert(ir);
        let body = ir.add_block(the_loop.region(ir), &[&[Type::index()], &types[..]].concat());
        variables.push(body.arg(ir, 0));
        carried = body.args(ir)[1..].to_vec();
        loops.push((the_loop, body));
        ir.set_cursor(Place::End(body));
    }
    let Some(&(_, innermost)) = loops.last() else { return carried };
    carried = fill(ir, innermost, &variables, &carried);
    for (the_loop, body) in loops.into_iter().rev() {
        ir.at(Place::End(body), |ir| Yield::new(&carried).insert(ir));
        carried = the_loop.results(ir).to_vec();
    }
    carried
}

impl Parallel {
    /// Replaces the loop with a nest of sequential ones.
    pub fn serialize(self, ir: &mut Ir) -> Rewrite {
        let (reduce, inits) = (Reduce::wrap(end_of(self.region(ir), ir)), self.init_vals(ir).to_vec());
        let results = build_nest(ir, &self.dimensions(ir), &inits, |ir, body, variables, carried| {
            ir.inline_block(block_of(self.region(ir), ir), Place::End(body), variables);
            inline_reductions(reduce, ir, carried)
        });
        ir.replace(self, results)
    }
}
