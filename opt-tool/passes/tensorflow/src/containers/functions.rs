//! Containers through calls, `tf.If`, `tf.Case` and `tf.While`.
//!
//! A function is decomposed in a copy, one for each way in which it gets containers. At the end, the first copy takes the
//! place of an original that is no longer needed.

use relit_ir::symbols::{SymbolInserter, Visibility};
use relit_rewrite::call_graph::referenced_functions;

use super::*;
use crate::control_flow::{functions_of, private_copy, retarget};
use crate::resources::freezing::INPUT_SHAPES;

/// For each of some values that is a container, its type and those of its companions.
pub(super) type Layout = Vec<Option<(Type, Container<Type>)>>;

#[derive(Clone)]
struct Decomposed {
    function: Function,
    results: Layout,
    /// For each result, the argument that it is.
    passed: Vec<Option<usize>>,
}

pub(super) struct Copies {
    module: Module,
    symbols: SymbolInserter,
    /// By the original, its arguments, and whether it is a loop's body. `None` while it is being made.
    made: Map<(Function, Layout, bool), Option<Decomposed>>,
    /// Each original with its first copy, and whether that is part of a branch or loop.
    firsts: Vec<(Function, Function, bool)>,
    depth: usize,
}

impl Decomposer {
    pub(super) fn layout(&self, values: &[Value], ir: &Ir) -> Layout {
        values.iter().map(|it| Some((it.ty(ir), self.containers.get(it)?.map(|value| value.ty(ir))))).collect()
    }

    /// The companions of those among `values` that are containers.
    pub(super) fn companions(&self, values: &[Value]) -> Vec<Value> {
        values.iter().filter_map(|value| self.containers.get(value)).flat_map(Container::values).collect()
    }

    /// Retypes the arguments of `block` that get containers, and adds their companions.
    pub(super) fn receive(&mut self, block: Block, layout: &Layout, ir: &mut Ir) {
        for (arg, part) in block.args(ir).to_vec().into_iter().zip(layout) {
            let Some((ty, container)) = part else { continue };
            ir.set_type(arg, *ty);
            self.containers.insert(arg, container.map(|ty| ir.add_arg(block, ty, arg.location(ir))));
        }
    }

    /// Inserts `new` for `op`, with results that have this layout. Their companions come last, if they are `returned`.
    pub(super) fn insert_giving(&mut self, op: Op, new: NewOp, layout: &Layout, returned: bool, ir: &mut Ir) -> Op {
        let own = op.result_types(ir).into_iter().zip(layout).map(|(old, part)| part.as_ref().map_or(old, |it| it.0));
        let added = layout.iter().flatten().filter(|_| returned).flat_map(|(_, container)| container.values());
        ir.cursor_before(op);
        let new = new.results(own.chain(added).collect::<Vec<_>>()).insert(ir);
        let mut added = new.results(ir)[layout.len()..].iter().copied();
        for (&result, part) in new.results(ir).iter().zip(layout).filter(|_| self.kind.is_value) {
            let container = part.as_ref().map(|(_, it)| it.map(|_| added.next().expect("it has a result")));
            self.containers.extend(container.map(|container| (result, container)));
        }
        new
    }

    pub(super) fn through_functions(&mut self, op: Op, first: usize, ir: &mut Ir) -> Verdict {
        let (functions, is_loop) = (functions_of(op, ir), op.is::<tf::While>(ir));
        let (arguments, mut layout, mut added) = (op.operands(ir)[first..].to_vec(), Layout::new(), Vec::new());
        for (at, (&argument, operand)) in arguments.iter().zip(op.operand_uses(ir).skip(first)).enumerate() {
            let receivers = functions.iter().filter_map(|function| function.args(ir).get(at).copied()).collect();
            let is_container = self.containers.contains_key(&argument);
            let passed = is_container.then(|| (self.kind.passed)(self, operand, receivers, ir)).transpose()?;
            added.extend(passed.iter().flat_map(Container::values));
            layout.push(passed.map(|container| (argument.ty(ir), container.map(|value| value.ty(ir)))));
        }
        let mut copies = Vec::new();
        for (index, &function) in functions.iter().enumerate() {
            let Some(copy) = self.copy(op, function, &layout, is_loop && index == 0, ir)? else {
                return self.refuse_containers(op, ir);
            };
            copies.push(copy);
        }
        retarget(op, ir, |old, _| Some(copies[functions.iter().position(|&it| it == old)?].function));
        let ends = &copies[..if is_loop { 1 } else { copies.len() }];
        let (results, noun) = (&ends[0].results, self.kind.noun);
        if layout.iter().chain(ends.iter().flat_map(|it| &it.results)).all(Option::is_none) {
            return Ok(());
        }
        let common =
            |at: usize| ends[0].passed[at].filter(|_| ends.iter().all(|it| it.passed[at] == ends[0].passed[at]));
        let agree = ends.iter().all(|it| it.results == *results) && results.len() == op.results(ir).len();
        ensure!(op, ir, agree, "gives a {noun} whose buffer depends on the branch");
        let is_carried = |at: usize| self.kind.is_value || layout[at].is_none() || common(at) == Some(at);
        let carries = !is_loop || *results == layout && (0..layout.len()).all(is_carried);
        ensure!(op, ir, carries, "carries a {noun} that its body replaces with another");

        let new = NewOp::new(op.def(ir)).operands(op.operands(ir)).operands(added).attrs(op.attrs(ir));
        let new = self.insert_giving(op, new, results, is_loop || self.kind.is_value, ir);
        // A handle that comes back is the one that went in.
        let is_handle = |at: &usize| !self.kind.is_value && results[*at].is_some();
        let value =
            |at: usize| Some(at).filter(is_handle).and_then(common).map_or(new.results(ir)[at], |it| arguments[it]);
        for (old, new) in op.results(ir).to_vec().into_iter().zip((0..results.len()).map(value).collect::<Vec<_>>()) {
            ir.replace_all_uses(old, new);
        }
        ir.erase(op);
        Ok(())
    }

    /// `None` for a function that has no body of one block, or that is being decomposed already.
    fn copy(
        &mut self,
        user: Op,
        original: Function,
        layout: &Layout,
        is_body: bool,
        ir: &mut Ir,
    ) -> Result<Option<Decomposed>, Diagnostic> {
        let key = (original, layout.clone(), is_body);
        if let Some(known) = self.copies.made.get(&key) {
            return Ok(known.clone());
        } else if original.body(ir).only_block(ir).is_none_or(|block| block.args(ir).len() != layout.len()) {
            return Ok(None);
        }
        ensure!(user, ir, self.copies.depth < relit_ir::MAX_NESTING, "is in calls that nest too deeply to decompose");
        let function = private_copy(original, self.kind.suffix, &mut self.copies.symbols, ir);
        let block = function.entry(ir).expect("it has one block");
        self.copies.made.insert(key.clone(), None);
        self.copies.firsts.push((original, function, user.is::<tf::Functional>(ir)));
        let (mut arg_attrs, mut result_attrs) = (function.arg_dictionaries(ir), function.result_dictionaries(ir));
        self.receive(block, layout, ir);
        self.copies.depth += 1;
        self.walk(function.body(ir), ir)?;
        self.copies.depth -= 1;

        let returned = block.terminator(ir).map_or(Vec::new(), |end| end.operands(ir).to_vec());
        if let Some(end) = block.terminator(ir).filter(|_| is_body || self.kind.is_value) {
            ir.set_operands(end, [&returned[..], &self.companions(&returned)].concat());
        }
        function.update_signature(ir);
        arg_attrs.resize(function.inputs(ir).len(), Attr::dictionary([]));
        result_attrs.resize(function.outputs(ir).len(), Attr::dictionary([]));
        function.set_dictionaries(ir, Function::ARG_ATTRS, arg_attrs);
        function.set_dictionaries(ir, Function::RESULT_ATTRS, result_attrs);
        if function.inputs(ir) != original.inputs(ir) {
            ir.remove_attr(function, INPUT_SHAPES);
        }
        ir.move_op(function, Place::End(self.copies.module.body_block(ir)));
        let passed = returned.iter().map(|it| it.argument_of(ir).map(|_| it.index(ir))).collect();
        let made = Decomposed { function, results: self.layout(&returned, ir), passed };
        self.copies.made.insert(key, Some(made.clone()));
        Ok(Some(made))
    }
}

impl Copies {
    pub(super) fn new(module: Module) -> Copies {
        Copies { module, symbols: SymbolInserter::new(module), made: Map::new(), firsts: Vec::new(), depth: 0 }
    }

    /// A copy takes its original's place if they have one signature. Otherwise nothing that stays may still name the
    /// original, and a public one must be part of a branch or loop.
    pub(super) fn replace_originals(mut self, kind: &Kind, ir: &mut Ir) {
        let mut seen = Set::new();
        self.firsts.retain(|&(original, ..)| seen.insert(original));
        let is_same = |original: Function, copy: Function| original.signature(ir) == copy.signature(ir);
        let may_change =
            |&&(original, copy, is_part): &&_| is_part || is_same(original, copy) || !original.is_public(ir);
        let mut replaced: Map<Function, Function> =
            self.firsts.iter().filter(may_change).map(|it| (it.0, it.1)).collect();
        let is_replaced = |op: &Op| op.cast::<Function>(ir).is_some_and(|it| replaced.contains_key(&it));
        let mut staying: Vec<Op> = self.module.children(ir).filter(|op| !is_replaced(op)).collect();
        while let Some(op) = staying.pop() {
            for named in op.walk::<Op>(ir).into_iter().flat_map(|user| referenced_functions(ir, user)) {
                if replaced.get(&named).is_some_and(|&copy| !is_same(named, copy)) {
                    replaced.remove(&named);
                    staying.push(*named);
                }
            }
        }

        let mut names = Map::new();
        for &(original, copy, is_part) in self.firsts.iter().filter(|it| replaced.contains_key(&it.0)) {
            let (name, mut visibility) = (original.sym_name(ir), original.visibility(ir));
            if !is_part
                && kind.hides_callees
                && visibility == Visibility::Public
                && upstream_fault!(ir, "callees-made-private", "A public function becomes private because it is called")
            {
                visibility = Visibility::Private;
            }
            names.insert(copy.sym_name(ir), name);
            ir.move_op(copy, Place::Before(*original));
            ir.erase(original);
            ir.set_attr(copy, relit_ir::symbols::SYMBOL_NAME, name);
            ir.set_visibility(copy, visibility);
        }
        ir.rename_symbol_uses(*self.module, &|name| names.get(&name).copied());
    }
}
