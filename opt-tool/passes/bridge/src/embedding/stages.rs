//! Cutting the step of a training loop into the four stages of a model with embeddings.

use relit_analysis::{SideEffects, outline, placement, users_of_functions};
use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, TPUReplicatedInput, TPUReplicatedOutput};
use relit_tensorflow_dialects::tf_type;

use crate::marks::{self, CLUSTER, STATUS_OF};

/// On an op of the embedding cores: `forward` or `backward`, with `_sequential` if steps must not overlap.
pub const PHASE: &str = "_embedding_pipelining";

/// In the order in which a step runs them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Host,
    Forward,
    Core,
    Backward,
}

pub const STAGES: [Stage; 4] = [Stage::Host, Stage::Forward, Stage::Core, Stage::Backward];

pub struct Step {
    pub function: Function,
    /// The name of the TPU cluster, and the two ops that each function with a part of it needs.
    pub cluster: Name,
    frame: [Op; 2],
    stages: Map<Op, Stage>,
}

/// The ops and values of one stage.
pub struct Part {
    pub ops: Vec<Op>,
    pub inputs: Vec<Value>,
    pub outputs: Vec<Value>,
}

/// The marked ops of `module`, whose marks this removes.
fn take_marks(module: Module, ir: &mut Ir) -> Result<Vec<(Op, Stage)>, Diagnostic> {
    let mut marked = Vec::new();
    for op in module.walk::<Op>(ir) {
        let Some(phase) = ir.remove_attr(op, PHASE) else { continue };
        marked.push(match phase.as_str().unwrap_or_default() {
            "forward" | "forward_sequential" => (op, Stage::Forward),
            "backward" | "backward_sequential" => (op, Stage::Backward),
            other => {
                return Err(op.error(ir, format_args!("embedding op has unknown {PHASE} attribute value {other}.")));
            }
        });
    }
    Ok(marked)
}

/// The one `V` of the step, which must name `cluster` in its attribute `name`.
fn frame_op<V: OpKind>(function: Function, name: &str, cluster: Name, ir: &Ir) -> Result<Op, Diagnostic> {
    let [op] = function.children(ir).filter(|op| op.is::<V>(ir)).collect::<Vec<_>>()[..] else {
        return Err(function.error(ir, format_args!("number of {} in loop body is not 1", V::DEF.name)));
    };
    let own = marks::text(op, name, ir).unwrap_or("".into());
    ensure!(op, ir, own == cluster, "is not part of the replication region \"{cluster}\" vs \"{own}\"");
    Ok(op)
}

impl Step {
    /// The function that holds the marked ops, if there are any.
    pub fn find(module: Module, ir: &mut Ir) -> Result<Option<Step>, Diagnostic> {
        let marked = take_marks(module, ir)?;
        let Some(&(first, _)) = marked.first() else { return Ok(None) };
        let has_forward = marked.iter().any(|&(_, stage)| stage == Stage::Forward);
        ensure!(first, ir, has_forward, "embedding backwards pass op with no forwards pass ops.");
        let function = first.parent(ir).and_then(|parent| parent.cast::<Function>(ir));
        let function = function.filter(|function| function.body(ir).only_block(ir).is_some());
        let function = function.ok_or_else(|| first.error(ir, "must be directly in a function of one block"))?;
        let cluster = relit_tpu::required::<Name>(first, CLUSTER, ir)?;
        for &(op, _) in &marked {
            ensure!(op, ir, op.block(ir) == first.block(ir), "embedding ops in two different regions");
            ensure!(
                op,
                ir,
                marks::text(op, CLUSTER, ir) == Some(cluster),
                "embedding ops with different replication info"
            );
        }
        let metadata = frame_op::<tf::TPUReplicateMetadata>(function, CLUSTER, cluster, ir)?;
        let frame = [metadata, frame_op::<tf::TPUCompilationResult>(function, STATUS_OF, cluster, ir)?];
        ensure!(frame[1], ir, frame[1].is_unused(ir), "must be unused, as each stage is compiled on its own");
        Ok(Some(Step { function, cluster, frame, stages: marked.into_iter().collect() }))
    }

    /// The loop whose body the step is. Nothing else may use it.
    pub fn only_loop(&self, module: Module, ir: &Ir) -> Result<Option<tf::While>, Diagnostic> {
        let body = self.function;
        let users = users_of_functions(module, ir).remove(&body).unwrap_or_default();
        let is_loop = |user: &Op| user.cast::<tf::While>(ir).is_some_and(|op| op.body(ir) == body.sym_name(ir));
        if let Some(other) = users.iter().find(|user| !is_loop(user)) {
            return Err(other.error(ir, "non while use of function."));
        }
        match users[..] {
            [] => Ok(None),
            [only] if !body.contains(ir, only) => Ok(Some(tf::While::wrap(only))),
            [.., last] => Err(last.error(ir, "multiple users of function.")),
        }
    }

    fn block(&self, ir: &Ir) -> Block {
        self.function.entry(ir).expect("the step has a body")
    }

    pub fn returned<'a>(&self, ir: &'a Ir) -> &'a [Value] {
        self.block(ir).last_op(ir).expect("the step returns").operands(ir)
    }

    fn ops(&self, ir: &Ir) -> Vec<Op> {
        self.block(ir).ops_before_terminator(ir).filter(|op| !self.frame.contains(op)).collect()
    }

    /// Gives every op a stage, and returns the parts in the order of [`STAGES`].
    pub fn cut(&mut self, module: Module, ir: &mut Ir) -> Result<[Part; 4], Diagnostic> {
        self.spread(Stage::Forward, true, false, ir);
        self.spread(Stage::Backward, false, true, ir);
        let rest = self.ops(ir).into_iter().filter(|op| op.has_attr(ir, CLUSTER) && !self.stages.contains_key(op));
        self.stages.extend(rest.map(|op| (op, Stage::Core)).collect::<Vec<_>>());
        self.spread(Stage::Core, true, true, ir);
        // What is left has no way to the core, but may still use what the lookups give.
        for op in self.ops(ir).into_iter().filter(|op| !self.stages.contains_key(op)).collect::<Vec<_>>() {
            let latest = self.producers(op, ir).map(|producer| self.stages[&producer]).max();
            let latest = latest.filter(|&stage| stage != Stage::Host);
            self.stages.insert(op, latest.map_or(Stage::Host, |stage| stage.max(Stage::Core)));
        }
        self.check_order(module, ir)?;
        self.ops(ir).into_iter().for_each(|op| self.bridge_stages(op, ir));
        Ok(STAGES.map(|stage| {
            let ops: Vec<Op> = self.ops(ir).into_iter().filter(|op| self.stages[op] == stage).collect();
            Part { inputs: outline::inputs_of(&ops, ir), outputs: placement::escaping_results(&ops, ir), ops }
        }))
    }

    fn producers(&self, op: Op, ir: &Ir) -> impl Iterator<Item = Op> {
        op.operands(ir).iter().copied().chain(op.captures(ir)).filter_map(|input| input.defining_op(ir))
    }

    /// Adds to `stage` the ops without one that its ops need, or that need them.
    fn spread(&mut self, stage: Stage, to_producers: bool, to_users: bool, ir: &Ir) {
        let mut pending: Vec<Op> = self.ops(ir).into_iter().filter(|op| self.stages.get(op) == Some(&stage)).collect();
        while let Some(op) = pending.pop() {
            let users = op.users(ir).filter_map(|user| self.block(ir).find_ancestor(ir, user));
            let users = users.filter(|user| to_users && !user.has(ir, Flags::TERMINATOR));
            let next: Vec<Op> = self.producers(op, ir).filter(|_| to_producers).chain(users).collect();
            pending.extend(next.into_iter().filter(|&other| self.stages.try_insert(other, stage).is_ok()));
        }
    }

    /// No op may need a value of a later stage, or a variable as a later stage leaves it.
    fn check_order(&self, module: Module, ir: &Ir) -> Verdict {
        let effects = SideEffects::new(ir, module);
        let has_variable = |op: &Op| {
            let is_handle = |value: &Value| tf_type::is_resource(value.ty(ir));
            op.operands(ir).iter().any(is_handle)
        };
        for op in self.ops(ir) {
            let ordered =
                effects.predecessors(op).iter().copied().filter(|earlier| has_variable(earlier) && has_variable(&op));
            let mut needed = self.producers(op, ir).chain(ordered).filter_map(|earlier| self.stages.get(&earlier));
            ensure!(
                op,
                ir,
                needed.all(|&stage| stage <= self.stages[&op]),
                "depends on an op of a later stage of the step"
            );
        }
        Ok(())
    }

    /// A value of the cluster crosses to another stage as one value for each replica.
    fn bridge_stages(&mut self, op: Op, ir: &mut Ir) {
        let is_input = op.is::<TPUReplicatedInput>(ir);
        for result in
            op.results(ir).to_vec().into_iter().filter(|_| is_input || op.has_attr(ir, CLUSTER)).collect::<Vec<_>>()
        {
            let mut outputs = None;
            for stage in STAGES.into_iter().filter(|&stage| stage != self.stages[&op]).collect::<Vec<_>>() {
                let user_in_stage = |user: Op, ir: &Ir| {
                    let user = self.block(ir).find_ancestor(ir, user)?;
                    (self.stages.get(&user) == Some(&stage) && user.has_attr(ir, CLUSTER)).then_some(user)
                };
                let users = result.users(ir).filter_map(|user| user_in_stage(user, ir));
                let Some(first) = users.reduce(|a, b| if a.is_before(ir, b) { a } else { b }) else { continue };
                let input = if is_input {
                    NewOp::like(op, ir)
                } else {
                    let outputs = *outputs.get_or_insert_with(|| self.output_of(result, op, ir));
                    let input = TPUReplicatedInput::new(outputs.results(ir)).index(-1).is_mirrored_variable(false);
                    input.is_packed(false).annotate(tf::DEVICE, "").untyped()
                };
                ir.cursor_before(first);
                let input = input.result(result.ty(ir)).insert(ir);
                ir.replace_uses_if(result, input.result(ir), |operand, ir| {
                    user_in_stage(operand.user(ir), ir).is_some()
                });
                self.stages.insert(input, stage);
            }
            self.stages.extend(outputs.map(|outputs| (outputs, self.stages[&op])));
        }
    }

    fn output_of(&self, result: Value, op: Op, ir: &mut Ir) -> Op {
        let replicas = tf::TPUReplicateMetadata::wrap(self.frame[0]).num_replicas(ir).clamp(1, 1 << 20) as usize;
        ir.cursor_after(op);
        *TPUReplicatedOutput::new(result).annotate(tf::DEVICE, "").results(vec![result.ty(ir); replicas]).insert(ir)
    }

    /// Makes the ops of the cluster in `function` a cluster of their own, called `name`.
    pub fn give_own_cluster(&self, function: Function, name: &str, ir: &mut Ir) {
        let Some(entry) = function.entry(ir).filter(|_| function.children(ir).any(|op| op.has_attr(ir, CLUSTER)))
        else {
            return;
        };
        ir.at(Place::Start(entry), |ir| self.frame.iter().for_each(|&op| _ = ir.clone_op(op, &mut Mapping::new())));
        for op in function.walk::<Op>(ir) {
            for mark in [CLUSTER, STATUS_OF] {
                if op.has_attr(ir, mark) {
                    ir.set_attr(op, mark, name);
                }
            }
        }
    }

    /// Erases all but the return, which must no longer use any of it.
    pub fn erase_ops(&self, ir: &mut Ir) {
        let mut old: Vec<Op> = self.block(ir).ops(ir).filter(|op| self.stages.contains_key(op)).collect();
        old.extend(self.frame);
        old.into_iter().rev().for_each(|op| _ = ir.erase(op));
    }
}
