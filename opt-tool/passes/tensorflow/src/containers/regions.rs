//! Containers through the regions of branches and loops. A handle must be captured, but a list may be carried or yielded.

use relit_tensorflow_dialects::tf_device::{Cluster, Launch};

use super::functions::Layout;
use super::*;

impl Decomposer {
    pub(super) fn through_regions(&mut self, op: Op, ir: &mut Ir) -> Verdict {
        let is_loop = op.is::<tf::WhileRegion>(ir);
        let is_branch = op.is::<tf::IfRegion>(ir) || op.is::<tf::CaseRegion>(ir);
        if !self.kind.is_value && (is_loop || is_branch) {
            refuse_resources(op, "operand", op.operands(ir), ir)?;
            refuse_resources(op, "result", op.results(ir), ir)?;
        }
        let (carried, regions) = (self.layout(op.operands(ir), ir), op.regions(ir).to_vec());
        if !is_loop {
            self.refuse_containers(op, ir)?;
        }
        for &region in &regions {
            region.entry(ir).filter(|_| is_loop).into_iter().for_each(|block| self.receive(block, &carried, ir));
            self.walk(region, ir)?;
        }
        let yields_results = is_loop || is_branch || op.is::<Cluster>(ir) || op.is::<Launch>(ir);
        if !self.kind.is_value || !yields_results {
            return op.region_exits(ir).try_for_each(|end| self.refuse_containers(end, ir));
        }

        let mut common: Option<Layout> = is_loop.then_some(carried);
        for end in op.region_exits(ir).collect::<Vec<_>>() {
            // A loop's condition yields its verdict, and then all that the loop carries or nothing.
            let is_test = is_loop && end.parent_region(ir) == Some(regions[0]);
            let values = end.operands(ir)[is_test.into()..].to_vec();
            let layout = self.layout(&values, ir);
            let agrees = is_test && values.is_empty() || *common.get_or_insert_with(|| layout.clone()) == layout;
            ensure!(op, ir, agrees, "gives a {} whose buffer depends on the path taken", self.kind.noun);
            self.companions(&values).into_iter().for_each(|companion| ir.push_operand(end, companion));
        }
        let Some(layout) = common.filter(|layout| layout.iter().any(Option::is_some)) else { return Ok(()) };
        let regions: Vec<Region> = regions.into_iter().map(|region| ir.take_region(region)).collect();
        let new = NewOp::like(op, ir).operands(self.companions(op.operands(ir))).regions(regions);
        let new = self.insert_giving(op, new, &layout, true, ir);
        self.replace(op, &Vec::from(new.results(ir)), ir);
        Ok(())
    }
}

fn refuse_resources(op: Op, role: &str, values: &[Value], ir: &Ir) -> Verdict {
    let Some(at) = values.iter().position(|value| tf_type::is_resource(value.ty(ir))) else { return Ok(()) };
    let rule = format!("resource type {role}s are expected to have been canonicalized away");
    let ty = values[at].ty(ir);
    Err(op.error(ir, format!("found unexpected type '{ty}' of {role} #{at}, {rule} for region based control flow ops")))
}
