//! From a function or a region to a subgraph and its tensors.

use relit_core_dialects::quant::Quantized;
use relit_ir::{Attr, Dense, Diagnostic, Function, Ir, Location, Map, Name, Op, Region, Type, Value, Verdict};
use relit_tflite_dialects::tfl::quantization::Stateful;

use super::{Exporter, Result, names};
use crate::attr_names::{ENTRY_FUNCTION, IS_VARIABLE};
use crate::control_edges::Edge;
use crate::flat::Table;
use crate::{Fallible, constants, options, tensors};

/// What becomes a subgraph.
pub struct Body {
    pub name: Name,
    pub owner: Op,
    pub region: Region,
    pub inputs: Vec<Value>,
}

/// A subgraph that is being written.
#[derive(Default)]
pub struct Subgraph {
    pub tensors: Vec<Table<'static>>,
    pub operators: Vec<Table<'static>>,
    indices: Map<Value, i64>,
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
        "tfl.pseudo_sparse_const" | "tfl.pseudo_sparse_qconst" => op.attr(ir, "compressed_data"),
        "vhlo.constant_v1" => op.attr(ir, "value").map(options::unversioned),
        _ => None,
    }
}

fn is_marked_variable(value: Value, ir: &Ir) -> bool {
    value.defining_op(ir).is_some_and(|op| op.has_attr(ir, IS_VARIABLE))
}

/// Whether the runtime updates the tensor in place.
fn is_variable(value: Value, ir: &Ir) -> bool {
    let state_operands = |user: Op| user.interface::<Stateful>(ir).map_or(&[][..], |stateful| stateful.0);
    is_marked_variable(value, ir) || value.uses(ir).any(|it| state_operands(it.user(ir)).contains(&it.index(ir)))
}

/// The runtime starts a variable at zero, whatever its buffer holds. In a constant that is marked as a variable, a splat
/// only keeps it apart from the others.
fn is_lost_in_variable(value: Value, data: Attr, ir: &Ir) -> bool {
    let zero = Quantized::of(value.ty(ir)).and_then(Quantized::scale_and_zero_point).map(|(_, point)| point);
    let is_zero = |dense: Dense| {
        dense.bytes().iter().all(|&byte| byte == 0) || dense.is_splat() && zero.is_some_and(|it| it == dense.i64(0))
    };
    !data.as_dense().is_some_and(|dense| is_zero(dense) || dense.is_splat() && is_marked_variable(value, ir))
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
            values.iter().zip(listed.split(',')).for_each(|(&value, name)| self.names.fix(value, name.trim()));
        }
        Ok(Body { name, owner: *function, region: function.body(ir), inputs: function.args(ir).to_vec() })
    }

    /// Makes a region of `owner` a subgraph of its own, and returns the index of that.
    pub(super) fn outline(&mut self, owner: Op, region: Region, inputs: &[Value]) -> usize {
        let name = format!("{}_region{}", owner.name(self.ir), self.subgraph_count).into();
        self.pending.push_back(Body { name, owner, region, inputs: inputs.to_vec() });
        self.subgraph_count += 1;
        self.subgraph_count - 1
    }

    pub(super) fn subgraph(&mut self, body: &Body) -> Result<Table<'static>> {
        let (ir, mut subgraph) = (self.ir, Subgraph::default());
        let parts = body.region.only_block(ir).and_then(|block| Some((block, block.terminator(ir)?)));
        let (block, terminator) =
            parts.ok_or_else(|| body.owner.error(ir, "must have exactly one block to be a subgraph"))?;
        let prefix = if body.name == "main" { String::new() } else { format!("{}_", body.name) };
        for (index, &input) in body.inputs.iter().enumerate() {
            let name = self.names.choose(input, || format!("{prefix}arg{index}"));
            self.add_value(&mut subgraph, input, name, None).map_err(|why| body.owner.plain_error(ir, why))?;
        }
        for op in block.ops_before_terminator(ir) {
            self.add_op(&mut subgraph, op)?;
        }
        let mut table = Table::new("SubGraph")
            .with("inputs", subgraph.indices(&body.inputs, body.owner, ir)?)
            .with("outputs", subgraph.indices(terminator.operands(ir), terminator, ir)?)
            .with("name", body.name.as_bytes());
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
            "quantfork.stats" | "quantization.stats" => add_statistics(subgraph, op, ir),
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
        let (ir, data) = (self.ir, constant_data(op, self.ir));
        let mut operator = if data.is_none() { self.operator(subgraph, op)? } else { None };
        for (index, &result) in results.iter().enumerate() {
            let name = match op.name(ir) {
                // The tools that read these comparisons find the compared tensor by this name.
                "tfl.NumericVerify" => {
                    let compared = subgraph.indices(&op.operands(ir)[..1], op, ir)?[0];
                    let name = String::from_utf8_lossy(subgraph.tensors[compared as usize].bytes("name"));
                    format!("NumericVerify/{name}:{compared}").into_bytes()
                }
                _ => self.names.choose(result, || names::of_result(op, index, ir)),
            };
            self.add_value(subgraph, result, name, data.map(|data| (op, data)))
                .map_err(|why| op.plain_error(ir, why))?;
        }
        if let Some(operator) = &mut operator {
            operator.set("outputs", subgraph.indices(results, op, ir)?);
            self.raise_version(operator, &subgraph.tensors);
            subgraph.locations.push(op.location(ir));
        }
        subgraph.operators.extend(operator);
        Ok(())
    }

    fn add_value(
        &mut self,
        subgraph: &mut Subgraph,
        value: Value,
        name: Vec<u8>,
        constant: Option<(Op, Attr)>,
    ) -> Fallible<()> {
        let (ir, mut ty) = (self.ir, value.ty(self.ir));
        let (mut buffer, mut sparsity) = (self.add_buffer(&[][..]), None);
        if let Some((op, data)) = constant {
            if let Some(shape) = data.ty().and_then(Type::shape).filter(|_| ty.is_tensor() && !ty.has_static_shape()) {
                ty = Type::tensor(shape, ty.element());
            }
            sparsity = op.read(ir, "s_param").map(tensors::export_sparsity);
            let stored = data.ty().filter(|_| sparsity.is_some()).unwrap_or(ty);
            match self.shared_buffers.get(&(data, stored.element_count())).filter(|_| self.options.share_buffers) {
                Some(&shared) => buffer = shared,
                None => self.buffers[buffer] = constants::encode(data, stored)?,
            }
            self.shared_buffers.insert((data, stored.element_count()), buffer);
        }
        let mut tensor = tensors::export(ty)?.with("name", name);
        if tensor.get("quantization").is_none() {
            tensor.set("quantization", Table::new("QuantizationParameters"));
        }
        if let Some(sparsity) = sparsity {
            tensor.set("sparsity", sparsity);
        }
        match constant {
            _ if !is_variable(value, ir) => tensor.set("buffer", buffer),
            Some((_, data)) if is_lost_in_variable(value, data, ir) => {
                return Err("a variable tensor starts at zero, so a model file cannot hold its initial value".into());
            }
            _ => tensor.set("is_variable", true),
        }
        let index = subgraph.add_tensor(tensor);
        subgraph.indices.insert(value, index);
        Ok(())
    }
}

/// Statistics are no operator: they are the ranges of their operand's tensor.
fn add_statistics(subgraph: &mut Subgraph, op: Op, ir: &Ir) -> Verdict {
    let index = subgraph.indices(op.operands(ir), op, ir)?[0];
    let ranges = op.attr(ir, "axisStats").or(op.attr(ir, "layerStats")).and_then(Attr::read::<Vec<f64>>);
    let ranges = ranges.ok_or_else(|| -> Diagnostic { op.error(ir, "must have dense statistics") })?;
    let bounds = |first| ranges.iter().skip(first).step_by(2).map(|&bound| bound as f32).collect::<Vec<_>>();
    let quantization = Table::new("QuantizationParameters").with("min", bounds(0)).with("max", bounds(1));
    let axis = op.read::<i64>(ir, "axis").unwrap_or(0);
    subgraph.tensors[index as usize].set("quantization", quantization.with("quantized_dimension", axis));
    subgraph.indices.insert(op.result(ir), index);
    Ok(())
}
