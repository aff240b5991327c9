//! How a tensor is stored, built and read.

use crate::{Element, MAX_BYTES, MAX_ELEMENTS, Scalar, shape};
use std::borrow::Cow;

/// A static shape, an element kind and the elements' bytes: all of them in row-major order, or one for a splat.
///
/// `==` compares the elements' bits, however they are stored.
#[derive(Clone, Debug)]
pub struct Tensor<'a> {
    shape: Vec<i64>,
    element: Element,
    count: usize,
    data: Cow<'a, [u8]>,
}

/// The number of elements of `shape`, if all of them may be stored.
pub(crate) fn storable_count(shape: &[i64], element: Element) -> Option<usize> {
    let count = shape::element_count(shape).filter(|&count| count <= MAX_ELEMENTS)?;
    (1..=MAX_BYTES / count.max(1)).contains(&element.size()).then_some(count)
}

impl Tensor<'static> {
    pub fn splat(shape: &[i64], value: &Scalar) -> Option<Self> {
        Tensor::from_scalars(&[], value.element()?, [value.clone()])?.with_shape(shape)
    }

    /// A tensor of rank 0.
    pub fn scalar(value: &Scalar) -> Option<Self> {
        Tensor::splat(&[], value)
    }

    /// Takes exactly one value of kind `element` for each element. A value may be an `Option`.
    pub fn from_scalars<T: Into<Option<Scalar>>>(
        shape: &[i64],
        element: Element,
        values: impl IntoIterator<Item = T>,
    ) -> Option<Self> {
        let mut data = vec![0; storable_count(shape, element)? * element.size()];
        let mut values = values.into_iter();
        for slot in data.chunks_exact_mut(element.size()) {
            values.next()?.into().filter(|value| value.element() == Some(element))?.write(slot);
        }
        Tensor::new(shape, element, data).filter(|_| values.next().is_none())
    }

    /// Calls `value` with each index in turn.
    pub fn from_fn(shape: &[i64], element: Element, mut value: impl FnMut(&[i64]) -> Option<Scalar>) -> Option<Self> {
        Tensor::from_scalars(shape, element, shape::indices(shape).map(|index| value(&index)))
    }

    /// Casts each value to `element`.
    pub fn from_i64s(shape: &[i64], element: Element, values: impl IntoIterator<Item = i64>) -> Option<Self> {
        Tensor::from_scalars(shape, element, values.into_iter().map(|value| element.of_i64(value)))
    }

    pub fn from_f32s(shape: &[i64], values: impl IntoIterator<Item = f32>) -> Option<Self> {
        let mut data = vec![[0; 4]; storable_count(shape, Element::F32)?];
        let mut values = values.into_iter();
        for slot in &mut data {
            *slot = values.next()?.to_le_bytes();
        }
        Tensor::new(shape, Element::F32, data.into_flattened()).filter(|_| values.next().is_none())
    }
}

impl<'a> Tensor<'a> {
    /// `data` holds every element, or just one. Integers of no width are not supported.
    pub fn new(shape: &[i64], element: Element, data: impl Into<Cow<'a, [u8]>>) -> Option<Tensor<'a>> {
        let (count, size, data) = (shape::element_count(shape)?, element.size(), data.into());
        if size == 0 || data.len() != size && Some(data.len()) != count.checked_mul(size) {
            return None;
        }
        Some(Tensor { shape: shape.to_vec(), element, count, data: if count == 0 { Cow::default() } else { data } })
    }

    /// The same bytes under another shape.
    pub(crate) fn with_shape(self, shape: &[i64]) -> Option<Tensor<'a>> {
        Tensor::new(shape, self.element, self.data)
    }

    pub fn shape(&self) -> &[i64] {
        &self.shape
    }

    pub fn rank(&self) -> usize {
        self.shape.len()
    }

    pub fn element(&self) -> Element {
        self.element
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        self.count
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Whether exactly one element is stored. [`Tensor::compact`] makes it so wherever it can.
    #[inline]
    pub fn is_splat(&self) -> bool {
        self.data.len() == self.element.size()
    }

    /// The stored bytes.
    pub fn data(&self) -> &[u8] {
        &self.data
    }

    pub fn into_data(self) -> Cow<'a, [u8]> {
        self.data
    }

    pub fn into_owned(self) -> Tensor<'static> {
        Tensor { data: self.data.into_owned().into(), ..self }
    }

    /// This tensor, without copying its bytes.
    pub fn borrowed(&self) -> Tensor<'_> {
        Tensor { shape: self.shape.clone(), data: self.data().into(), ..*self }
    }

    /// Stores just one element if all are equal.
    pub fn compact(mut self) -> Tensor<'a> {
        if let Some(element) = self.uniform_bytes() {
            self.data = element.to_vec().into();
        }
        self
    }

    /// The bytes that every element has, if they are all equal.
    fn uniform_bytes(&self) -> Option<&[u8]> {
        let (first, rest) = self.data.split_at_checked(self.element.size())?;
        self.data.starts_with(rest).then_some(first)
    }

    /// The value that every element has, however they are stored.
    pub fn splat_value(&self) -> Option<Scalar> {
        self.uniform_bytes().map(|bytes| self.element.read(bytes))
    }

    /// The bytes of every element, also of a splat.
    pub fn expanded_data(&self) -> Option<Cow<'_, [u8]>> {
        if !self.is_splat() {
            return Some(self.data().into());
        }
        Some(self.data.repeat(storable_count(&self.shape, self.element)?).into())
    }

    /// The bytes of the element at `position`, which is in range.
    #[inline]
    pub(crate) fn bytes_at(&self, position: usize) -> &[u8] {
        let size = self.element.size();
        if self.data.len() == size { &self.data } else { &self.data[position * size..][..size] }
    }

    #[inline]
    pub(crate) fn at(&self, position: usize) -> Scalar {
        self.element.read(self.bytes_at(position))
    }

    pub fn get(&self, index: &[i64]) -> Option<Scalar> {
        self.get_linear(shape::linear_index(&self.shape, index)?)
    }

    pub fn get_linear(&self, position: usize) -> Option<Scalar> {
        (position < self.count).then(|| self.at(position))
    }

    /// Every element in order. For a splat, that can be far more than is stored.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Scalar> {
        (0..self.count).map(|position| self.at(position))
    }

    /// Whether `test` holds for every element. A splat is tested once.
    pub fn all(&self, test: impl Fn(&Scalar) -> bool) -> bool {
        self.data.chunks_exact(self.element.size()).all(|bytes| test(&self.element.read(bytes)))
    }

    /// The elements of a tensor of bools, or of integers that fit: a shape, axes or indices.
    pub fn to_i64s(&self) -> Option<Vec<i64>> {
        storable_count(&self.shape, self.element)?;
        if self.element.lane() == Some(Element::I64) {
            return self.values().map(Cow::into_owned);
        }
        self.iter().map(|value| value.to_i64()).collect()
    }

    /// The elements of a tensor of `f32`.
    pub fn to_f32s(&self) -> Option<Vec<f32>> {
        if self.element == Element::F32 { self.values().map(Cow::into_owned) } else { None }
    }

    /// A tensor of `shape` with the elements at `positions`. A splat stays one, and does not look at them.
    pub(crate) fn take(&self, shape: &[i64], positions: impl Iterator<Item = usize>) -> Option<Tensor<'static>> {
        if self.is_splat() || shape.contains(&0) {
            return Tensor::new(
                shape,
                self.element,
                self.data.iter().copied().take(self.element.size()).collect::<Vec<_>>(),
            );
        }
        let mut data = Vec::with_capacity(storable_count(shape, self.element)? * self.element.size());
        // A copy of a fixed size is one instruction, and any other is a call.
        match self.element.size() {
            1 => data.extend(positions.map(|position| self.data[position])),
            4 => positions.for_each(|position| data.extend_from_slice(&self.data.as_chunks::<4>().0[position])),
            _ => positions.for_each(|position| data.extend_from_slice(self.bytes_at(position))),
        }
        Tensor::new(shape, self.element, data)
    }
}

impl PartialEq for Tensor<'_> {
    fn eq(&self, other: &Self) -> bool {
        let same_elements = || match self.is_splat() || other.is_splat() {
            true => self.uniform_bytes() == other.uniform_bytes(),
            false => self.data == other.data,
        };
        self.shape == other.shape && self.element == other.element && same_elements()
    }
}

impl Eq for Tensor<'_> {}
