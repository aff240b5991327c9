//! From a tensor that no operator computes to the op that stands for it.

use relit_core_dialects::quant::Quantized;
use relit_hlo::vhlo;
use relit_ir::{Attr, Build, Dense, Name, NewOp, Type};
use relit_tflite_dialects::tfl::{Const, ExternalConst, IS_VARIABLE, QConst, Scratch, SparseConst, SparseQConst};

use super::Importer;
use super::subgraph::Scope;
use crate::flat::Table;
use crate::tensors::{self, Role};
use crate::{Fallible, constants};

impl Importer<'_> {
    /// The op for the tensor at `index`, which no operator computes.
    pub(super) fn constant(&mut self, scope: &mut Scope, index: i64, tensor: &Table) -> Fallible<NewOp> {
        let (buffer, registry) = (tensor.int("buffer"), self.ir.registry());
        let (mut ty, mut bytes) =
            (scope.with_blocks(index, tensors::import(tensor, Role::Constant)?), self.buffer(buffer)?);
        if tensor.says("external_buffer") && bytes.is_empty() {
            return Ok(ExternalConst::new().external_buffer(tensor.int("external_buffer")).result(ty).untyped());
        }
        // Quantized integers of 64 bits get a type of 32 if they fit. Their note widens them again.
        let mut narrowed = None;
        if tensors::is_wide(tensor) && !tensor.says("sparsity") {
            self.spend(bytes.len())?;
            narrowed = constants::narrow(bytes);
        }
        if let Some(narrowed) = &narrowed {
            (ty, bytes) = (tensors::import(&tensors::narrowed(tensor), Role::Constant)?, narrowed);
        }
        let quantized = Quantized::of(ty);
        let stored = Quantized::to_storage_type(ty).unwrap_or(ty);
        let is_weights = !scope.activations.contains(&index) || tensor.says("sparsity");
        // The file does not say whether weights have the narrow range. They do if nothing speaks against it.
        if let Some(weights) = quantized
            .filter(|it| it.width() == 8 && it.blocks().is_none() && it.is_uniform() && !bytes.is_empty() && is_weights)
            && !bytes.contains(&(weights.storage().min as u8))
        {
            ty = ty.with_element(weights.with_storage(weights.storage().narrowed()).ty());
        }
        let dense = |value: Attr| match quantized {
            Some(_) => QConst::of(ty, value).result(ty).untyped(),
            None => Const::of(value).result(ty).untyped(),
        };
        if tensor.int("is_variable") != 0 {
            self.spend(bytes.len())?;
            if bytes.iter().any(|&byte| byte != 0) {
                return Err("it is a variable with an initial value, which is not supported".into());
            }
            if tensor.says("sparsity") {
                return Err("it is a sparse variable, which is not supported".into());
            }
            // Each has a number of its own, so that no pass merges two: as its value, or else as its mark.
            let (number, value) = (scope.variable_count, splat(stored, scope.variable_count)?);
            let is_exact = if stored.element().is_float() {
                value.f64s().next() == Some(number as f64)
            } else {
                value.i64(0) == number
            };
            scope.variable_count += 1;
            return Ok(
                dense(value.into()).annotate(IS_VARIABLE, if is_exact { Attr::unit() } else { Attr::i64(number) })
            );
        }
        if let Some(sparsity) = tensor.table("sparsity").filter(|it| it.says_something()) {
            let size = Dense::element_size(stored.element()).ok_or("it is sparse, but its elements are no numbers")?;
            let data = self.decode(buffer, bytes, Type::tensor(&[(bytes.len() / size) as i64], stored.element()))?;
            let (zeros, sparsity) = (splat(stored, 0)?, tensors::import_sparsity(sparsity)?);
            let sparse = match quantized {
                Some(_) => {
                    SparseQConst::new().qtype(ty).with_value(zeros).compressed_data(data).s_param(sparsity).untyped()
                }
                None => SparseConst::new().with_value(zeros).compressed_data(data).s_param(sparsity).untyped(),
            };
            return Ok(sparse.result(ty));
        }
        if bytes.is_empty() && ty.element_count() != Some(0) {
            return match scope.custom_inputs.contains(&index) {
                true => Ok(Scratch::new().result(ty).untyped()),
                false => Err("it has no data, and no earlier operator computes it".into()),
            };
        }
        if self.options.external_constants && narrowed.is_none() {
            return Ok(ExternalConst::new().buffer_index(buffer).result(ty).untyped());
        }
        let data =
            if narrowed.is_some() { constants::decode(bytes, stored)? } else { self.decode(buffer, bytes, stored)? };
        let keeps_stablehlo = self.metadata.get(&Name::new("keep_stablehlo_constant")).is_some_and(|&it| it == b"true");
        Ok(match (keeps_stablehlo && data.as_dense().is_some(), self.options.vhlo_ops) {
            (true, true) => NewOp::new(registry.op("vhlo.constant_v1")).attr("value", vhlo::versioned(data)).result(ty),
            (true, false) => NewOp::new(registry.op("stablehlo.constant")).attr("value", data).result(ty),
            (false, _) => dense(data),
        })
    }

    fn decode(&mut self, buffer: i64, bytes: &[u8], ty: Type) -> Fallible<Attr> {
        if let Some(&known) = self.constants.get(&(buffer, ty)) {
            return Ok(known);
        }
        self.spend(bytes.len())?;
        let data = constants::decode(bytes, ty)?;
        self.constants.insert((buffer, ty), data);
        Ok(data)
    }
}

fn splat(ty: Type, value: i64) -> Fallible<Dense> {
    match ty.element() {
        _ if ty.element_count().is_none_or(|count| count == 0) => Err(format!("its type '{ty}' has no usable size")),
        element if element.is_float() => Ok(Dense::from_f64s(ty, [value as f64])),
        element if element.is_integer() => Ok(Dense::from_i64s(ty, [value])),
        element => Err(format!("its elements cannot be of type '{element}'")),
    }
}
