//! Which functions call which, and an order in which callees come before their callers.

use relit_ir::{Function, Ir, Map, Op, Set, View};

/// A directed graph over the functions with bodies in some op, as it was when it was built.
pub struct CallGraph {
    functions: Vec<Function>,
    index: Map<Function, usize>,
    callees: Vec<Vec<usize>>,
}

/// The ops of `function` at any depth, but not those of functions nested in it.
pub fn own_ops(ir: &Ir, function: Function) -> Vec<Op> {
    let mut ops = Vec::new();
    function.visit_preorder(ir, &mut |op| {
        let is_nested_function = op != *function && op.is::<Function>(ir);
        ops.extend((!is_nested_function).then_some(op));
        !is_nested_function
    });
    ops
}

/// The function of each symbol reference in `op`'s own attributes.
pub fn referenced_functions(ir: &Ir, op: Op) -> Vec<Function> {
    let mut functions = Vec::new();
    op.for_each_symbol_ref(ir, &mut |reference| {
        let scope = op.parent(ir).unwrap_or(op);
        functions.extend(ir.resolve_symbol(scope, reference).and_then(|symbol| symbol.cast::<Function>(ir)));
    });
    functions
}

impl CallGraph {
    /// With an edge for each direct call.
    pub fn of_calls(ir: &Ir, root: impl View) -> CallGraph {
        CallGraph::new(ir, root.op(), &|op| {
            op.resolve_callee(ir).and_then(|callee| callee.cast(ir)).into_iter().collect()
        })
    }

    /// With an edge for each mention of a function, such as the branches of a functional `if`.
    pub fn of_references(ir: &Ir, root: impl View) -> CallGraph {
        CallGraph::new(ir, root.op(), &|op| referenced_functions(ir, op))
    }

    fn new(ir: &Ir, root: Op, targets: &dyn Fn(Op) -> Vec<Function>) -> CallGraph {
        let mut functions = root.walk_preorder::<Function>(ir);
        functions.retain(|function| !function.is_declaration(ir));
        let index: Map<Function, usize> = functions.iter().copied().zip(0..).collect();
        let callees_of = |&function: &Function| {
            let mut seen = Set::new();
            let all = own_ops(ir, function).into_iter().flat_map(targets);
            all.filter_map(|callee| index.get(&callee).copied()).filter(|&callee| seen.insert(callee)).collect()
        };
        CallGraph { callees: functions.iter().map(callees_of).collect(), functions, index }
    }

    /// In the order of the IR.
    pub fn functions(&self) -> &[Function] {
        &self.functions
    }

    /// Each once, in order of first mention.
    pub fn callees(&self, caller: Function) -> impl Iterator<Item = Function> {
        self.index
            .get(&caller)
            .into_iter()
            .flat_map(|&caller| &self.callees[caller])
            .map(|&callee| self.functions[callee])
    }

    /// The groups of functions that can all reach each other, each after every group that it calls (Tarjan).
    pub fn components(&self) -> Vec<Vec<Function>> {
        const UNSEEN: usize = 0;
        const DONE: usize = usize::MAX;
        let (mut components, mut open) = (Vec::new(), Vec::new());
        // For each function, the lowest position on `open`, counted from 1, that it is known to reach.
        let mut lowest = vec![UNSEEN; self.functions.len()];
        for start in 0..self.functions.len() {
            let mut path = Vec::new();
            let mut entering = (lowest[start] == UNSEEN).then_some(start);
            loop {
                if let Some(node) = entering.take() {
                    open.push(node);
                    lowest[node] = open.len();
                    path.push((node, open.len(), 0));
                }
                let Some((node, position, next)) = path.last_mut() else { break };
                match self.callees[*node].get(*next) {
                    Some(&callee) if lowest[callee] == UNSEEN => entering = Some(callee),
                    Some(&callee) => (lowest[*node], *next) = (lowest[*node].min(lowest[callee]), *next + 1),
                    None => {
                        if lowest[*node] == *position {
                            let members = open.split_off(*position - 1);
                            members.iter().for_each(|&member| lowest[member] = DONE);
                            components.push(members.into_iter().rev().map(|member| self.functions[member]).collect());
                        }
                        path.pop();
                    }
                }
            }
        }
        components
    }
}
