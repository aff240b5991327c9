//! Lifting out of the regions of a branch or loop: reads go before it, and writes become results, written after it.

use relit_tensorflow_dialects::tf_type;

use super::*;
use crate::resources::held_type;

/// A captured resource that the regions only read and write.
struct Variable {
    resource: Value,
    /// Those of each region.
    accesses: Vec<Vec<Op>>,
    ty: Type,
    /// The attributes of its newest read, and of its oldest write.
    read: Option<Vec<NamedAttr>>,
    write: Option<Vec<NamedAttr>>,
}

fn variables(op: Op, ir: &Ir) -> Vec<Variable> {
    let mut users: Map<Value, Vec<Op>> = Map::new();
    for user in op.regions(ir).iter().flat_map(|region| region.walk::<Op>(ir)) {
        for &resource in user.operands(ir).iter().filter(|&&it| is_resource(it, ir)) {
            users.entry(resource).or_default().push(user);
        }
    }
    let mut handle_counts: Map<Identity, usize> = Map::new();
    users.keys().for_each(|&resource| *handle_counts.entry(identity(resource, ir)).or_default() += 1);
    let variable = |resource: Value| {
        let users = users.remove(&resource).filter(|_| handle_counts[&identity(resource, ir)] == 1)?;
        require(users.iter().all(|&user| is_access(user, ir) && user.parent(ir) == Some(op)))?;
        let is_read = |user: &Op| user.is::<tf::ReadVariableOp>(ir);
        let tells_type = |user: &&Op| {
            is_read(user)
                || !op.is::<Cluster>(ir)
                || !users.iter().any(is_read)
                || upstream_fault!(ir, "read-as-written", "A variable is read in the shape that a later write gives it")
        };
        let types = users.iter().filter(tells_type).map(|&user| accessed_type(user, ir));
        let types = held_type(resource, ir).into_iter().chain(types);
        let ty = types.map(tf_type::drop_ref).reduce(|known, next| tf_type::refine(known, next).unwrap_or(known))?;
        let attrs_of = |is_read| {
            let alike = users.iter().filter(|user| user.is::<tf::ReadVariableOp>(ir) == is_read);
            let access = if is_read { alike.max() } else { alike.min() }?;
            Some(access.attrs(ir).iter().copied().filter(|attr| attr.name != tf::DEVICE).collect())
        };
        let within =
            |&region: &Region| users.iter().copied().filter(|it| it.parent_region(ir) == Some(region)).collect();
        let accesses = op.regions(ir).iter().map(within).collect();
        Some(Variable { resource, accesses, ty, read: attrs_of(true), write: attrs_of(false) })
    };
    op.captures(ir).into_iter().filter_map(variable).collect()
}

pub fn lift(op: Op, ir: &mut Ir) {
    let (is_loop, mut written) = (op.is::<tf::WhileRegion>(ir), Vec::new());
    let blocks: Vec<Block> = op.regions(ir).iter().filter_map(|region| region.entry(ir)).collect();
    for Variable { resource, accesses, mut ty, read, write } in variables(op, ir) {
        // A region that does not write the variable hands on the value from before.
        let writes = |accesses: &Vec<Op>| accesses.iter().any(|op| op.is::<tf::AssignVariableOp>(ir));
        let before = (read.is_some() || !accesses.iter().all(writes)).then(|| {
            ir.cursor_before(op);
            tf::ReadVariableOp::new(resource).attrs(read.unwrap_or_default()).result(ty).value(ir)
        });
        let is_carried = is_loop && write.is_some();
        if let Some(before) = before.filter(|_| is_carried) {
            ir.push_operand(op, before);
        }
        for (index, (&block, accesses)) in blocks.iter().zip(&accesses).enumerate() {
            let first = if is_carried { Some(ir.add_arg(block, ty, op.location(ir))) } else { before };
            let last = remove_accesses(accesses, first, ir).or(first).filter(|_| write.is_some());
            // A loop's condition yields the loop's values only if it yields more than its flag.
            let end = block.terminator(ir).filter(|end| !is_loop || index == 1 || end.operands(ir).len() > 1);
            end.zip(last).into_iter().for_each(|(end, last)| ir.push_operand(end, last));
            ty = last.filter(|_| op.is::<Cluster>(ir)).map_or(ty, |last| last.ty(ir));
        }
        written.extend(write.map(|attrs| (resource, ty, attrs)));
    }
    if written.is_empty() {
        return;
    }
    ir.cursor_before(op);
    let (count, added) = (op.results(ir).len(), written.iter().map(|&(_, ty, _)| ty).collect::<Vec<_>>());
    let new = replace_with_longer(op, NewOp::like(op, ir).results(op.result_types(ir)).results(added), ir);
    ir.cursor_after(new);
    for (at, (resource, _, attrs)) in written.into_iter().enumerate() {
        tf::AssignVariableOp::new(resource, new.results(ir)[count + at]).validate_shape(false).attrs(attrs).insert(ir);
    }
}
