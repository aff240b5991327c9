//! From an op to an operator of a builtin kind.

use relit_core_dialects::func::Call;
use relit_hlo::vhlo;
use relit_ir::{Attr, Ir, Name, NamedAttr, Op, Region, Type, Value, Verdict, ensure};
use relit_tflite_dialects::tfl::{DerivedAttr, FILE_NOTE, kernels};

use super::subgraph::Subgraph;
use super::{Exporter, Result};
use crate::flat::schema::{self, Field, TableDef};
use crate::flat::{Item, Table};
use crate::operators::{self, Builtin, INTERMEDIATES, OPTION_FIELDS};
use crate::options::{self, EXTRA_ATTRIBUTES, Reference, UNSTORED_LISTS};
use crate::tensors::{self, Role};
use crate::{flex, stablehlo, versions};

/// Old runtimes read the code from a field of one byte, where this stands for all greater ones.
const GREATEST_OLD_CODE: i64 = 127;

/// What an operator code says, apart from its version.
pub enum Kind {
    Builtin(Builtin),
    Custom(Name),
}

/// The call that is all of a region.
fn only_call(region: Region, ir: &Ir) -> Option<Call> {
    let block = region.only_block(ir)?;
    let (call, terminator) = (block.first_op(ir)?.cast::<Call>(ir)?, block.last_op(ir)?);
    (call.next(ir) == Some(terminator) && terminator.operands(ir) == call.results(ir)).then_some(call)
}

/// The values that the branches of a `tfl.if` take from around it.
fn branch_inputs(op: Op, ir: &Ir) -> Vec<Value> {
    match [0, 1].map(|index| only_call(op.region(ir, index), ir)) {
        [Some(a), Some(b)] if (*a).operands(ir) == (*b).operands(ir) => (*a).operands(ir).to_vec(),
        _ => op.captures(ir).into_iter().filter(|value| !value.ty(ir).is_none()).collect(),
    }
}

impl Exporter<'_> {
    /// The operator, without its outputs and its code. `None` if the op is noted as unsupported instead.
    pub(super) fn operator(
        &mut self,
        subgraph: &mut Subgraph,
        op: Op,
        note: &Table<'static>,
    ) -> Result<Option<(Kind, Table<'static>)>> {
        let (ir, mut inputs) = (self.ir, operators::written_operands(op, self.ir).to_vec());
        if op.name(ir) == "tfl.if" {
            inputs.extend(branch_inputs(op, ir));
        }
        let mut indices = subgraph.indices(&inputs, op, ir)?;
        // Some kernels tell an input that is left off the end from one that is -1.
        if note.get("input_count").is_some() {
            let given = indices.iter().rposition(|&index| index != -1).map_or(0, |last| last + 1);
            indices.resize((note.int("input_count") as usize).min(op.operands(ir).len()).max(given), -1);
        }
        let noted = ["mutating_variable_inputs", "custom_options_format", "builtin_options"];
        let mut operator = Table::new("Operator").with_fields(note, &noted).with("inputs", indices);
        self.add_intermediates(subgraph, op, note, &mut operator)?;
        let Some(builtin) = Builtin::of_op(op.name(ir)).filter(|builtin| builtin.name != "CUSTOM") else {
            let custom = self.custom_operator(op)?;
            return Ok(custom.map(|(name, options)| (Kind::Custom(name), operator.with("custom_options", options))));
        };
        let is_allowed = self.options.builtin_ops || op.dialect_name(ir) != "tfl";
        ensure!(op, ir, is_allowed, "is a TFLite builtin op but builtin emission is not enabled");
        let is_allowed = self.options.stablehlo_ops || !builtin.is_vhlo();
        ensure!(op, ir, is_allowed, "is a StableHLO op but their emission is not enabled");
        if self.options.check_kernels && !note.says("lacks_kernel") {
            kernels::check(op, ir).map_err(|why| {
                let error = op.error(ir, format_args!("cannot run in LiteRT: {why}"));
                error.note("--check-kernels=false writes it anyway, as for a delegate")
            })?;
        }
        let attrs = option_attrs(op, builtin, ir)?;
        if let Some(def) = builtin.options {
            let has_case = |name: &&str| operator.def.field(name).is_some_and(|it| it.value_of(def.name).is_some());
            let field = OPTION_FIELDS.into_iter().find(has_case).expect("options are in one of the unions");
            operator.set(field, self.builtin_options(op, def, &attrs, &inputs, note)?);
        }
        Ok(Some((Kind::Builtin(builtin), operator)))
    }

    /// The index of an operator's code, which is added on first use. Its version becomes at least what the operator needs.
    pub(super) fn code(&mut self, kind: Kind, operator: &Table, tensors: &[Table], note: &Table) -> usize {
        let (number, custom, needed) = match kind {
            Kind::Builtin(builtin) => (builtin.code, None, versions::needed(builtin.name, operator, tensors)),
            Kind::Custom(name) => {
                (schema::value_of("BuiltinOperator", "CUSTOM").expect("the schema has custom operators"), Some(name), 1)
            }
        };
        // A version below the needed one stands only until a pass changes what is needed.
        let least = if needed == note.int("needed_version") { i64::MIN } else { needed };
        let noted = note.get("version").map(|_| note.int("version").max(least));
        let index = *self.code_indices.entry((number, custom, noted)).or_insert_with(|| {
            let mut table = Table::new("OperatorCode").with("deprecated_builtin_code", number.min(GREATEST_OLD_CODE));
            if let Some(name) = custom {
                table.set("custom_code", name.as_bytes());
            }
            self.codes.push(table.with("builtin_code", number));
            self.codes.len() - 1
        });
        let code = &mut self.codes[index];
        if custom.is_none() || noted.is_some() {
            code.store("version", noted.unwrap_or(needed.max(code.int("version"))));
        }
        index
    }

    /// Adds the tensors that hold the quantization of an LSTM's inner values.
    fn add_intermediates(
        &mut self,
        subgraph: &mut Subgraph,
        op: Op,
        note: &Table<'static>,
        operator: &mut Table,
    ) -> Verdict {
        let (ir, noted, mut indices) = (self.ir, note.tables("intermediates"), Vec::new());
        let has_them = Builtin::of_op(op.name(ir)).is_some_and(|it| it.def.attr(INTERMEDIATES[0]).is_some());
        ensure!(op, ir, !has_them || op.children(ir).next().is_none(), "has a body, which a model file cannot hold");
        for (index, name) in INTERMEDIATES.into_iter().enumerate().filter(|_| has_them) {
            let Some(ty) = op.read::<Type>(ir, name) else { continue };
            indices.push(match noted.get(index).filter(|it| tensors::import(it, Role::Intermediate) == Ok(ty)) {
                Some(noted) => self.add_noted_tensor(subgraph, noted),
                None => {
                    subgraph.add_tensor(tensors::export(ty).map_err(|why| op.plain_error(ir, why))?.with("name", name))
                }
            });
        }
        ensure!(op, ir, indices.len() % INTERMEDIATES.len() == 0, "must have all of its intermediates or none");
        if indices.is_empty() {
            indices.extend(noted.iter().map(|tensor| self.add_noted_tensor(subgraph, tensor)));
        }
        if has_them || !indices.is_empty() {
            operator.set("intermediates", indices);
        }
        Ok(())
    }

    fn builtin_options(
        &mut self,
        op: Op,
        def: &'static TableDef,
        attrs: &[NamedAttr],
        inputs: &[Value],
        note: &Table<'static>,
    ) -> Result<Table<'static>> {
        let (ir, mut table) = (self.ir, Table::new(def.name));
        let mut regions = op.regions(ir).iter().copied();
        for field in &def.fields {
            let item = match options::reference(field) {
                Some(reference) => self.subgraph_field(op, field, reference, &mut regions, inputs, note)?,
                None => {
                    let Some(attr) = NamedAttr::find(attrs, options::attr_name(field)) else { continue };
                    options::export(field, attr)
                        .map_err(|why| op.error(ir, format_args!("cannot be exported: {why}")))?
                }
            };
            table.set(field.name, item);
        }
        restore_attribute_bytes(&mut table, note);
        Ok(table)
    }

    fn subgraph_field(
        &mut self,
        op: Op,
        field: &Field,
        reference: Reference,
        regions: &mut dyn Iterator<Item = Region>,
        inputs: &[Value],
        note: &Table<'static>,
    ) -> Result<Item<'static>> {
        let ir = self.ir;
        let indices = if reference == Reference::Regions && op.dialect_name(ir) != "tf" {
            let mut indices = Vec::new();
            for region in regions.take(if field.is_list { usize::MAX } else { 1 }) {
                let inputs = if op.name(ir) == "tfl.if" { &inputs[1..] } else { region.args(ir) };
                let call =
                    only_call(region, ir).filter(|call| op.dialect_name(ir) == "tfl" && call.operands(ir) == inputs);
                let callee = call.and_then(|call| self.function_indices.get(&call.callee(ir)).copied());
                indices.push(callee.unwrap_or_else(|| self.outline(op, region, inputs, note)) as i64);
            }
            indices
        } else {
            let name = match options::attr_name(field) {
                "then_subgraph_index" => "then_branch",
                "else_subgraph_index" => "else_branch",
                name => name.trim_end_matches("_subgraph_index"),
            };
            let attr = op.attr_or_default(ir, name).map(vhlo::unversioned);
            let callees =
                attr.and_then(|attr| if field.is_list { attr.read() } else { Some(vec![attr.read::<Name>()?]) });
            let index = |callee: &Name| self.function_indices.get(callee).map(|&index| index as i64);
            let indices = callees.and_then(|callees: Vec<Name>| callees.iter().map(index).collect());
            indices.ok_or_else(|| op.error(ir, format_args!("has a '{name}' that is no function of the module")))?
        };
        Ok(if field.is_list { Item::Ints(indices) } else { Item::Int(indices[0]) })
    }
}

/// Takes the noted encoding of an op's attributes, if it still says the same.
fn restore_attribute_bytes(options: &mut Table<'static>, note: &Table<'static>) {
    let Some(field) = options::attribute_field(options.def).filter(|_| note.says("attribute_bytes")) else { return };
    if flex::reencode(note.bytes("attribute_bytes")).is_ok_and(|noted| noted == options.bytes(field.name)) {
        options.set(field.name, Item::Bytes(note.data("attribute_bytes")));
    }
}

/// The values for the fields of an op's options, under the names of their attributes. None is versioned.
fn option_attrs(op: Op, builtin: Builtin, ir: &Ir) -> Result<Vec<NamedAttr>> {
    let lost = |name: &str| op.error(ir, format_args!("has '{name}', which a model file cannot hold"));
    let fields = builtin.options.map_or(&[][..], |def| &def.fields);
    let named = |name| Some(NamedAttr::new(name, vhlo::unversioned(op.attr_or_default(ir, name)?)));
    let mut attrs = match op.dialect_name(ir) {
        "stablehlo" => stablehlo::options(op, builtin.options, ir).map_err(lost)?,
        _ => fields.iter().map(options::attr_name).filter_map(named).collect(),
    };
    if let Some(derived) = op.interface::<DerivedAttr>(ir) {
        attrs.insert(0, NamedAttr::new(derived.name, derived.value(op, ir)));
    }
    if fields.iter().any(|field| field.name == EXTRA_ATTRIBUTES) {
        if let Some(list) = UNSTORED_LISTS.into_iter().filter_map(named).find(|it| it.value.as_array() != Some(&[])) {
            return Err(lost(&list.name));
        }
        let extra = op.discardable_attrs(ir).filter(|attr| attr.name != FILE_NOTE);
        let extra = extra.map(|attr| NamedAttr::new(attr.name, vhlo::unversioned(attr.value)));
        attrs.insert(0, NamedAttr::new(EXTRA_ATTRIBUTES, Attr::dictionary(extra)));
    }
    Ok(attrs)
}
