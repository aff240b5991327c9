//! From a subgraph to a block, and from its tensors to values.

use relit_ir::{Build, Dense, Location, Map, Name, NewOp, Op, Place, Region, Set, Type, Value};
use relit_tflite_dialects::quantfork;
use relit_tflite_dialects::tfl::{self, quantization::Affine};

use super::{ImportOptions, Importer};
use crate::flat::Table;
use crate::origins::Origin;
use crate::tensors::{self, Role};
use crate::{Fallible, details, locations, member, operators};

/// The tensors that a block takes and returns.
pub struct Ends {
    pub inputs: Vec<i64>,
    pub outputs: Vec<i64>,
    /// The block is an entry point, which lists their names.
    pub are_listed: bool,
}

impl Ends {
    pub fn of(subgraph: &Table) -> Ends {
        Ends { inputs: subgraph.ints("inputs").to_vec(), outputs: subgraph.ints("outputs").to_vec(), are_listed: false }
    }

    pub fn are_those_of(&self, subgraph: &Table) -> bool {
        self.inputs == subgraph.ints("inputs") && self.outputs == subgraph.ints("outputs")
    }

    /// Takes the tensors that the options name instead.
    pub fn choose(&mut self, subgraph: &Table, options: &ImportOptions) -> Fallible<()> {
        let find = |name: &String| {
            let index = subgraph.tables("tensors").iter().position(|tensor| tensor.bytes("name") == name.as_bytes());
            index.map(|index| index as i64).ok_or_else(|| format!("there is no tensor '{name}'"))
        };
        for (names, indices) in [(&options.inputs, &mut self.inputs), (&options.outputs, &mut self.outputs)] {
            if !names.is_empty() {
                *indices = names.iter().map(find).collect::<Fallible<_>>()?;
            }
        }
        Ok(())
    }

    /// Whether an output depends on each operator.
    fn needed(&self, operators: &[Table]) -> Vec<bool> {
        let given: Set<_> = self.inputs.iter().collect();
        let mut wanted: Set<_> = self.outputs.iter().collect();
        let mut needed = vec![false; operators.len()];
        for (index, operator) in operators.iter().enumerate().rev() {
            if operator.ints("outputs").iter().any(|output| wanted.contains(output) && !given.contains(output)) {
                needed[index] = true;
                wanted.extend(operator.ints("inputs"));
            }
        }
        needed
    }
}

/// A subgraph that is being read.
pub struct Scope<'a> {
    pub subgraph: &'a Table<'a>,
    pub tensors: &'a [Table<'a>],
    /// The user asked for only a part of it.
    pub is_cut: bool,
    /// The tensors whose names an entry point lists.
    pub listed: Set<i64>,
    values: Map<i64, Value>,
    constants: Vec<(i64, Op)>,
    /// The tensors that some operator takes as anything but its weights.
    pub activations: Set<i64>,
    /// The tensors that a custom operator takes.
    pub custom_inputs: Set<i64>,
    /// The types of the tensors whose scales were found in others.
    pub blockwise: Map<i64, Type>,
    pub variable_count: i64,
}

impl<'a> Scope<'a> {
    pub fn tensor(&self, index: i64) -> Fallible<&'a Table<'a>> {
        member(self.tensors, index, "tensor")
    }

    pub fn ty(&self, index: i64, role: Role) -> Fallible<Type> {
        let ty = tensors::import(self.tensor(index)?, role).map_err(|why| self.about(index, why))?;
        Ok(self.with_blocks(index, ty))
    }

    /// `ty`, with the scales of the tensor if they are in others.
    pub fn with_blocks(&self, index: i64, ty: Type) -> Type {
        self.blockwise.get(&index).map_or(ty, |blockwise| ty.with_element(blockwise.element()))
    }

    pub fn about(&self, index: i64, why: String) -> String {
        format!("tensor {index} ('{}'): {why}", String::from_utf8_lossy(self.tensors[index as usize].bytes("name")))
    }
}

impl<'a> Importer<'a> {
    /// Adds the block of a subgraph to `region`, and returns the note on the subgraph.
    pub(super) fn fill(
        &mut self,
        region: Region,
        index: usize,
        ends: &Ends,
        location: Location,
        terminator: &str,
    ) -> Fallible<Table<'a>> {
        let (subgraph, prunes) = (&self.model.tables("subgraphs")[index], self.options.prune && index == 0);
        let (operators, mut scope) = (subgraph.tables("operators"), self.scope(subgraph, ends, prunes));
        self.spend_on_tensors(&scope, ends)?;
        self.find_blocks(&mut scope)?;
        let block = self.ir.add_block(region, &[]);
        self.ir.set_cursor(Place::End(block));
        for &input in &ends.inputs {
            let argument = self.ir.add_arg(block, scope.ty(input, Role::Computed)?, location);
            self.define(&mut scope, input, argument)?;
        }
        // Where the subgraph is cut, an input takes the place of an operator's output.
        let replaced: Set<_> = ends.inputs.iter().filter(|_| scope.is_cut).collect();
        let needed = if prunes { ends.needed(operators) } else { vec![true; operators.len()] };
        let (waits_for, mut tokens, mut made) = (self.control_inputs(index, operators.len())?, Map::new(), Vec::new());
        for (at, operator) in operators.iter().enumerate().filter(|(at, _)| needed[*at]) {
            let location = self.operator_location(subgraph, operator, &scope);
            let inner = location
                .and_then(|it| self.operator(&mut scope, operator, it))
                .map_err(|why| format!("operator {at}: {why}"))?;
            let code = self.code(operator)?;
            let kind = if code.says("custom_code") {
                Name::new(code.bytes("custom_code"))
            } else {
                operators::name_of(code).into()
            };
            self.add_origin(inner, &scope, index, Some((at, kind)), operator.ints("outputs").first().copied());
            let mut op = inner;
            if let Some(earlier) = waits_for.get(&at) {
                op = self.control(op, earlier.iter().filter_map(|earlier| tokens.get(earlier).copied()).collect());
                tokens.insert(at, op.results(self.ir)[operator.ints("outputs").len()]);
            }
            let results = op.results(self.ir).to_vec();
            for (output, &result) in operator.ints("outputs").iter().zip(&results) {
                if !replaced.contains(output) {
                    self.define(&mut scope, *output, result)?;
                }
            }
            made.push((operator, inner, results));
        }
        let results =
            ends.outputs.iter().map(|&output| scope.tensor(output).and_then(|_| self.value(&mut scope, output)));
        let results = results.collect::<Fallible<Vec<_>>>()?;
        NewOp::new(self.ir.registry().op(terminator)).at(self.location).operands(results).insert(self.ir);

        // What a note must say depends on how values are used, so these come last.
        for (operator, op, results) in made {
            self.note_operator(&scope, operator, op, &results)?;
        }
        for &(tensor, op) in &scope.constants {
            self.note_constant(&scope, tensor, op)?;
            self.add_origin(op, &scope, index, None, Some(tensor));
        }
        let arguments = block.args(self.ir).to_vec();
        self.subgraph_note(&scope, self.written_name(index), &ends.inputs, &arguments)
    }

    fn add_origin(
        &mut self,
        op: Op,
        scope: &Scope,
        subgraph: usize,
        operator: Option<(usize, Name)>,
        tensor: Option<i64>,
    ) {
        let tensor = tensor.and_then(|index| Some((index, Name::new(scope.tensor(index).ok()?.bytes("name")))));
        self.origins.add(op, Origin { subgraph: (subgraph, self.written_name(subgraph)), operator, tensor }, self.ir);
    }

    fn find_blocks(&mut self, scope: &mut Scope<'a>) -> Fallible<()> {
        for (tensor, index) in scope.tensors.iter().zip(0..).filter(|(tensor, _)| details::of(tensor).is_some()) {
            let mut note = Table::new("TensorNote").with_fields(tensor, &["quantization"]);
            self.note_parameters(scope, index, &mut note)?;
            let ty = tensors::import(tensor, Role::Computed).ok().and_then(|ty| details::import(ty, &note));
            scope.blockwise.extend(ty.map(|ty| (index, ty)));
        }
        Ok(())
    }

    /// A tensor is read again wherever it is listed, except as an operator's input. Inputs are named after the subgraph.
    fn spend_on_tensors(&mut self, scope: &Scope, ends: &Ends) -> Fallible<()> {
        self.spend(scope.subgraph.bytes("name").len().saturating_mul(ends.inputs.len()))?;
        let operators = scope.subgraph.tables("operators").iter();
        let lists = operators.flat_map(|it| [it.ints("outputs"), it.ints("intermediates")]);
        let listed = lists.flatten().chain(&ends.inputs).chain(&ends.outputs);
        listed.filter_map(|&index| scope.tensor(index).ok()).try_for_each(|tensor| self.spend(tensor.size()))
    }

    fn scope(&self, subgraph: &'a Table<'a>, ends: &Ends, prunes: bool) -> Scope<'a> {
        let (mut activations, mut custom_inputs) = (Set::new(), Set::new());
        for operator in subgraph.tables("operators") {
            if self.builtin(operator).is_ok_and(|it| it.name == "CUSTOM") {
                custom_inputs.extend(operator.ints("inputs"));
            }
            let weights = self.builtin(operator).ok().and_then(|it| Some(it.def.interfaces.get::<Affine>()?.weights));
            let inputs = operator.ints("inputs").iter().enumerate();
            activations.extend(inputs.filter(|(at, _)| Some(*at) != weights).map(|(_, &input)| input));
        }
        Scope {
            subgraph,
            tensors: subgraph.tables("tensors"),
            is_cut: prunes || !ends.are_those_of(subgraph),
            listed: ends.inputs.iter().chain(&ends.outputs).copied().filter(|_| ends.are_listed).collect(),
            values: Map::new(),
            constants: Vec::new(),
            activations,
            custom_inputs,
            blockwise: Map::new(),
            variable_count: 0,
        }
    }

    /// For each operator at either end of a control edge, those that it waits for, in order.
    fn control_inputs(&self, subgraph: usize, operator_count: usize) -> Fallible<Map<usize, Vec<usize>>> {
        let (mut edges, mut inputs) = (self.edges.get(subgraph).cloned().unwrap_or_default(), Map::<_, Vec<_>>::new());
        edges.sort_unstable();
        edges.dedup();
        for (from, to) in edges {
            if from >= to || to >= operator_count {
                return Err(format!("operator {to} cannot wait for operator {from}"));
            }
            inputs.entry(from).or_default();
            inputs.entry(to).or_default().push(from);
        }
        Ok(inputs)
    }

    /// Wraps `op` in a control node.
    fn control(&mut self, op: Op, tokens: Vec<Value>) -> Op {
        let ir = &mut *self.ir;
        let node = tfl::ControlNode::new(tokens).at(op.location(ir)).results(op.result_types(ir));
        let node = node.result(tfl::control_type()).insert(ir);
        let block = ir.add_block(node.body(ir), &[]);
        ir.move_op(op, Place::End(block));
        ir.at(Place::End(block), |ir| tfl::Yield::new(op.results(ir)).at(op.location(ir)).insert(ir));
        *node
    }

    fn tensor_location(&self, tensor: &Table) -> Location {
        Location::named(Name::new(tensor.bytes("name")), self.location)
    }

    fn operator_location(&self, subgraph: &Table, operator: &Table, scope: &Scope) -> Fallible<Location> {
        let recorded = member(&self.locations, subgraph.int("debug_metadata_index"), "subgraph")
            .and_then(|locations| member(locations, operator.int("debug_metadata_index"), "operator"));
        let parts = operator.ints("outputs").iter().map(|&output| Ok(self.tensor_location(scope.tensor(output)?)));
        Ok(match recorded {
            Ok(&location) => locations::wrap(vec![location]),
            Err(_) if parts.len() == 0 => self.location,
            Err(_) if parts.len() > 1 && locations::may_leave_unmarked(self.ir) => {
                Location::fused(parts.collect::<Fallible<Vec<_>>>()?, None)
            }
            Err(_) => locations::wrap(parts.collect::<Fallible<_>>()?),
        })
    }

    /// Makes `value` that of a tensor, by way of the tensor's statistics if it has any.
    fn define(&mut self, scope: &mut Scope, index: i64, mut value: Value) -> Fallible<Value> {
        let (tensor, ty) = (scope.tensor(index)?, value.ty(self.ir));
        if let Some(table) = tensors::statistics(tensor) {
            let (mins, maxes) = (table.floats("min"), table.floats("max"));
            let floats = |shape: &[i64], values: Vec<f32>| {
                Dense::from_f64s(Type::tensor(shape, Type::f32()), values.into_iter().map(f64::from))
            };
            let whole =
                vec![mins.iter().copied().fold(mins[0], f32::min), maxes.iter().copied().fold(maxes[0], f32::max)];
            let mut stats = quantfork::Stats::new(value).at(self.tensor_location(tensor)).result(ty);
            if mins.len() > 1 {
                let each = floats(
                    &[mins.len() as i64, 2],
                    mins.iter().zip(maxes).flat_map(|(&min, &max)| [min, max]).collect(),
                );
                stats = stats.axis_stats(each).axis(table.int("quantized_dimension"));
            }
            value = stats.layer_stats(floats(&[2], whole)).value(self.ir);
        }
        match scope.values.insert(index, value) {
            Some(_) => Err(scope.about(index, "it is written twice, or after it is read".into())),
            None => Ok(value),
        }
    }

    /// The value of a tensor. A constant is made where it is first needed, and -1 is an operand that is left out.
    pub(super) fn value(&mut self, scope: &mut Scope, index: i64) -> Fallible<Value> {
        if let Some(&value) = scope.values.get(&index) {
            return Ok(value);
        }
        if index == -1 {
            let none = tfl::NoValue::unit().at(self.location).value(self.ir);
            return Ok(*scope.values.entry(index).or_insert(none));
        }
        let tensor = scope.tensor(index)?;
        let constant = self.constant(scope, index, tensor).map_err(|why| scope.about(index, why))?;
        let op = constant.at(self.tensor_location(tensor)).insert(self.ir);
        scope.constants.push((index, op));
        self.define(scope, index, op.result(self.ir))
    }
}
