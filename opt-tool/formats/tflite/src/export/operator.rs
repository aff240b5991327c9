//! From an op to an operator of a builtin kind.

use relit_core_dialects::func::Call;
use relit_ir::{Attr, Ir, Name, NamedAttr, Op, Region, Type, Value, ensure};
use relit_tflite_dialects::tfl::DerivedAttr;

use super::subgraph::Subgraph;
use super::{Exporter, Result};
use crate::flat::schema::{self, Field, TableDef};
use crate::flat::{Item, Table};
use crate::operators::{Builtin, INTERMEDIATES, OPTION_FIELDS};
use crate::options::{self, EXTRA_ATTRIBUTES, Reference, UNSTORED_LISTS};
use crate::{tensors, versions};

/// Old runtimes read the code from a field of one byte, where this stands for all greater ones.
const GREATEST_OLD_CODE: i64 = 127;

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
    /// The operator, without its outputs. `None` if the op is noted as unsupported instead.
    pub(super) fn operator(&mut self, subgraph: &mut Subgraph, op: Op) -> Result<Option<Table<'static>>> {
        let (ir, mut inputs) = (self.ir, op.operands(self.ir).to_vec());
        match op.name(ir) {
            "tfl.if" => inputs.extend(branch_inputs(op, ir)),
            // Kernels from before the bias refuse a fourth input.
            "tfl.transpose_conv" => _ = inputs.pop_if(|bias| bias.ty(ir).is_none()),
            _ => {}
        }
        let mut operator = Table::new("Operator").with("inputs", subgraph.indices(&inputs, op, ir)?);
        let Some(builtin) = Builtin::of_op(op.name(ir)).filter(|builtin| builtin.name != "CUSTOM") else {
            let Some((name, options)) = self.custom_operator(op)? else { return Ok(None) };
            let code = schema::value_of("BuiltinOperator", "CUSTOM").expect("the schema has custom operators");
            return Ok(Some(
                operator.with("opcode_index", self.code(code, Some(name))).with("custom_options", options),
            ));
        };
        let is_allowed = self.options.builtin_ops || op.dialect_name(ir) != "tfl";
        ensure!(op, ir, is_allowed, "is a TFLite builtin op but builtin emission is not enabled");
        operator.set("opcode_index", self.code(builtin.code, None));
        if let Some(def) = builtin.options {
            let has_case = |name: &&str| operator.def.field(name).is_some_and(|it| it.value_of(def.name).is_some());
            let field = OPTION_FIELDS.into_iter().find(has_case).expect("options are in one of the unions");
            operator.set(field, self.builtin_options(op, def, &inputs)?);
        }
        if builtin.def.attr(INTERMEDIATES[0]).is_some() {
            ensure!(op, ir, op.children(ir).next().is_none(), "has a body, which a model file cannot hold");
            operator.set("intermediates", intermediates(subgraph, op, ir)?);
        }
        Ok(Some(operator))
    }

    /// The index of an operator code, which is added on first use.
    fn code(&mut self, code: i64, custom: Option<Name>) -> usize {
        *self.code_indices.entry((code, custom)).or_insert_with(|| {
            let mut table = Table::new("OperatorCode").with("deprecated_builtin_code", code.min(GREATEST_OLD_CODE));
            if let Some(name) = custom {
                table.set("custom_code", name.as_bytes());
            }
            self.codes.push(table.with("builtin_code", code));
            self.codes.len() - 1
        })
    }

    /// Makes the version of a builtin operator's code at least what it needs.
    pub(super) fn raise_version(&mut self, operator: &Table, tensors: &[Table]) {
        let code = &mut self.codes[operator.int("opcode_index") as usize];
        if code.get("custom_code").is_none() {
            code.store(
                "version",
                versions::needed(code.case("builtin_code"), operator, tensors).max(code.int("version")),
            );
        }
    }

    fn builtin_options(&mut self, op: Op, def: &'static TableDef, inputs: &[Value]) -> Result<Table<'static>> {
        let (ir, mut table) = (self.ir, Table::new(def.name));
        let mut regions = op.regions(ir).iter().copied();
        for field in &def.fields {
            let item = match options::reference(field) {
                Some(reference) => self.subgraph_field(op, field, reference, &mut regions, inputs)?,
                None => {
                    let Some(attr) = option_attr(op, field, ir) else { continue };
                    options::export(field, attr)
                        .map_err(|why| op.error(ir, format_args!("cannot be exported: {why}")))?
                }
            };
            table.set(field.name, item);
        }
        for name in UNSTORED_LISTS.into_iter().filter(|name| op.def(ir).attr(name).is_some()) {
            let list = op.attr(ir, name).map(options::unversioned).and_then(Attr::as_array);
            ensure!(op, ir, list.is_some_and(<[_]>::is_empty), "has '{name}', which a model file cannot hold");
        }
        Ok(table)
    }

    fn subgraph_field(
        &mut self,
        op: Op,
        field: &Field,
        reference: Reference,
        regions: &mut dyn Iterator<Item = Region>,
        inputs: &[Value],
    ) -> Result<Item<'static>> {
        let ir = self.ir;
        let indices = if reference == Reference::Regions && op.dialect_name(ir) != "tf" {
            let mut indices = Vec::new();
            for region in regions.take(if field.is_list { usize::MAX } else { 1 }) {
                let inputs = if op.name(ir) == "tfl.if" { &inputs[1..] } else { region.args(ir) };
                let call = only_call(region, ir)
                    .filter(|call| op.dialect_name(ir) == "tfl" && (**call).operands(ir) == inputs);
                let callee =
                    call.and_then(|call| self.function_indices.get(&call.read::<Name>(ir, "callee")?).copied());
                indices.push(callee.unwrap_or_else(|| self.outline(op, region, inputs)) as i64);
            }
            indices
        } else {
            let name = match options::attr_name(field) {
                "then_subgraph_index" => "then_branch",
                "else_subgraph_index" => "else_branch",
                name => name.trim_end_matches("_subgraph_index"),
            };
            let attr = op.attr(ir, name).map(options::unversioned);
            let callees =
                attr.and_then(|attr| if field.is_list { attr.read() } else { Some(vec![attr.read::<Name>()?]) });
            let index = |callee: &Name| self.function_indices.get(callee).map(|&index| index as i64);
            let indices = callees.and_then(|callees: Vec<Name>| callees.iter().map(index).collect());
            indices.ok_or_else(|| op.error(ir, format_args!("has a '{name}' that is no function of the module")))?
        };
        Ok(if field.is_list { Item::Ints(indices) } else { Item::Int(indices[0]) })
    }
}

/// The value for a field of an op's options, if the op has one.
fn option_attr(op: Op, field: &Field, ir: &Ir) -> Option<Attr> {
    if field.name == EXTRA_ATTRIBUTES {
        let extra = op.discardable_attrs(ir).map(|attr| NamedAttr::new(attr.name, options::unversioned(attr.value)));
        return Some(Attr::dictionary(extra));
    }
    match op.interface::<DerivedAttr>(ir).filter(|derived| derived.name == field.name) {
        Some(derived) => Some(derived.value(op, ir).into()),
        None => op.attr_or_default(ir, options::attr_name(field)).map(options::unversioned),
    }
}

/// Adds the tensors that hold the quantization of an LSTM's inner values.
fn intermediates(subgraph: &mut Subgraph, op: Op, ir: &Ir) -> Result<Vec<i64>> {
    let mut indices = Vec::new();
    for name in INTERMEDIATES {
        if let Some(ty) = op.read::<Type>(ir, name) {
            let tensor = tensors::export(ty).map_err(|why| op.plain_error(ir, why))?;
            indices.push(subgraph.add_tensor(tensor.with("name", name)));
        }
    }
    ensure!(op, ir, indices.len() % INTERMEDIATES.len() == 0, "must have all of its intermediates or none");
    Ok(indices)
}
