//! Decomposing stacks, tensor arrays and tensor lists into buffers: tensors with a row for each element that they may hold.
//!
//! A list becomes its buffer, and a stack or an array a local variable that holds it. What else there is to know of a
//! container, such as its size, is in its *companions*, which travel with it through control flow as further values.

pub mod arrays;
mod buffer;
mod functions;
pub mod lists;
mod regions;
pub mod separate_lists;
pub mod stacks;

use relit_analysis::{Origins, callees, users_of_functions};
use relit_core_dialects::builtin::Module;
use relit_core_dialects::tensor;
use relit_ir::Use;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::{tf, tf_type};

use crate::resources::bypass_identity;

/// The label of the companion that counts a container's elements.
const SIZE: &str = "size";

#[derive(Clone, PartialEq, Eq, Hash)]
struct Container<T = Value> {
    companions: Vec<(Name, T)>,
    /// Of a list: it is always full.
    is_fixed: bool,
    /// Of an array: it is a gradient, to which writes add.
    accumulates: bool,
}

impl Container {
    const ARRAY: Container = Container { companions: Vec::new(), is_fixed: false, accumulates: false };

    fn of_size(size: Value, is_fixed: bool) -> Container {
        Container { companions: vec![(SIZE.into(), size)], is_fixed, accumulates: false }
    }

    fn size(&self) -> Value {
        self.companion(SIZE).expect("a stack or a list has a size")
    }
}

impl<T: Copy> Container<T> {
    fn companion(&self, label: &str) -> Option<T> {
        self.companions.iter().find(|(known, _)| *known == label).map(|&(_, companion)| companion)
    }

    fn map<U>(&self, mut change: impl FnMut(T) -> U) -> Container<U> {
        let companions = self.companions.iter().map(|&(label, companion)| (label, change(companion))).collect();
        Container { companions, is_fixed: self.is_fixed, accumulates: self.accumulates }
    }

    fn values(&self) -> impl Iterator<Item = T> {
        self.companions.iter().map(|&(_, companion)| companion)
    }
}

/// One of the three kinds of container.
struct Kind {
    noun: &'static str,
    /// What the names of functions that get one end in.
    suffix: &'static str,
    /// Whether each change gives a new value, as for a list. Otherwise there is one handle throughout.
    is_value: bool,
    /// Whether TensorFlow's pass makes each function that it finds called private.
    hides_callees: bool,
    /// Rewrites one of the kind's own ops at the cursor, and says whether it was one.
    rewrite: fn(&mut Decomposer, Op, &mut Ir) -> Result<bool, Diagnostic>,
    /// The container that an operand is, as these arguments of functions get it.
    passed: fn(&mut Decomposer, Use, Vec<Value>, &mut Ir) -> Result<Container, Diagnostic>,
}

struct Decomposer {
    kind: &'static Kind,
    containers: Map<Value, Container>,
    /// Copies of buffers that are plain tensors, and that go once all lists are decomposed.
    stacked: Vec<Op>,
    copies: functions::Copies,
}

/// Starts from `@main`, or else from each public function that nothing calls.
fn decompose(kind: &'static Kind, module: Module, ir: &mut Ir) -> Verdict {
    let (mut roots, users) = (module.body_block(ir).ops_of::<Function>(ir), users_of_functions(module, ir));
    match ir.find_symbol::<Function>(module, "main") {
        Some(main) => roots = vec![main],
        None => roots.retain(|function| function.is_public(ir) && !users.contains_key(function)),
    }
    let mut decomposer =
        Decomposer { kind, containers: Map::new(), stacked: Vec::new(), copies: functions::Copies::new(module) };
    for root in roots {
        decomposer.walk(root.body(ir), ir)?;
        root.returns(ir).into_iter().try_for_each(|end| decomposer.refuse_containers(end, ir))?;
    }
    decomposer.stacked.into_iter().for_each(|copy| _ = ir.replace(copy, Vec::from(copy.operands(ir))));
    decomposer.copies.replace_originals(kind, ir);
    Ok(())
}

impl Decomposer {
    /// Rewrites all but the terminators that leave the region.
    fn walk(&mut self, region: Region, ir: &mut Ir) -> Verdict {
        for op in region.ops(ir).filter(|op| !op.is_region_exit(ir)).collect::<Vec<_>>() {
            ir.cursor_before(op);
            if self.bypass(op, ir).is_some() || (self.kind.rewrite)(self, op, ir)? {
                continue;
            }
            match callees(op, ir).filter(|_| !op.is::<tf::BatchFunction>(ir)) {
                Some(callees) => self.through_functions(op, callees.first_operand, ir)?,
                None => self.through_regions(op, ir)?,
            }
        }
        Ok(())
    }

    /// TensorFlow drops the identities of other values too.
    fn bypass(&self, op: Op, ir: &mut Ir) -> Rewrite {
        let is_identity = op.is::<tf::Identity>(ir) || op.is::<tf::IdentityN>(ir);
        let only_passes = is_identity || op.is::<tf::StopGradient>(ir) || op.is::<tf::Cast>(ir);
        if only_passes && op.operands(ir).iter().any(|operand| self.containers.contains_key(operand)) {
            self.replace(op, &Vec::from(op.operands(ir)), ir);
            return Some(());
        }
        bypass_identity(op, ir)
    }

    fn container(&self, value: Value, user: Op, ir: &Ir) -> Result<Container, Diagnostic> {
        self.containers.get(&value).cloned().ok_or_else(|| user.error(ir, format!("unknown {}", self.kind.noun)))
    }

    fn refuse_containers(&self, op: Op, ir: &Ir) -> Verdict {
        let takes_one = op.operands(ir).iter().any(|operand| self.containers.contains_key(operand));
        ensure!(op, ir, !takes_one, "takes a {}, which cannot be decomposed for it", self.kind.noun);
        Ok(())
    }

    /// Replaces `op`, with a cast wherever a user needs the old type of something that is no container.
    fn replace(&self, op: Op, values: &[Value], ir: &mut Ir) {
        ir.cursor_before(op);
        for (old, &new) in op.results(ir).to_vec().into_iter().zip(values) {
            let is_exact = self.containers.contains_key(&new) || tf::can_stand_for(ir, old, new);
            if !is_exact {
                let cast = tensor::Cast::new(new).result(old.ty(ir)).value(ir);
                ir.replace_uses_if(old, cast, |operand, ir| !tf::is_tf_op(operand.user(ir), ir));
            }
            ir.replace_all_uses(old, new);
        }
        ir.erase(op);
    }

    fn passed_whole(&mut self, operand: Use, _: Vec<Value>, ir: &mut Ir) -> Result<Container, Diagnostic> {
        Ok(self.containers[&operand.value(ir)].clone())
    }
}

/// The ops that use `handles`, here and in the functions that get them, in the order of the source.
fn users_of_handles(handles: impl IntoIterator<Item = Value>, ir: &Ir) -> Vec<Op> {
    let (mut pending, mut origins) = (Vec::from_iter(handles), Origins::default());
    let (mut seen, mut users) = (Set::new(), std::collections::BTreeSet::new());
    while let Some(handle) = pending.pop() {
        for operand in handle.uses(ir).filter(|_| !seen.contains(&handle)) {
            let user = operand.user(ir);
            users.insert(user);
            let results = user.results(ir).iter().copied().filter(|result| tf_type::is_resource(result.ty(ir)));
            let Some(callees) = callees(user, ir) else {
                pending.extend(results.filter(|&result| origins.of(ir, result) == origins.of(ir, handle)));
                continue;
            };
            let at = operand.index(ir).checked_sub(callees.first_operand);
            for function in callees.functions {
                pending.extend(at.and_then(|at| function.args(ir).get(at)));
                pending.extend(results.clone().filter(|it| origins.passed_argument(ir, function, it.index(ir)) == at));
            }
        }
        seen.insert(handle);
    }
    users.into_iter().collect()
}

/// The one static type among `types`.
fn common_shape(types: impl Iterator<Item = Type>) -> Option<Type> {
    let mut known = types.filter(|ty| ty.has_static_shape());
    known.next().filter(|&first| known.all(|ty| ty == first))
}

/// How many elements a container is made for.
fn capacity(count: Value, op: Op, ir: &Ir) -> Result<i64, Diagnostic> {
    count.single_int(ir).filter(|&count| count >= 0).ok_or_else(|| op.error(ir, "unknown max element count"))
}
