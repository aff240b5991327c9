//! The notes on a subgraph, its operators and its tensors: what the writer would not arrive at by itself.

use relit_ir::verify::verify_shell;
use relit_ir::{Name, Op, Set, Value, upstream_fault};
use relit_tflite_dialects::tfl::{ExternalConst, kernels};

use super::Importer;
use super::subgraph::Scope;
use crate::flat::Table;
use crate::operators::{self, Builtin, INTERMEDIATES};
use crate::tensors::{self, Role};
use crate::{Fallible, constants, details, flex, locations, notes, options, variables, versions};

/// How the operators of a model use one of its operator codes.
#[derive(Clone, Default)]
pub struct CodeUsage {
    /// `None` if none has the code.
    pub needed_version: Option<i64>,
    /// The writer would make this very code for them.
    is_regular: bool,
}

pub fn code_usage(model: &Table) -> Vec<CodeUsage> {
    let codes = model.tables("operator_codes");
    let mut usage = vec![CodeUsage::default(); codes.len()];
    for subgraph in model.tables("subgraphs") {
        for operator in subgraph.tables("operators") {
            let index = operator.int("opcode_index") as usize;
            let Some(code) = codes.get(index) else { continue };
            let needed = versions::needed(operators::name_of(code), operator, subgraph.tables("tensors"));
            usage[index].needed_version = usage[index].needed_version.max(Some(needed));
        }
    }
    let mut kinds = Set::new();
    for (code, usage) in codes.iter().zip(&mut usage) {
        usage.is_regular = usage.needed_version == Some(code.int("version"))
            && kinds.insert((operators::name_of(code), code.bytes("custom_code")));
    }
    usage
}

/// Whether `tf.entry_function` can list the name.
pub fn is_listable(name: &[u8]) -> bool {
    str::from_utf8(name).is_ok_and(|name| !name.contains(',') && name.trim() == name)
}

impl<'a> Importer<'a> {
    /// Notes what is irregular about the op of an operator, whose results the block knows as `results`.
    pub(super) fn note_operator(
        &mut self,
        scope: &Scope<'a>,
        operator: &Table<'a>,
        op: Op,
        results: &[Value],
    ) -> Fallible<()> {
        let (mut note, builtin) = (Table::new("OperatorNote"), self.builtin(operator)?);
        if !self.codes[operator.int("opcode_index") as usize].is_regular {
            note.store("version", self.code(operator)?.int("version"));
            note.store("needed_version", versions::needed(builtin.name, operator, scope.tensors));
        }
        let (given, written) = (operator.ints("inputs").len(), operators::written_operands(op, self.ir).len());
        let pads =
            upstream_fault!(self.ir, "padded-inputs", "inputs that an operator leaves out are written back as -1");
        if given != written && builtin.name != "RESHAPE" && !(pads && given < written) {
            note.store("input_count", given);
        }
        if operator.ints("mutating_variable_inputs").iter().any(|&mutates| mutates != 0) {
            note.copy(operator, &["mutating_variable_inputs"]);
        }
        note.set("custom_options_format", operator.int("custom_options_format"));
        note_options(operator, builtin, &mut note)?;
        self.note_intermediates(scope, operator, op, &mut note)?;
        // The model may be meant for a delegate.
        note.set("lacks_kernel", verify_shell(self.ir, op).is_ok() && kernels::check(op, self.ir).is_err());
        if !note.items.is_empty() {
            note.store("operator", builtin.code);
        }
        let mut outputs = Vec::new();
        for (at, (&index, &result)) in operator.ints("outputs").iter().zip(results).enumerate() {
            let name = locations::result_name(op, at, self.ir);
            outputs.push(self.tensor_note(scope, index, result, &name, Role::Computed)?);
        }
        set_if_any(&mut note, "outputs", outputs);
        let regions = self.regions_of(operator);
        let regions = regions.iter().filter_map(|index| self.region_notes.remove(index));
        set_if_any(&mut note, "regions", regions.collect());
        notes::attach(op, &note, self.ir);
        Ok(())
    }

    pub(super) fn note_constant(&mut self, scope: &Scope<'a>, index: i64, op: Op) -> Fallible<()> {
        let (mut note, name) = (Table::new("OperatorNote"), scope.tensor(index)?.bytes("name"));
        set_if_any(
            &mut note,
            "outputs",
            vec![self.tensor_note(scope, index, op.result(self.ir), name, Role::Constant)?],
        );
        notes::attach(op, &note, self.ir);
        Ok(())
    }

    /// The note on a subgraph, which will be written as `name`, and whose tensors `inputs` have become `arguments`.
    pub(super) fn subgraph_note(
        &mut self,
        scope: &Scope<'a>,
        name: Name,
        inputs: &[i64],
        arguments: &[Value],
    ) -> Fallible<Table<'a>> {
        let (mut note, mut input_notes) = (Table::new("SubgraphNote"), Vec::new());
        for (at, (&index, &argument)) in inputs.iter().zip(arguments).enumerate() {
            input_notes.push(self.tensor_note(
                scope,
                index,
                argument,
                &locations::input_name(name, at),
                Role::Computed,
            )?);
        }
        set_if_any(&mut note, "inputs", input_notes);
        if !scope.is_cut {
            let unused = unused_tensors(scope.subgraph).into_iter().map(|index| self.whole_tensor(scope, index));
            note.set_unless_empty("unused_tensors", unused.collect::<Fallible<Vec<_>>>()?);
        }
        Ok(note)
    }

    fn note_intermediates(
        &mut self,
        scope: &Scope<'a>,
        operator: &Table,
        op: Op,
        note: &mut Table<'a>,
    ) -> Fallible<()> {
        let indices = operator.ints("intermediates");
        let mut is_regular = op.has_attr(self.ir, INTERMEDIATES[0]);
        let mut whole = Vec::new();
        for (at, &index) in indices.iter().enumerate() {
            let tensor = self.whole_tensor(scope, index)?;
            is_regular = is_regular
                && tensor.bytes("name") == INTERMEDIATES[at].as_bytes()
                && tensors::note(&tensor, Role::Intermediate).items.is_empty()
                && ["data", "sparsity"].iter().all(|field| tensor.get(field).is_none())
                && tensor.int("is_variable") == 0;
            whole.push(tensor);
        }
        let forgets =
            upstream_fault!(self.ir, "renamed-intermediates", "an LSTM's intermediate tensors lose their names");
        if !(is_regular || forgets && op.has_attr(self.ir, INTERMEDIATES[0])) {
            note.set_unless_empty("intermediates", whole);
        }
        Ok(())
    }

    /// All that the model says of a tensor that has no value in the IR.
    fn whole_tensor(&mut self, scope: &Scope<'a>, index: i64) -> Fallible<Table<'a>> {
        let tensor = scope.tensor(index)?;
        let mut note = Table::new("TensorNote").with_fields(tensor, &tensors::FIELDS);
        note.set_unless_empty("data", self.copy_of_buffer(tensor.int("buffer"))?);
        self.note_parameters(scope, index, &mut note)?;
        Ok(note)
    }

    /// Adds to the note on a tensor those that hold its scales and zero points.
    pub(super) fn note_parameters(&mut self, scope: &Scope<'a>, index: i64, note: &mut Table<'a>) -> Fallible<()> {
        for (field, at) in details::parameters(scope.tensor(index)?) {
            let tensor = scope.tensor(at).map_err(|why| scope.about(index, why))?;
            let data = self.copy_of_buffer(tensor.int("buffer"))?;
            if data.is_empty() && !tensor.says("external_buffer") || details::of(tensor).is_some() {
                return Err(scope.about(index, format!("its {field} are no plain constant, which is not supported")));
            }
            self.spend(tensor.size())?;
            let mut parameter = Table::new("TensorNote").with_fields(tensor, &tensors::FIELDS);
            parameter.set_unless_empty("data", data);
            note.set(field, parameter);
        }
        Ok(())
    }

    /// The note on the tensor of `value`, which the writer would name `derived`.
    fn tensor_note(
        &mut self,
        scope: &Scope<'a>,
        index: i64,
        value: Value,
        derived: &[u8],
        role: Role,
    ) -> Fallible<Table<'a>> {
        let tensor = scope.tensor(index)?;
        let (mut note, name) = (tensors::note(tensor, role), tensor.bytes("name"));
        let keeps_name = match scope.listed.contains(&index) {
            true => is_listable(name),
            false => name == derived && !self.repeated_names.contains(name),
        };
        if !keeps_name {
            note.set("name", Name::new(name).as_bytes());
        }
        let is_variable = variables::is_variable(value, self.ir);
        if tensor.says("is_variable") != is_variable || is_variable && variables::merged_op(value, self.ir).is_some() {
            note.store("is_variable", tensor.int("is_variable"));
        }
        self.note_parameters(scope, index, &mut note)?;
        for field in details::PARAMETERS.into_iter().filter(|_| scope.blockwise.contains_key(&index)) {
            // The type has those numbers.
            note.table_mut(field).into_iter().for_each(|parameter| parameter.remove("data"));
        }
        if self.ir.producer::<ExternalConst>(value).is_none_or(|op| op.external_buffer(self.ir).is_none()) {
            note.copy(tensor, &["external_buffer"]);
        }
        if role == Role::Constant {
            if tensors::is_wide(tensor) && tensors::type_code(value.ty(self.ir).element()) != Ok(tensor.int("type")) {
                note = tensors::note(&tensors::narrowed(tensor), role).with_fields(&note, &["name", "is_variable"]);
                note.copy(tensor, &["type"]);
            } else if tensor.case("type") == "INT32" && constants::must_be_wide(value, self.ir) {
                note.copy(tensor, &["type"]);
            }
        } else if !scope.is_cut {
            note.copy(tensor, &["sparsity"]);
            note.set_unless_empty("data", self.copy_of_buffer(tensor.int("buffer"))?);
        }
        Ok(note)
    }
}

/// Stores the notes on a list of tensors or regions, unless all are empty.
fn set_if_any<'a>(note: &mut Table<'a>, field: &str, members: Vec<Table<'a>>) {
    if members.iter().any(|member| !member.items.is_empty()) {
        note.set(field, members);
    }
}

fn note_options<'a>(operator: &Table<'a>, builtin: Builtin, note: &mut Table<'a>) -> Fallible<()> {
    let Some(options) = operators::options_of(operator) else { return Ok(()) };
    // The options of a cast or reshape repeat its types or operands. Without that operand, they have become it.
    if builtin.options.is_none()
        && options.says_something()
        && (builtin.name, operator.ints("inputs").len()) != ("RESHAPE", 1)
    {
        note.copy(operator, &["builtin_options"]);
    }
    // A kernel may rely on how the attributes are encoded, such as on the kind of a list.
    if let Some(bytes) = options::attribute_field(options.def).map(|field| options.bytes(field.name))
        && !bytes.is_empty()
        && flex::reencode(bytes)? != bytes
    {
        note.set("attribute_bytes", bytes.to_vec());
    }
    Ok(())
}

fn unused_tensors(subgraph: &Table) -> Vec<i64> {
    let mut is_used = vec![false; subgraph.tables("tensors").len()];
    for user in subgraph.tables("operators").iter().chain([subgraph]) {
        for &index in ["inputs", "outputs", "intermediates"].iter().flat_map(|field| user.ints(field)) {
            is_used.get_mut(index as usize).into_iter().for_each(|is_used| *is_used = true);
        }
    }
    for (_, index) in subgraph.tables("tensors").iter().flat_map(details::parameters) {
        is_used.get_mut(index as usize).into_iter().for_each(|is_used| *is_used = true);
    }
    (0..).zip(is_used).filter(|(_, is_used)| !is_used).map(|(index, _)| index).collect()
}
