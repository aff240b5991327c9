//! Taking ops away, and finding other values for those who used them.

use relit_ir::{AttrKind, Build, Flags, Function, Ir, Map, Name, NewOp, Op, Place, Set, Value, verify};

use crate::Choice;

/// It stands for a value where nothing else can. Every tool knows it.
const STAND_IN: &str = "builtin.unrealized_conversion_cast";

/// The names of the symbols that `op` refers to.
fn referenced(op: Op, ir: &Ir) -> Vec<Name> {
    let mut names = Vec::new();
    op.for_each_symbol_ref(ir, &mut |reference| {
        if let AttrKind::SymbolRef(root, nested) = reference.kind() {
            names.extend(nested.iter().chain([root]));
        }
    });
    names
}

/// The functions with a body that nothing refers to, whose signatures are therefore free to change.
pub fn free_functions(root: Op, ir: &Ir) -> Vec<Function> {
    let used: Set<Name> = root.walk::<Op>(ir).into_iter().flat_map(|op| referenced(op, ir)).collect();
    let is_free = |function: &Function| {
        verify::verify_op(ir, **function).is_ok()
            && !function.is_declaration(ir)
            && !used.contains(&function.sym_name(ir))
    };
    root.walk::<Function>(ir).into_iter().filter(is_free).collect()
}

/// Gives a function the signature of its body. What it said of its arguments and results no longer fits.
pub fn refit(function: Function, ir: &mut Ir) {
    let old = function.signature(ir);
    function.update_signature(ir);
    if function.signature(ir) != old {
        [Function::ARG_ATTRS, Function::RESULT_ATTRS].into_iter().for_each(|list| _ = ir.remove_attr(function, list));
    }
}

/// Whether it may end its block, which then cannot do without it.
pub fn may_end_block(op: Op, ir: &Ir) -> bool {
    op.next(ir).is_none()
        && op.might_have(ir, Flags::TERMINATOR)
        && op.parent(ir).is_some_and(|it| !it.has(ir, Flags::NO_TERMINATOR))
}

/// Changes a module so that no value is left without a definition.
pub struct Cutter {
    free: Set<Function>,
    /// Those whose arguments or results have changed.
    changed: Map<Function, Vec<Value>>,
}

impl Cutter {
    pub fn new(root: Op, ir: &Ir) -> Cutter {
        Cutter { free: free_functions(root, ir).into_iter().collect(), changed: Map::new() }
    }

    fn free_function_around(&self, op: Op, ir: &Ir) -> Option<Function> {
        let scope = op.ancestors(ir).find(|outer| outer.might_have(ir, Flags::ISOLATED_FROM_ABOVE))?;
        scope.cast(ir).filter(|function| self.free.contains(function))
    }

    /// Gives the users of `value` another value that is there before `op`: a new argument if the function can have one.
    pub fn stand_in(&mut self, value: Value, op: Op, ir: &mut Ir) {
        if value.is_unused(ir) {
            return;
        }
        let (ty, location) = (value.ty(ir), value.location(ir));
        let function = self.free_function_around(op, ir);
        let args = op.parent_region(ir).map(|region| region.args(ir)).unwrap_or_default();
        let other = match (function.and_then(|it| it.entry(ir)), args.iter().find(|arg| arg.ty(ir) == ty)) {
            (Some(entry), _) => ir.add_arg(entry, ty, location),
            (None, Some(&arg)) => arg,
            (None, None) => {
                let cast = NewOp::new(ir.registry().op(STAND_IN)).at(location).result(ty).detached(ir);
                ir.move_op(cast, Place::Before(op));
                cast.result(ir)
            }
        };
        function.into_iter().for_each(|function| _ = self.changed.entry(function).or_default());
        ir.replace_all_uses(value, other);
    }

    /// Erases `ops`, which are in the order of the text. Going backwards, most have lost their users by their turn.
    pub fn erase(&mut self, ops: &[Op], ir: &mut Ir) {
        for &op in ops.iter().rev() {
            if !op.is_erased(ir) {
                op.results(ir).to_vec().into_iter().for_each(|result| self.stand_in(result, op, ir));
                ir.erase(op);
            }
        }
    }

    /// Has functions return what only `ops` use, once those are gone, so that a wrong value stays in view.
    fn expose_operands(&mut self, ops: &[Op], ir: &Ir) {
        for &op in ops {
            if let Some(function) = op.parent(ir).and_then(|it| it.cast(ir)).filter(|it| self.free.contains(it)) {
                self.changed.entry(function).or_default().extend(op.operands(ir));
            }
        }
    }

    pub fn finish(self, ir: &mut Ir) {
        for (function, exposed) in self.changed {
            if function.is_erased(ir) {
                continue;
            }
            let end = function.body(ir).only_block(ir).and_then(|block| block.terminator(ir));
            for value in exposed {
                let is_lost = value.is_unused(ir) && value.defining_op(ir).is_some_and(|op| !op.is_erased(ir));
                end.filter(|end| is_lost && end.has(ir, Flags::RETURN_LIKE))
                    .into_iter()
                    .for_each(|end| ir.push_operand(end, value));
            }
            refit(function, ir);
        }
    }
}

/// The ops that are neither symbols nor needed to end a block, nor stand-ins that would only be made again.
fn plain_ops(root: Op, ir: &Ir) -> impl Iterator<Item = Op> {
    let is_stand_in = |op: Op| op.name(ir) == STAND_IN && op.operands(ir).is_empty() && !op.is_unused(ir);
    let is_plain =
        move |&op: &Op| op != root && op.symbol_name(ir).is_none() && !may_end_block(op, ir) && !is_stand_in(op);
    root.walk_preorder(ir).into_iter().filter(is_plain)
}

fn erase(ops: &[Op], root: Op, ir: &mut Ir) {
    let mut cutter = Cutter::new(root, ir);
    cutter.erase(ops, ir);
    cutter.finish(ir);
}

/// A symbol goes together with the ops that refer to it.
pub fn symbols(ir: &mut Ir, root: Op, choice: &mut Choice) {
    let mut ops = root.walk_preorder::<Op>(ir).split_off(1);
    let chosen: Set<Op> =
        choice.among(ops.iter().copied().filter(|op| op.symbol_name(ir).is_some())).into_iter().collect();
    let names: Set<Name> = chosen.iter().filter_map(|op| op.symbol_name(ir)).collect();
    let is_user = |op: Op| !may_end_block(op, ir) && referenced(op, ir).iter().any(|name| names.contains(name));
    ops.retain(|&op| chosen.contains(&op) || is_user(op));
    erase(&ops, root, ir);
}

/// The ops on which no terminator depends.
pub fn unused_ops(ir: &mut Ir, root: Op, choice: &mut Choice) {
    let (mut ops, mut unused) = (Vec::from_iter(plain_ops(root, ir)), Set::new());
    for &op in ops.iter().rev() {
        if op.users(ir).all(|user| unused.contains(&user)) {
            unused.insert(op);
        }
    }
    ops.retain(|op| unused.contains(op));
    erase(&choice.among(ops), root, ir);
}

/// The ops before and after those that go are no longer joined.
pub fn cut_ops(ir: &mut Ir, root: Op, choice: &mut Choice) {
    let (ops, mut cutter) = (choice.among(plain_ops(root, ir)), Cutter::new(root, ir));
    cutter.expose_operands(&ops, ir);
    cutter.erase(&ops, ir);
    cutter.finish(ir);
}

/// An op's users get its first operand of the same type, so the ops before and after it stay joined.
fn bypass(ops: &[Op], root: Op, ir: &mut Ir) {
    for &op in ops {
        for result in op.results(ir).to_vec() {
            // What was computed says more than what was given.
            let alike = op.operands(ir).iter().copied().filter(|operand| operand.ty(ir) == result.ty(ir));
            let is_given =
                |operand: &Value| operand.defining_op(ir).is_none_or(|source| source.operands(ir).is_empty());
            alike.min_by_key(is_given).into_iter().for_each(|operand| ir.replace_all_uses(result, operand));
        }
    }
    erase(ops, root, ir);
}

pub fn bypass_ops(ir: &mut Ir, root: Op, choice: &mut Choice) {
    bypass(&choice.among(plain_ops(root, ir)), root, ir);
}

/// Of a chain of ops of one kind and type, the first stays.
pub fn repeated_ops(ir: &mut Ir, root: Op, choice: &mut Choice) {
    let repeats = |op: &Op| match (op.operands(ir), op.results(ir)) {
        ([operand], [result]) => {
            operand.ty(ir) == result.ty(ir) && operand.defining_op(ir).is_some_and(|it| it.def(ir) == op.def(ir))
        }
        _ => false,
    };
    bypass(&choice.among(plain_ops(root, ir).filter(repeats)), root, ir);
}
