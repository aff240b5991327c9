//! Giving the host its own copy of each branch and loop that has ops for it.
//!
//! The copy is made beside the original and marked for the host, so it then moves there like any other op.

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, CaseRegion, IfRegion, WhileRegion};

use super::Extraction;
use crate::marks::ON_HOST;

impl Extraction {
    /// Repeats the control flow in `block`, innermost first. Tells whether the block has anything for the host.
    pub(super) fn repeat_control_flow(&mut self, block: Block, ir: &mut Ir) -> Result<bool, Diagnostic> {
        let mut has_any = false;
        for op in block.ops_of::<Op>(ir) {
            if op.has_attr(ir, ON_HOST) {
                has_any = true;
                continue;
            }
            let mut holds_any = false;
            for inner in op.regions(ir).iter().flat_map(|region| region.blocks(ir)).collect::<Vec<_>>() {
                holds_any |= self.repeat_control_flow(inner, ir)?;
            }
            if holds_any {
                ir.cursor_before(op);
                self.repeat(op, ir)?;
                has_any = true;
            }
        }
        Ok(has_any)
    }

    fn repeat(&mut self, op: Op, ir: &mut Ir) -> Verdict {
        if let Some(op) = op.cast::<WhileRegion>(ir) {
            op.set_is_stateless(ir, false);
            return self.repeat_loop(op, ir);
        }
        let copy = if let Some(op) = op.cast::<IfRegion>(ir) {
            op.set_is_stateless(ir, false);
            IfRegion::new(op.cond(ir)).inherit(op, ir).untyped()
        } else if let Some(op) = op.cast::<CaseRegion>(ir) {
            op.set_is_stateless(ir, false);
            CaseRegion::new(op.branch_index(ir)).inherit(op, ir).untyped()
        } else {
            return Err(op.error(ir, "holds ops for the host, which cannot repeat it"));
        };
        let branches: Vec<Region> = (0..op.regions(ir).len()).map(|_| empty_region(ir)).collect();
        let copy = copy.regions(branches).annotate(ON_HOST, "").insert(ir);
        for index in 0..op.regions(ir).len() {
            self.move_region(op.region(ir, index), copy.region(ir, index), ir)?;
        }
        Ok(())
    }

    /// The device sends its condition in every round.
    fn repeat_loop(&mut self, op: WhileRegion, ir: &mut Ir) -> Verdict {
        let regions = [empty_region(ir), empty_region(ir)];
        let copy = WhileRegion::new([]).is_stateless(false).parallel_iterations(op.parallel_iterations(ir));
        let copy = copy.regions(regions).annotate(ON_HOST, "").insert(ir);
        let key = format!("while_condition_channel_{}", self.channels.take_number());
        let condition = op.cond_yield(ir).values(ir)[0];
        ir.set_cursor(Place::Before(*op.cond_yield(ir)));
        tf::XlaSendToHost::new(condition).key(key.as_str()).insert(ir);
        ir.set_cursor(Place::Before(*copy.cond_yield(ir)));
        let received = self.channels.receive(&key, &[condition.ty(ir)], ir);
        copy.cond_yield(ir).set_values(ir, &[received.result(ir)]);
        self.move_region(op.cond(ir), copy.cond(ir), ir)?;
        self.move_region(op.body(ir), copy.body(ir), ir)
    }

    /// The host's ops of `from` go before those that `to` has.
    fn move_region(&mut self, from: Region, to: Region, ir: &mut Ir) -> Verdict {
        let first = to.ops(ir).next().expect("the region has a yield");
        self.move_to_host(from.entry(ir).expect("the region has a block"), first, ir)
    }
}

fn empty_region(ir: &mut Ir) -> Region {
    let region = ir.new_region();
    let block = ir.add_block(region, &[]);
    ir.at(Place::End(block), |ir| tf::Yield::new([]).insert(ir));
    region
}
