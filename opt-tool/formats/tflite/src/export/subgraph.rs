//! From a function or a region to a subgraph.

use relit_hlo::vhlo;
use relit_ir::{Attr, Diagnostic, Function, Ir, Location, Map, Name, Op, Region, Value, Verdict};
use relit_tflite_dialects::quantfork::AnyStats;
use relit_tflite_dialects::tfl::SparseData;

use super::tensor::lacks_data;
use super::{Exporter, Result};
use crate::attr_names::ENTRY_FUNCTION;
use crate::control_edges::Edge;
use crate::flat::Table;
use crate::operators::Builtin;
use crate::{locations, notes};

/// What becomes a subgraph.
pub struct Body {
    pub name: Name,
    pub owner: Op,
    pub region: Region,
    pub inputs: Vec<Value>,
    pub note: Table<'static>,
}

/// A subgraph that is being written.
#[derive(Default)]
pub struct Subgraph {
    pub tensors: Vec<Table<'static>>,
    pub operators: Vec<Table<'static>>,
    pub indices: Map<Value, i64>,
    /// The operator that each control token waits for.
    tokens: Map<Value, usize>,
    edges: Vec<Edge>,
    locations: Vec<Location>,
}

impl Subgraph {
    /// The tensors of `values`, which `user` needs. An operand that is left out is -1.
    pub fn indices(&self, values: &[Value], user: Op, ir: &Ir) -> Result<Vec<i64>> {
        let index = |value: &Value| if value.ty(ir).is_none() { Some(-1) } else { self.indices.get(value).copied() };
        let indices: Option<_> = values.iter().map(index).collect();
        indices.ok_or_else(|| user.error(ir, "uses a value from outside its region, which a subgraph cannot"))
    }

    pub fn add_tensor(&mut self, tensor: Table<'static>) -> i64 {
        self.tensors.push(tensor);
        self.tensors.len() as i64 - 1
    }
}

/// The attribute that holds a constant op's data.
fn constant_data(op: Op, ir: &Ir) -> Option<Attr> {
    match op.name(ir) {
        "arith.constant" | "tf.Const" | "tfl.pseudo_const" | "tfl.pseudo_qconst" | "stablehlo.constant" => {
            op.attr(ir, "value")
        }
        "vhlo.constant_v1" => op.attr(ir, "value").map(vhlo::unversioned),
        _ => Some(op.cast::<SparseData>(ir)?.compressed_data(ir)),
    }
}

/// The value whose tensor is also that of `value`.
fn without_statistics(mut value: Value, ir: &Ir) -> Value {
    while let Some(stats) = ir.producer::<AnyStats>(value) {
        value = stats.arg(ir);
    }
    value
}

/// A pass may have given an op the note of another kind of operator. Only that on its outputs then holds.
fn operator_note(op: Op, ir: &Ir) -> Result<Table<'static>> {
    let note = notes::of(op, "OperatorNote", ir)?;
    let is_own = note.get("operator").is_none()
        || note.case("operator") == Builtin::of_op(op.name(ir)).map_or("CUSTOM", |builtin| builtin.name);
    Ok(if is_own { note } else { Table::new("OperatorNote").with_fields(&note, &["outputs"]) })
}

/// The note on one of `count` tensors or regions. A list of another length is from before a pass changed them.
fn member_note<'n>(note: &'n Table<'static>, field: &str, index: usize, count: usize) -> Option<&'n Table<'static>> {
    note.tables(field).get(index).filter(|_| note.tables(field).len() == count)
}

fn noted_name<'n>(note: Option<&'n Table>) -> Option<&'n [u8]> {
    note.filter(|note| note.get("name").is_some()).map(|note| note.bytes("name"))
}

impl Exporter<'_> {
    /// Also reserves the names of an entry point's inputs and outputs.
    pub(super) fn function_body(&mut self, function: Function, name: Name) -> Result<Body> {
        let ir = self.ir;
        let results = function.body(ir).terminator(ir).map_or(&[][..], |op| op.operands(ir));
        for (side, values) in [("inputs", function.args(ir)), ("outputs", results)] {
            let listed = function.attr(ir, ENTRY_FUNCTION).and_then(|entry| entry.get(side)?.as_str());
            let Some(listed) = listed.filter(|listed| !listed.is_empty()) else { continue };
            let count = listed.split(',').count();
            relit_ir::ensure!(function, ir, count == values.len(), "has {} {side}, but names {count}", values.len());
            values
                .iter()
                .zip(listed.split(','))
                .for_each(|(&value, name)| self.names.fix(without_statistics(value, ir), name.trim()));
        }
        let note = notes::of(*function, "SubgraphNote", ir)?;
        Ok(Body { name, owner: *function, region: function.body(ir), inputs: function.args(ir).to_vec(), note })
    }

    /// Makes a region of `owner` a subgraph of its own, and returns the index of that.
    pub(super) fn outline(
        &mut self,
        owner: Op,
        region: Region,
        inputs: &[Value],
        owner_note: &Table<'static>,
    ) -> usize {
        let (ir, index) = (self.ir, self.subgraph_count);
        let name = Builtin::of_op(owner.name(ir)).expect("only builtins have subgraphs").region_name(index);
        let note = member_note(owner_note, "regions", region.index(ir), owner.regions(ir).len());
        let note = note.cloned().unwrap_or_else(|| Table::new("SubgraphNote"));
        self.pending.push_back(Body { name, owner, region, inputs: inputs.to_vec(), note });
        self.subgraph_count += 1;
        index
    }

    pub(super) fn subgraph(&mut self, body: &Body) -> Result<Table<'static>> {
        let (ir, mut subgraph) = (self.ir, Subgraph::default());
        let parts = body.region.only_block(ir).and_then(|block| Some((block, block.terminator(ir)?)));
        let (block, terminator) =
            parts.ok_or_else(|| body.owner.error(ir, "must have exactly one block to be a subgraph"))?;
        let name = noted_name(Some(&body.note)).map_or(body.name, Name::new);
        for (index, &input) in body.inputs.iter().enumerate() {
            let note = member_note(&body.note, "inputs", index, body.inputs.len());
            let name = self.names.choose(input, noted_name(note), || locations::input_name(name, index));
            self.add_value(&mut subgraph, input, name, None, note).map_err(|why| body.owner.plain_error(ir, why))?;
        }
        for op in block.ops_before_terminator(ir) {
            self.add_op(&mut subgraph, op)?;
        }
        for unused in body.note.tables("unused_tensors") {
            self.add_noted_tensor(&mut subgraph, unused);
        }
        let mut table = Table::new("SubGraph")
            .with("inputs", subgraph.indices(&body.inputs, body.owner, ir)?)
            .with("outputs", subgraph.indices(terminator.operands(ir), terminator, ir)?)
            .with("name", name.as_bytes());
        relit_ir::ensure!(terminator, ir, !table.ints("outputs").contains(&-1), "must return tensors from a subgraph");
        if self.options.debug_metadata {
            table.set("debug_metadata_index", self.locations.len());
            subgraph.operators.iter_mut().enumerate().for_each(|(index, it)| it.set("debug_metadata_index", index));
        }
        self.edges.push(subgraph.edges);
        self.locations.push(subgraph.locations);
        Ok(table.with("tensors", subgraph.tensors).with("operators", subgraph.operators))
    }

    fn add_op(&mut self, subgraph: &mut Subgraph, op: Op) -> Verdict {
        let ir = self.ir;
        match op.name(ir) {
            "tfl.no_value" => Ok(()),
            _ if let Some(stats) = op.cast(ir) => add_statistics(subgraph, stats, ir),
            "tfl.control_node" => {
                let inner = op.children(ir).next().ok_or_else(|| op.error(ir, "controls no op"))?;
                let (token, outputs) = op.results(ir).split_last().ok_or_else(|| op.error(ir, "has no token"))?;
                let index = subgraph.operators.len();
                let earlier = op.operands(ir).iter().filter_map(|token| subgraph.tokens.get(token));
                subgraph.edges.extend(earlier.map(|&earlier| (earlier, index)));
                subgraph.tokens.insert(*token, index);
                self.add_computation(subgraph, inner, outputs)?;
                let is_operator = subgraph.operators.len() > index || !self.unsupported.is_empty();
                relit_ir::ensure!(op, ir, is_operator, "must control an operator, not a constant");
                Ok(())
            }
            _ => self.add_computation(subgraph, op, op.results(ir)),
        }
    }

    /// Adds a constant or an operator, whose results the rest of the function knows as `results`.
    fn add_computation(&mut self, subgraph: &mut Subgraph, op: Op, results: &[Value]) -> Verdict {
        let (ir, data, note) = (self.ir, constant_data(op, self.ir), operator_note(op, self.ir)?);
        let operator = if data.is_none() && !lacks_data(op, ir) { self.operator(subgraph, op, &note)? } else { None };
        for (index, &result) in results.iter().enumerate() {
            let note = member_note(&note, "outputs", index, results.len());
            let name = match op.name(ir) {
                // The tools that read these comparisons find the compared tensor by this name.
                "tfl.NumericVerify" => {
                    let compared = subgraph.indices(&op.operands(ir)[..1], op, ir)?[0];
                    let name = String::from_utf8_lossy(subgraph.tensors[compared as usize].bytes("name"));
                    format!("NumericVerify/{name}:{compared}").into_bytes()
                }
                _ => self.names.choose(result, noted_name(note), || locations::result_name(op, index, ir)),
            };
            self.add_value(subgraph, result, name, data.map(|data| (op, data)), note)
                .map_err(|why| op.plain_error(ir, why))?;
        }
        if let Some((kind, mut operator)) = operator {
            operator.set("outputs", subgraph.indices(results, op, ir)?);
            operator.set("opcode_index", self.code(kind, &operator, &subgraph.tensors, &note));
            subgraph.operators.push(operator);
            subgraph.locations.push(op.location(ir));
        }
        Ok(())
    }
}

/// Statistics are no operator: they are the ranges of their operand's tensor.
fn add_statistics(subgraph: &mut Subgraph, op: AnyStats, ir: &Ir) -> Verdict {
    let index = subgraph.indices(op.operands(ir), *op, ir)?[0];
    let ranges = op.axis_stats(ir).unwrap_or(op.layer_stats(ir)).read::<Vec<f64>>();
    let ranges = ranges.ok_or_else(|| -> Diagnostic { op.error(ir, "must have dense statistics") })?;
    let bounds = |first| ranges.iter().skip(first).step_by(2).map(|&bound| bound as f32).collect::<Vec<_>>();
    let quantization = Table::new("QuantizationParameters").with("min", bounds(0)).with("max", bounds(1));
    let axis = op.axis(ir).unwrap_or(0);
    subgraph.tensors[index as usize].set("quantization", quantization.with("quantized_dimension", axis));
    subgraph.indices.insert(op.result(ir), index);
    Ok(())
}
