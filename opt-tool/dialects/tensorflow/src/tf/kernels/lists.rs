//! Tensor lists, and optionals, which are lists of their components or empty.

use relit_eval::{Custom, FromOperand, Group, IntoResults, Results, types};
use relit_ir::{DYNAMIC, Type, compatible_shapes};

use super::*;
use crate::tf_type;

/// A shape of which the rank, or some sizes, may not be known.
#[derive(Clone, Default)]
pub struct Partial(pub Option<Vec<i64>>);

/// As an operand it is a scalar for an unknown rank, and has -1 for an unknown size.
impl FromOperand<'_> for Partial {
    fn from_operand(group: Group) -> Result<Partial> {
        Partial::of(group.only()?)
    }
}

impl Partial {
    pub fn of(sizes: &Datum) -> Result<Partial> {
        let known = sizes.ints()?.into_iter().map(|size| if size < 0 { DYNAMIC } else { size });
        Ok(Partial((sizes.tensor()?.rank() > 0).then(|| known.collect())))
    }

    fn merged(&self, other: Option<&[i64]>) -> Result<Partial> {
        let (Some(own), Some(other)) = (&self.0, other) else {
            return Ok(Partial(self.0.clone().or(other.map(Vec::from))));
        };
        compatible_shapes(own, other).or_trap("the shapes of the list's elements do not agree")?;
        Ok(Partial(Some(own.iter().zip(other).map(|(&a, &b)| a.max(b)).collect())))
    }
}

#[derive(Clone, Default)]
pub struct List {
    /// `None` for an item that was never set, which reads as zeros.
    pub items: Vec<Option<Datum>>,
    pub shape: Partial,
    pub limit: Option<usize>,
}

impl Custom for List {
    fn kind(&self) -> &'static str {
        "list"
    }

    fn parts(&self) -> Vec<Datum> {
        self.items.iter().map(|item| item.clone().unwrap_or(Datum::Token)).collect()
    }
}

impl<'a> FromOperand<'a> for &'a List {
    fn from_operand(group: Group<'a>) -> Result<&'a List> {
        group.only()?.downcast()
    }
}

impl IntoResults for List {
    fn into_results(self) -> Results {
        Datum::custom(self).into_results()
    }
}

/// The most items in a list.
const MAX_ITEMS: i64 = 1 << 24;

fn length(count: i64) -> Result<usize> {
    (0..=MAX_ITEMS).contains(&count).or_trap(format_args!("a list cannot have {count} items"))?;
    Ok(count as usize)
}

/// Makes up a list of two items, if the type says what they are.
pub const SAMPLE: types::Sample = types::Sample(|ty, sample| {
    let item = tf_type::only_subtype(ty).or_unsupported(format_args!("inputs of the type {ty}"))?;
    let items = vec![Some(sample(item)?), Some(sample(item)?)];
    Ok(Datum::custom(List { items, shape: Partial(item.shape().map(Vec::from)), limit: None }))
});

impl List {
    pub fn empty(shape: Partial, limit: i64) -> Result<List> {
        Ok(List { items: Vec::new(), shape, limit: limit.try_into().ok() })
    }

    pub fn reserved(shape: Partial, count: i64) -> Result<List> {
        Ok(List { items: vec![None; length(count)?], shape, limit: None })
    }

    pub fn of_rows(rows: &Tensor, shape: Partial) -> Result<List> {
        let count = *rows.shape().first().valid()?;
        List::reserved(shape, 0)?.scattered(rows, (0..length(count)? as i64).collect())
    }

    pub fn optional(components: Vec<Datum>) -> List {
        List { items: components.into_iter().map(Some).collect(), ..List::default() }
    }

    /// The components of an optional.
    pub fn values(&self) -> Result<Vec<Datum>> {
        (!self.items.is_empty()).or_trap("the optional has no value").map(|()| self.parts())
    }

    pub fn size(&self) -> Option<Scalar> {
        Some(Element::I32.of_i64(self.items.len() as i64))
    }

    pub fn element_shape(&self, element: Element) -> Output {
        match &self.shape.0 {
            Some(sizes) => vector(&Vec::from_iter(sizes.iter().map(|&size| size.max(-1))), element),
            None => Tensor::scalar(&element.of_i64(-1)),
        }
    }

    pub fn resized(&self, count: i64) -> Result<List> {
        let mut list = self.clone();
        list.items.resize(length(count)?, None);
        Ok(list)
    }

    fn place(&self, index: i64) -> Result<usize> {
        let place = usize::try_from(index).ok().filter(|&place| place < self.items.len());
        place.or_trap(format_args!("a list of {} items has no item {index}", self.items.len()))
    }

    fn set(&mut self, index: i64, item: Datum, grows: bool) -> Result<()> {
        self.shape.merged(item.tensor().ok().map(Tensor::shape))?;
        if grows && index >= self.items.len() as i64 {
            self.items.resize(length(index.saturating_add(1))?, None);
        }
        let place = self.place(index)?;
        self.items[place] = Some(item);
        Ok(())
    }

    pub fn with_item(&self, index: i64, item: Datum, grows: bool) -> Result<List> {
        let mut list = self.clone();
        list.set(index, item, grows).map(|()| list)
    }

    pub fn pushed(&self, item: Datum) -> Result<List> {
        self.limit.is_none_or(|limit| self.items.len() < limit).or_trap("the list is full")?;
        self.with_item(self.items.len() as i64, item, true)
    }

    pub fn scattered(&self, rows: &Tensor, indices: Vec<i64>) -> Result<List> {
        let mut list = self.clone();
        let items = unpack(rows, 0, indices.len()).valid()?;
        indices.into_iter().zip(items).try_for_each(|(index, item)| list.set(index, item.into(), true))?;
        Ok(list)
    }

    /// What an unset item reads as. Its shape comes from the list, the op and the other items.
    fn zeros(&self, shape: &Partial, ty: Type) -> Result<Tensor<'static>> {
        let mut known = self.shape.merged(shape.0.as_deref())?;
        if known.0.as_ref().is_none_or(|sizes| sizes.contains(&DYNAMIC)) {
            known = self
                .items
                .iter()
                .flatten()
                .try_fold(known, |known, item| known.merged(Some(item.tensor()?.shape())))?;
        }
        let zeros = known.0.zip(types::element(ty)).and_then(|(sizes, element)| zeros(sizes, element));
        zeros.or_trap("the shape of the list's items is not known")
    }

    pub fn item(&self, index: i64, shape: Partial, ty: Type) -> Result<Datum> {
        self.items[self.place(index)?].clone().map_or_else(|| Ok(self.zeros(&shape, ty)?.into()), Ok)
    }

    pub fn popped(&self, shape: Partial, ty: Type) -> Result<(List, Datum)> {
        let last = self.items.len() as i64 - 1;
        let item = self.item(last, shape, ty)?;
        Ok((self.resized(last)?, item))
    }

    pub fn gathered(&self, indices: Vec<i64>, shape: Partial, ty: Type) -> Result<Tensor<'static>> {
        if indices.is_empty() {
            let item = self.zeros(&shape, ty)?;
            return item.broadcast_to(&[&[0], item.shape()].concat()).valid();
        }
        let items: Vec<Datum> =
            indices.into_iter().map(|at| self.item(at, shape.clone(), ty)).collect::<Result<_>>()?;
        pack(items.iter().map(|item| Ok(item.tensor()?.borrowed())).collect::<Result<_>>()?, 0).valid()
    }

    /// `count` is how many items there must be, or -1.
    pub fn stacked(&self, shape: Partial, count: i64, ty: Type) -> Result<Tensor<'static>> {
        (count == -1 || count == self.items.len() as i64)
            .or_trap(format_args!("the list has {} items", self.items.len()))?;
        self.gathered((0..self.items.len() as i64).collect(), shape, ty)
    }

    /// The items joined along their first dimension, and their lengths. `leading` has those of unset items.
    pub fn joined(&self, shape: Partial, leading: Vec<i64>, ty: Type) -> Result<[Tensor<'static>; 2]> {
        let with_length = |length: Option<&i64>| {
            let mut sizes = self.shape.merged(shape.0.as_deref())?;
            sizes.0.iter_mut().flatten().zip(length).for_each(|(first, &length)| *first = length);
            Ok(sizes)
        };
        let unset = |length| List::default().zeros(&with_length(length)?, ty);
        let item = |(at, item): (usize, &Option<Datum>)| {
            item.clone().map_or_else(|| unset(leading.get(at)), Datum::into_tensor)
        };
        let items: Vec<Tensor> = self.items.iter().enumerate().map(item).collect::<Result<_>>()?;
        let lengths: Vec<i64> =
            items.iter().map(|item| item.shape().first().copied()).collect::<Option<_>>().valid()?;
        let joined = if items.is_empty() { unset(Some(&0))? } else { Tensor::concat(&items, 0).valid()? };
        Ok([joined, vector(&lengths, Element::I64).valid()?])
    }

    fn map(&self, function: impl Fn(usize, Option<Datum>) -> Result<Option<Datum>>) -> Result<Datum> {
        let items =
            self.items.iter().cloned().enumerate().map(|(at, item)| function(at, item)).collect::<Result<_>>()?;
        Ok(Datum::custom(List { items, shape: self.shape.clone(), limit: self.limit }))
    }
}

/// Zeros like a tensor, or like each item of a list.
pub fn zeros_like(x: Datum) -> Result<Datum> {
    match x.downcast::<List>() {
        Ok(list) => list.map(|_, item| item.map(zeros_like).transpose()),
        Err(_) => Ok(fill_like(variables::dereferenced(x)?.tensor()?, 0).valid()?.into()),
    }
}

/// Adds tensors, or lists item by item, as their gradients need.
pub fn add(terms: Vec<Datum>) -> Result<Datum> {
    if terms.iter().any(|term| term.downcast::<List>().is_err()) {
        let tensors = terms.iter().map(|term| Ok(term.tensor()?.borrowed())).collect::<Result<_>>()?;
        return Ok(add_all(tensors).valid()?.into());
    }
    let mut lists: Vec<&List> = terms.iter().map(Datum::downcast).collect::<Result<_>>()?;
    // An optional without a value adds nothing.
    lists.retain(|list| !list.items.is_empty());
    let Some(first) = lists.first() else { return terms.first().cloned().valid() };
    lists.iter().all(|list| list.items.len() == first.items.len()).or_trap("the lists differ in length")?;
    first.map(|at, _| {
        let items: Vec<Datum> = lists.iter().filter_map(|list| list.items[at].clone()).collect();
        (!items.is_empty()).then(|| add(items)).transpose()
    })
}
