//! Turns each tensor list into one tensor with a row for each item. All items of a list must have one shape, which must
//! be known where the list is made. `lowering` has the list ops; this file follows lists through control flow.

use relit_analysis::{callees, users_of_functions};
use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, Identity, IdentityN, While, WhileRegion};
use relit_tensorflow_dialects::tf_type;

use super::is_list_op;
use super::lowering::list_type;

pub static PASS: Pass<Options> = pass!("tfl-lower-static-tensor-list", "Turn tensor lists into plain tensors", run);

options! {
    pub struct Options {
        /// If a list cannot be lowered, leave them all rather than fail
        allow_tensorlist_pass_through: bool,
        /// Take an unknown first size of an item to be 1
        default_to_single_batch: bool,
        /// Give a list the sizes that are not known where it is made when an item is set
        take_sizes_from_items: bool,
        /// Set items with tf.XlaDynamicUpdateSlice rather than by slicing and joining
        enable_dynamic_update_slice: bool,
    }
}

fn run(module: Module, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let list_ops: Vec<Op> = module.walk::<Op>(ir).into_iter().filter(|&op| is_list_op(op, ir)).collect();
    if list_ops.is_empty() {
        return Ok(());
    }
    let original = cx.allow_tensorlist_pass_through.then(|| ir.clone_detached(*module, &mut Mapping::new()));
    let resizing = [tf::TensorListPushBack::DEF, tf::TensorListPopBack::DEF, tf::TensorListResize::DEF];
    let lengths_vary = list_ops.iter().any(|op| resizing.contains(&op.def(ir)));
    let takes_variant = |op: &Op| op.operands(ir).iter().any(|operand| tf_type::is_variant(operand.ty(ir)));
    let takers = module.walk::<Op>(ir).into_iter().filter(takes_variant).collect();
    let mut lists = Lists {
        options: cx,
        lengths_vary,
        takers,
        has_open_sizes: false,
        lowered: Set::default(),
        visited: Set::default(),
    };
    let verdict = lists.lower_module(module, ir);
    let Some(original) = original else { return verdict };
    if verdict.is_err() {
        ir.take_body(module.region(ir, 0), original.region(ir, 0));
    }
    ir.erase(original);
    Ok(())
}

pub(super) struct Lists<'a> {
    pub options: &'a Options,
    /// Whether any op changes the length of a list, so that loops and branches cannot count on it.
    lengths_vary: bool,
    /// Whether a list was made with 1 for sizes that its items will say.
    pub has_open_sizes: bool,
    /// The ops that took a variant. The tensor for a list also reaches those that took the list stacked.
    takers: Set<Op>,
    /// The tensors that stand for lists.
    pub lowered: Set<Value>,
    pub visited: Set<Function>,
}

/// The type for values of either type.
fn either(a: Type, b: Type) -> Type {
    match (a.shape(), b.shape()) {
        (Some(first), Some(second)) if first.len() == second.len() => {
            a.with_shape(&Vec::from_iter(first.iter().zip(second).map(|(a, b)| if a == b { *a } else { DYNAMIC })))
        }
        _ => Type::unranked_tensor(a.element()),
    }
}

impl Lists<'_> {
    /// A function that is called gets its lists from its caller, so it is reached from there.
    fn lower_module(&mut self, module: Module, ir: &mut Ir) -> Verdict {
        let (users, mut functions) = (users_of_functions(module, ir), module.walk::<Function>(ir));
        functions.sort_by_key(|function| users.get(function).is_some_and(|users| !users.is_empty()));
        functions.into_iter().try_for_each(|function| self.lower_function(function, &[], ir))
    }

    /// `lists` has the type of each argument that is a list.
    fn lower_function(&mut self, function: Function, lists: &[Option<Type>], ir: &mut Ir) -> Verdict {
        if function.is_declaration(ir) || !self.visited.insert(function) {
            let fits = |(&input, list): (&Type, &Option<Type>)| {
                list.is_none_or(|list| tf_type::are_cast_compatible(&[input, list]))
            };
            ensure!(
                function,
                ir,
                function.inputs(ir).iter().zip(lists).all(fits),
                "is given lists of different shapes"
            );
            return Ok(());
        }
        self.lower_region(function.body(ir), lists, ir)?;
        function.update_signature(ir);
        Ok(())
    }

    fn lower_region(&mut self, region: Region, lists: &[Option<Type>], ir: &mut Ir) -> Verdict {
        self.retype(&Vec::from(region.args(ir)), lists, ir);
        region.ops(ir).collect::<Vec<_>>().into_iter().try_for_each(|op| self.lower_op(op, ir))
    }

    fn retype(&mut self, values: &[Value], lists: &[Option<Type>], ir: &mut Ir) {
        for (&value, list) in values.iter().zip(lists) {
            if let Some(ty) = *list {
                ir.set_type(value, ty);
                self.lowered.insert(value);
            }
        }
    }

    fn list_types(&self, values: &[Value], ir: &Ir) -> Vec<Option<Type>> {
        values.iter().map(|value| self.lowered.contains(value).then(|| value.ty(ir))).collect()
    }

    /// The same, for lists that come back changed.
    fn carried_types(&self, values: &[Value], ir: &Ir) -> Vec<Option<Type>> {
        let loosened = |ty: Type| match ty.shape() {
            Some([_, item @ ..]) if self.lengths_vary => ty.with_shape(&[&[DYNAMIC], item].concat()),
            _ => ty,
        };
        self.list_types(values, ir).into_iter().map(|list| list.map(loosened)).collect()
    }

    fn lower_op(&mut self, op: Op, ir: &mut Ir) -> Verdict {
        let (operands, results) = (op.operands(ir).to_vec(), op.results(ir).to_vec());
        if is_list_op(op, ir) || op.is::<tf::Const>(ir) {
            ir.cursor_before(op);
            return self.lower_list_op(op, ir);
        }
        if op.is::<tf::Cast>(ir) && self.takers.contains(&op) && self.lowered.contains(&operands[0]) {
            // It said more or less of the items, which the tensor's own type now does.
            ir.replace(op, operands);
            return Ok(());
        }
        let lists = if op.is::<Identity>(ir) || op.is::<IdentityN>(ir) {
            self.list_types(&operands, ir)
        } else if let Some(op) = op.cast::<While>(ir) {
            let lists = self.carried_types(&operands, ir);
            for function in [op.cond_function(ir), op.body_function(ir)].into_iter().flatten() {
                self.lower_function(function.function(), &lists, ir)?;
            }
            if lists.iter().any(Option::is_some) {
                ir.remove_attr(op, "T");
            }
            if self.lengths_vary && lists.iter().any(Option::is_some) {
                op.set_shape_invariant(ir, true);
            }
            lists
        } else if op.is::<WhileRegion>(ir) {
            let declared =
                |(list, result): (Option<Type>, &Value)| list.map(|ty| list_type(result.ty(ir), DYNAMIC).unwrap_or(ty));
            let lists: Vec<_> = self.carried_types(&operands, ir).into_iter().zip(&results).map(declared).collect();
            op.regions(ir).to_vec().into_iter().try_for_each(|region| self.lower_region(region, &lists, ir))?;
            lists
        } else {
            self.lower_alternatives(op, ir)?
        };
        self.retype(&results, &lists, ir);
        Ok(())
    }

    /// A call or branch gives the lists that its functions or regions end with.
    fn lower_alternatives(&mut self, op: Op, ir: &mut Ir) -> Result<Vec<Option<Type>>, Diagnostic> {
        let mut regions = op.regions(ir).to_vec();
        regions.iter().try_for_each(|&region| self.lower_region(region, &[], ir))?;
        if let Some(called) = callees(op, ir) {
            let lists = self.list_types(&op.operands(ir)[called.first_operand..], ir);
            for function in called.functions {
                self.lower_function(function, &lists, ir)?;
                regions.push(function.body(ir));
            }
        } else {
            let takes_list =
                self.takers.contains(&op) && op.operands(ir).iter().any(|operand| self.lowered.contains(operand));
            ensure!(
                op,
                ir,
                !takes_list || op.has(ir, Flags::TERMINATOR),
                "takes a tensor list, which a tensor cannot stand for"
            );
        }
        let ends =
            regions.iter().filter_map(|region| region.terminator(ir)).map(|end| self.list_types(end.operands(ir), ir));
        let join = |a: Vec<Option<Type>>, b: Vec<Option<Type>>| {
            a.into_iter().zip(b).map(|(a, b)| Some(either(a?, b?))).collect()
        };
        Ok(ends.reduce(join).unwrap_or_default())
    }
}
