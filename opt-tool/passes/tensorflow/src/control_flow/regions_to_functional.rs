//! Turns the region forms of branches, loops and generators into ops that name functions.
//!
//! Regions that only call functions, all with the same arguments, give way to those functions. Any others are
//! outlined, with copies of the constants that they use and their other captures as extra arguments.

use relit_analysis::outline::{outline, sink_constants};
use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::{Call, Func};
use relit_ir::LocationKind;
use relit_ir::symbols::SymbolInserter;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::Heir;
use relit_tensorflow_dialects::{tf, tf_type};

pub static PASS: Pass = pass!("tf-region-control-flow-to-functional", "Outline the regions of branches and loops", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let body = module.body_block(ir);
    let mut outliner = Outliner { body, symbols: SymbolInserter::new(module), name_counts: Map::new() };
    for op in body.ops_of::<Func>(ir).into_iter().rev().flat_map(|it| it.walk::<Op>(ir)).collect::<Vec<_>>() {
        if op.is_erased(ir) {
            continue;
        }
        ir.cursor_before(op);
        if let Some(op) = op.cast(ir) {
            outliner.convert_if(op, ir);
        } else if let Some(op) = op.cast(ir) {
            outliner.convert_case(op, ir);
        } else if let Some(op) = op.cast::<tf::WhileRegion>(ir) {
            ensure!(op, ir, op.forwards_unchanged(ir), "has a condition that changes the loop's values");
            outliner.convert_while(op, ir);
        } else if let Some(op) = op.cast(ir) {
            outliner.convert_generator(op, ir);
        }
    }
    Ok(())
}

/// The callee and arguments of a region that only yields the results of a call, apart from casts of the arguments.
/// A loop's condition may also pass the result through `tf.ToBool`.
fn lone_call(region: Region, ir: &Ir, is_condition: bool) -> Option<(Name, Vec<Value>)> {
    let mut ops = region.entry(ir)?.ops_reversed(ir).peekable();
    let mut yielded = ops.next()?.operands(ir);
    if is_condition {
        yielded = yielded.get(..1)?;
        if let Some(to_bool) = ops.next_if(|op| op.is::<tf::ToBool>(ir) && op.results(ir) == yielded) {
            yielded = to_bool.operands(ir);
        }
    }
    let call = ops.next()?.cast::<Call>(ir).filter(|call| call.op().results(ir) == yielded)?;
    let keeps_value = |cast: tf::Cast| tf_type::are_cast_compatible(&[cast.x(ir).ty(ir), cast.result_type(ir)]);
    let source = |&(mut value): &Value| {
        while let Some(cast) = ir.producer::<tf::Cast>(value).filter(|op| op.parent_region(ir) == Some(region)) {
            value = cast.x(ir);
        }
        value
    };
    require(ops.all(|op| op.cast(ir).is_some_and(keeps_value)))?;
    Some((call.callee(ir), call.operands(ir).iter().map(source).collect()))
}

/// The function that `region` only hands its own arguments to.
fn forwarded_to(region: Region, ir: &Ir, is_condition: bool) -> Option<Name> {
    lone_call(region, ir, is_condition).filter(|(_, arguments)| arguments == region.args(ir)).map(|(callee, _)| callee)
}

/// Sinks the constants that the regions of `op` use, and returns their other captures.
fn captures(op: Op, ir: &mut Ir) -> Vec<Value> {
    let (regions, mut seen) = (op.regions(ir).to_vec(), Set::new());
    regions.into_iter().flat_map(|region| sink_constants(ir, region)).filter(|&value| seen.insert(value)).collect()
}

/// Replaces `old` with `new`, which has results of the types `extra` too.
fn replace(old: Op, new: impl Build, extra: &[Type], ir: &mut Ir) {
    let new = new.inherit_with_defaults(old, ir).heir_of(old, ir).annotate("_xla_propagate_compile_time_consts", true);
    let new = new.results(old.result_types(ir)).results(extra).insert(ir).op();
    ir.replace(old, Vec::from(&new.results(ir)[..old.results(ir).len()]));
}

struct Outliner {
    body: Block,
    symbols: SymbolInserter,
    name_counts: Map<String, usize>,
}

impl Outliner {
    /// `wanted`, with a number after it if it has been given out before.
    fn unique(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while self.name_counts.contains_key(&name) {
            let count = self.name_counts.entry(wanted.to_owned()).or_default();
            *count += 1;
            name = format!("{wanted}{count}");
        }
        self.name_counts.insert(name.clone(), 0);
        name
    }

    /// What the names of the functions of `op` start with: the name of its node, or else of its kind.
    fn stem(&mut self, op: Op, ir: &Ir) -> String {
        let named = op.location(ir).find(|kind| matches!(kind, LocationKind::Named(..)));
        match named.map(Location::kind) {
            Some(LocationKind::Named(name, _)) => self.unique(name.split('@').next().unwrap_or_default()),
            _ => self.unique(op.name(ir)),
        }
    }

    fn outline(&mut self, region: Region, ir: &mut Ir, name: String, captures: &[Value]) -> Name {
        let function = outline(ir, region, name, captures);
        self.symbols.insert(ir, function, self.body.first_op(ir).map(Place::Before))
    }

    fn convert_if(&mut self, op: tf::IfRegion, ir: &mut Ir) {
        let branches = [
            ("then", op.then_branch(ir), op._then_func_name(ir)),
            ("else", op.else_branch(ir), op._else_func_name(ir)),
        ];
        let (then, otherwise, inputs) = match branches.map(|(_, region, _)| lone_call(region, ir, false)) {
            [Some((then, inputs)), Some((otherwise, others))] if inputs == others => (then, otherwise, inputs),
            _ => {
                let (inputs, mut stem) = (captures(*op, ir), None);
                let [then, otherwise] = branches.map(|(branch, region, given)| {
                    let name = match given.filter(|name| !name.is_empty()) {
                        Some(name) => self.unique(name),
                        None => format!("{}_{branch}", stem.get_or_insert_with(|| self.stem(*op, ir))),
                    };
                    self.outline(region, ir, name, &inputs)
                });
                (then, otherwise, inputs)
            }
        };
        // The functional form takes a condition of any type.
        let to_bool = ir.producer::<tf::ToBool>(op.cond(ir));
        let new = tf::If::new(to_bool.map_or(op.cond(ir), |it| it.input(ir)), inputs);
        replace(*op, new.then_branch(then).else_branch(otherwise), &[], ir);
        if let Some(unused) = to_bool.filter(|it| it.is_unused(ir)) {
            ir.erase(unused);
        }
    }

    fn convert_case(&mut self, op: tf::CaseRegion, ir: &mut Ir) {
        let (inputs, stem) = (captures(*op, ir), self.stem(*op, ir));
        let indices = 0..op.regions(ir).len();
        let outline = |index| self.outline(op.region(ir, index), ir, format!("{stem}_branch{index}"), &inputs);
        let branches = Attr::array(indices.map(outline).map(Attr::symbol));
        replace(*op, tf::Case::new(op.branch_index(ir), inputs).branches(branches), &[], ir);
    }

    fn convert_while(&mut self, op: tf::WhileRegion, ir: &mut Ir) {
        let (cond, body, extra) = match (forwarded_to(op.cond(ir), ir, true), forwarded_to(op.body(ir), ir, false)) {
            (Some(cond), Some(body)) => (cond, body, Vec::new()),
            _ => {
                // The loop carries its captures from one iteration to the next.
                let (extra, stem) = (captures(*op, ir), self.stem(*op, ir));
                ir.erase_operands(op.cond_yield(ir), |index| index > 0);
                let next = op.body_yield(ir);
                ir.set_operands(next, [next.operands(ir), &extra].concat());
                let cond = self.outline(op.cond(ir), ir, format!("{stem}_cond"), &extra);
                (cond, self.outline(op.body(ir), ir, format!("{stem}_body"), &extra), extra)
            }
        };
        let new = tf::While::new([op.input(ir), &extra].concat()).cond(cond).body(body);
        replace(*op, new, &ir.types_of(&extra), ir);
    }

    fn convert_generator(&mut self, op: tf::GeneratorDatasetRegion, ir: &mut Ir) {
        let mut stem = None;
        let [init, next, finalize] = [(0, "init"), (1, "next"), (2, "finalize")].map(|(index, step)| {
            let (region, mut arguments) = (op.region(ir, index), op.operand_group(ir, index).to_vec());
            let function = forwarded_to(region, ir, false).unwrap_or_else(|| {
                let (extra, stem) = (sink_constants(ir, region), stem.get_or_insert_with(|| self.stem(*op, ir)));
                arguments.extend(&extra);
                self.outline(region, ir, format!("{stem}_{step}"), &extra)
            });
            (arguments, Attr::symbol(function))
        });
        let new = tf::GeneratorDataset::new(init.0, next.0, finalize.0).inherit_with_defaults(op, ir);
        new.init_func(init.1).next_func(next.1).finalize_func(finalize.1).replace(op, ir);
    }
}
