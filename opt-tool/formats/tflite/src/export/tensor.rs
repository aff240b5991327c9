//! From a value to a tensor and its buffer.

use relit_ir::{Attr, Ir, Op, Type, Value};
use relit_tflite_dialects::tfl::{ExternalConst, Scratch, SparseData};

use super::Exporter;
use super::subgraph::Subgraph;
use crate::flat::Table;
use crate::tensors::{self, Role};
use crate::{Fallible, constants, details, variables};

/// Whether the op stands for a tensor whose data is not in the model, and is no operator.
pub(super) fn lacks_data(op: Op, ir: &Ir) -> bool {
    op.is::<Scratch>(ir) || op.cast::<ExternalConst>(ir).is_some_and(|op| op.external_buffer(ir).is_some())
}

/// TensorFlow writes a buffer for each variable, which nothing refers to. Above this many elements it is left out.
const LARGEST_PLACEHOLDER: i64 = 256;

impl Exporter<'_> {
    /// Adds a tensor of which the IR has nothing but its note.
    pub(super) fn add_noted_tensor(&mut self, subgraph: &mut Subgraph, note: &Table<'static>) -> i64 {
        let mut tensor = Table::new("Tensor").with_fields(note, &tensors::FIELDS);
        if note.says("data") {
            tensor.set("buffer", self.add_buffer(note.data("data")));
        }
        if self.options.strip_names {
            tensor.set("name", "");
        }
        self.add_parameters(subgraph, &mut tensor, note);
        subgraph.add_tensor(tensor)
    }

    /// Adds the tensors that hold the scales and zero points of `tensor`, as `note` has them.
    fn add_parameters(&mut self, subgraph: &mut Subgraph, tensor: &mut Table<'static>, note: &Table<'static>) {
        let details = tensor.table_mut("quantization").and_then(|it| it.table_mut("details"));
        let Some(details) = details.filter(|details| details.def.field("scales").is_some()) else { return };
        for field in details::PARAMETERS {
            details.store(field, note.table(field).map_or(-1, |it| self.add_noted_tensor(subgraph, it)));
        }
    }

    pub(super) fn add_value(
        &mut self,
        subgraph: &mut Subgraph,
        value: Value,
        name: Vec<u8>,
        constant: Option<(Op, Attr)>,
        note: Option<&Table<'static>>,
    ) -> Fallible<()> {
        let (ir, mut ty, no_note) = (self.ir, value.ty(self.ir), Table::new("TensorNote"));
        let note = note.unwrap_or(&no_note);
        let own_shape = constant.and_then(|(_, data)| data.ty()?.shape());
        if let Some(shape) = own_shape.filter(|_| ty.is_tensor() && !ty.has_static_shape()) {
            ty = Type::tensor(shape, ty.element());
        }
        let mut tensor = tensors::export(ty)?.with("name", name);
        if tensor.get("quantization").is_none() {
            tensor.set("quantization", Table::new("QuantizationParameters"));
        }
        let is_computed = constant.is_none() && !value.defining_op(ir).is_some_and(|op| lacks_data(op, ir));
        tensors::restore(&mut tensor, note, if is_computed { Role::Computed } else { Role::Constant });
        if let Some(note) = details::export(ty, note)? {
            tensor.copy(&note, &["quantization"]);
            self.add_parameters(subgraph, &mut tensor, &note);
        }
        let external = ir.producer::<ExternalConst>(value).and_then(|op| op.external_buffer(ir));
        tensor.set("external_buffer", external.unwrap_or(note.int("external_buffer")));
        let is_variable =
            note.get("is_variable").map_or_else(|| variables::is_variable(value, ir), |_| note.says("is_variable"));
        let buffer = match constant {
            Some(_) if is_variable && ty.element_count().is_none_or(|count| count > LARGEST_PLACEHOLDER) => 0,
            Some((op, data)) => self.add_constant(&mut tensor, op, data, ty, note)?,
            None => {
                tensors::check_computed(ty)?;
                tensor.copy(note, &["sparsity"]);
                self.add_buffer(note.data("data"))
            }
        };
        if is_variable && constant.is_some_and(|(_, data)| variables::loses(value, data, ir)) {
            return Err("a variable tensor starts at zero, so a model file cannot hold its initial value".into());
        }
        tensor.set("is_variable", is_variable);
        if !is_variable || note.says("data") {
            tensor.set("buffer", buffer);
        }
        let index = subgraph.add_tensor(tensor);
        subgraph.indices.insert(value, index);
        Ok(())
    }

    /// Returns the buffer for the `data` of a constant `op`, and completes its tensor.
    fn add_constant(
        &mut self,
        tensor: &mut Table<'static>,
        op: Op,
        data: Attr,
        ty: Type,
        note: &Table<'static>,
    ) -> Fallible<usize> {
        let mut stored = ty;
        if let Some(sparse) = op.cast::<SparseData>(self.ir) {
            tensor.set("sparsity", tensors::export_sparsity(sparse.s_param(self.ir)));
            stored = data.ty().unwrap_or(ty);
        }
        let is_wanted = if note.says("type") {
            note.case("type") == "INT64"
        } else {
            constants::must_be_wide(op.result(self.ir), self.ir)
        };
        let widens = is_wanted && tensor.case("type") == "INT32";
        if widens {
            tensor.set("type", tensors::type_code(Type::i64())?);
        }
        // TensorFlow leaves an empty buffer in the place of one that is shared.
        let (key, own) = ((data, stored.element_count(), widens), self.add_buffer(&[][..]));
        let buffer = if self.options.share_buffers { *self.shared_buffers.entry(key).or_insert(own) } else { own };
        if buffer == own {
            let bytes = constants::encode(data, stored)?;
            self.buffers[own] = if widens { constants::widen(&bytes).into() } else { bytes };
        }
        Ok(buffer)
    }
}
