//! What a kernel is given.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use relit_ir::tensor::{Element, Scalar, Tensor};
use relit_ir::{Ir, Map, Op, Value};
use smallvec::SmallVec;

use crate::{Datum, Group, OrFault, Result, types};

/// What kernels have worked out from an operand, with the tensor that it then held.
pub(crate) type Prepared = RefCell<Map<(Op, Value), (Weak<Tensor<'static>>, Rc<dyn Any>)>>;

/// The data of an op's operands. Ask for each by the [`Value`] that the op's accessor returns.
pub struct Operands<'a> {
    op: Op,
    ir: &'a Ir,
    data: SmallVec<[Datum; 4]>,
    prepared: Option<Rc<Prepared>>,
    pub(crate) is_unspecified: Cell<bool>,
    pub(crate) follows_runtime: bool,
}

impl<'a> Operands<'a> {
    /// Takes one datum for each operand.
    pub fn new(op: Op, ir: &'a Ir, data: impl IntoIterator<Item = Datum>) -> Operands<'a> {
        Operands {
            op,
            ir,
            data: data.into_iter().collect(),
            prepared: None,
            is_unspecified: Cell::new(false),
            follows_runtime: false,
        }
    }

    pub(crate) fn keeping(self, prepared: &Rc<Prepared>) -> Operands<'a> {
        Operands { prepared: Some(prepared.clone()), ..self }
    }

    pub(crate) fn dequantize(&mut self) -> Result<()> {
        for (datum, value) in self.data.iter_mut().zip(self.op.operands(self.ir)) {
            let ty = value.ty(self.ir);
            if types::interface::<types::Scaled>(ty).is_some() {
                *datum = types::to_real(ty, datum.tensor()?)?.into_owned().into();
            }
        }
        Ok(())
    }

    fn position(&self, value: Value) -> usize {
        let position = self.op.operands(self.ir).iter().position(|&operand| operand == value);
        position.expect("a kernel asks only for its op's operands")
    }

    /// Notes that the op leaves this result to the implementation, as for a random number or a cast out of range.
    /// The run goes on, but two programs need not agree on it.
    pub fn note_unspecified(&self) {
        self.is_unspecified.set(true);
    }

    /// Every operand, in order.
    pub fn all(&self) -> &[Datum] {
        &self.data
    }

    /// Every operand, which can then not be read again.
    pub fn take_all(&mut self) -> Vec<Datum> {
        std::mem::take(&mut self.data).into_vec()
    }

    /// The operands, cut into the `N` groups of the op's definition.
    pub fn groups<const N: usize>(&mut self) -> [Group<'_>; N] {
        let mut rest = &mut self.data[..];
        std::array::from_fn(|index| {
            let values = self.op.operand_group(self.ir, index);
            Group {
                data: rest.split_off_mut(..values.len()).unwrap_or_default(),
                values,
                ir: self.ir,
                follows_runtime: self.follows_runtime,
            }
        })
    }

    pub fn datum(&self, value: Value) -> &Datum {
        &self.data[self.position(value)]
    }

    /// A variadic operand.
    pub fn data(&self, values: &[Value]) -> Vec<Datum> {
        self.group(values).cloned().collect()
    }

    fn group(&self, values: &[Value]) -> impl Iterator<Item = &Datum> {
        // An accessor returns a part of the op's own list, so a long group needs no search for each member.
        let start = values.first().and_then(|first| self.op.operands(self.ir).element_offset(first));
        let datum = move |(at, &value)| start.map_or_else(|| self.datum(value), |start| &self.data[start + at]);
        values.iter().enumerate().map(datum)
    }

    pub fn tensor(&self, value: Value) -> Result<&Tensor<'static>> {
        self.datum(value).tensor()
    }

    /// A variadic operand, without copies.
    pub fn tensors(&self, values: &[Value]) -> Result<Vec<Tensor<'_>>> {
        self.group(values).map(|datum| Ok(datum.tensor()?.borrowed())).collect()
    }

    /// An operand that may be left out, or be of type `none`.
    pub fn optional(&self, value: impl Into<Option<Value>>) -> Result<Option<&Tensor<'static>>> {
        value.into().filter(|value| !value.ty(self.ir).is_none()).map(|value| self.tensor(value)).transpose()
    }

    /// A tensor to reshape or to overwrite, which can then not be read again. Its last user gets it without a copy.
    pub fn take(&mut self, value: Value) -> Result<Tensor<'static>> {
        let position = self.position(value);
        if self.op.operands(self.ir)[position + 1..].contains(&value) {
            return self.data[position].tensor().cloned();
        }
        std::mem::replace(&mut self.data[position], Datum::Token).into_tensor()
    }

    /// The real numbers of an operand that may be quantized.
    pub fn real(&self, value: Value) -> Result<Tensor<'_>> {
        types::to_real(value.ty(self.ir), self.tensor(value)?)
    }

    /// The one element of an operand of any rank.
    pub fn scalar(&self, value: Value) -> Result<Scalar> {
        self.datum(value).scalar()
    }

    pub fn bool(&self, value: Value) -> Result<bool> {
        self.datum(value).bool()
    }

    pub fn int(&self, value: Value) -> Result<i64> {
        self.datum(value).int()
    }

    /// All elements of an operand: a shape, axes or indices.
    pub fn ints(&self, value: Value) -> Result<Vec<i64>> {
        self.datum(value).ints()
    }

    /// The one integer of each of these operands.
    pub fn each_int(&self, values: &[Value]) -> Result<Vec<i64>> {
        self.group(values).map(Datum::int).collect()
    }

    /// How the elements of a value are held, such as those of a result that is to be made.
    pub fn element(&self, value: Value) -> Result<Element> {
        let ty = value.ty(self.ir);
        types::element(ty).or_unsupported(format_args!("the type {ty}"))
    }

    /// What `prepare` makes of an operand, such as packed weights. It is kept, between runs too, for as long as
    /// the operand holds the very same tensor, as a constant does.
    pub fn prepared<T: Any>(&self, value: Value, prepare: impl FnOnce(&Tensor<'static>) -> Result<T>) -> Result<Rc<T>> {
        let (Datum::Tensor(tensor), Some(prepared)) = (self.datum(value), &self.prepared) else {
            return prepare(self.tensor(value)?).map(Rc::new);
        };
        if let Some((source, kept)) = prepared.borrow().get(&(self.op, value))
            && source.as_ptr() == Rc::as_ptr(tensor)
            && let Ok(kept) = kept.clone().downcast()
        {
            return Ok(kept);
        }
        let made = Rc::new(prepare(tensor)?);
        prepared.borrow_mut().insert((self.op, value), (Rc::downgrade(tensor), made.clone()));
        Ok(made)
    }
}
