//! The host's number types, in which typed loops compute, and the conversions between them and elements.

use crate::tensor::storable_count;
use crate::{Element, Tensor};
use bytemuck::Pod;
use num_complex::Complex64;
use relit_number::FloatFormat;
use std::borrow::Cow;

const _: () = assert!(cfg!(target_endian = "little"), "elements are read in place");

/// A type of the host that stands for elements: `f32`, `f64`, `i64`, which wraps, or `Complex64`.
pub trait Lane: Pod + Default + PartialEq + Send + Sync {
    const ELEMENT: Element;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
}

/// A lane whose values have an order.
pub trait Real: Lane + PartialOrd {
    /// Propagates NaN, and puts -0 below +0.
    fn least(self, other: Self) -> Self;
    /// Propagates NaN, and puts +0 above -0.
    fn greatest(self, other: Self) -> Self;
}

macro_rules! lane {
    ($type:ty, $element:expr, $plus:path, $minus:path, $times:path) => {
        impl Lane for $type {
            const ELEMENT: Element = $element;

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                $plus(self, other)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                $minus(self, other)
            }

            #[inline(always)]
            fn times(self, other: Self) -> Self {
                $times(self, other)
            }
        }
    };
    ($type:ty, $element:expr) => {
        lane!($type, $element, std::ops::Add::add, std::ops::Sub::sub, std::ops::Mul::mul);
    };
}

lane!(f32, Element::F32);
lane!(f64, Element::F64);
lane!(Complex64, Element::ComplexFloat(FloatFormat::F64));
lane!(i64, Element::I64, i64::wrapping_add, i64::wrapping_sub, i64::wrapping_mul);

macro_rules! real_float {
    ($type:ty) => {
        impl Real for $type {
            // Where the operands are zeros or hold a NaN, the two choices differ, and their bits together are right.
            #[inline(always)]
            fn least(self, other: Self) -> Self {
                let (a, b) = (if self < other { self } else { other }, if other < self { other } else { self });
                <$type>::from_bits(a.to_bits() | b.to_bits())
            }

            #[inline(always)]
            fn greatest(self, other: Self) -> Self {
                -(-self).least(-other)
            }
        }
    };
}

real_float!(f32);
real_float!(f64);

impl Real for i64 {
    #[inline(always)]
    fn least(self, other: i64) -> i64 {
        self.min(other)
    }

    #[inline(always)]
    fn greatest(self, other: i64) -> i64 {
        self.max(other)
    }
}

/// Evaluates `$body` with `$lane` as the [`Real`] type that holds every value of `$element`, or else `$otherwise`.
#[macro_export]
macro_rules! with_real {
    ($element:expr, $lane:ident => $body:expr, else $otherwise:expr) => {
        match $element.lane() {
            Some($crate::Element::F32) => {
                type $lane = f32;
                $body
            }
            Some($crate::Element::F64) => {
                type $lane = f64;
                $body
            }
            Some($crate::Element::I64) => {
                type $lane = i64;
                $body
            }
            _ => $otherwise,
        }
    };
}

/// Evaluates `$body` with `$native` as the host's type for exactly `$element`, or else returns `None`.
macro_rules! with_native {
    ($element:expr, $native:ident => $body:expr) => {
        with_native!($element, $native => $body, 8 true i8, 8 false u8, 16 true i16, 16 false u16, 32 true i32,
            32 false u32, 64 true i64, 64 false u64)
    };
    ($element:expr, $native:ident => $body:expr, $($width:literal $signed:literal $type:ty),*) => {
        match $element {
            $(Element::Int { width: $width, signed: $signed } => {
                type $native = $type;
                $body
            })*
            Element::F32 => {
                type $native = f32;
                $body
            }
            Element::F64 => {
                type $native = f64;
                $body
            }
            _ => return None,
        }
    };
}

impl Element {
    /// The element of the [`Lane`] that holds every value of this kind, if one does.
    pub fn lane(self) -> Option<Element> {
        match self {
            Element::Bool | Element::I64 | Element::Int { width: ..64, .. } => Some(Element::I64),
            Element::Float(format) if format.width() <= 32 => Some(Element::F32),
            Element::F64 => Some(Element::F64),
            Element::ComplexFloat(format) if format.width() <= 64 => Some(Complex64::ELEMENT),
            _ => None,
        }
    }
}

/// Reads bytes in place, unless they are misaligned.
fn view<T: Pod>(bytes: &[u8]) -> Cow<'_, [T]> {
    bytemuck::try_cast_slice(bytes).map_or_else(|_| bytemuck::pod_collect_to_vec(bytes).into(), Cow::Borrowed)
}

/// Changes bytes in place, unless they are misaligned.
fn edit<T: Pod>(bytes: &mut [u8], change: impl FnOnce(&mut [T])) {
    let is_aligned = bytes.as_ptr().cast::<T>().is_aligned();
    let mut copy = if is_aligned { Vec::new() } else { bytemuck::pod_collect_to_vec(bytes) };
    change(if is_aligned { bytemuck::cast_slice_mut(bytes) } else { &mut copy });
    if !is_aligned {
        bytes.copy_from_slice(bytemuck::cast_slice(&copy));
    }
}

fn convert<A: Pod, B: Pod>(bytes: &[u8], function: impl Fn(A) -> B) -> Vec<u8> {
    let mut out = vec![0; bytes.len() / size_of::<A>() * size_of::<B>()];
    for (to, from) in out.chunks_exact_mut(size_of::<B>()).zip(bytes.chunks_exact(size_of::<A>())) {
        to.copy_from_slice(bytemuck::bytes_of(&function(bytemuck::pod_read_unaligned(from))));
    }
    out
}

/// The typed loops of [`Tensor::cast`], for the common kinds.
#[allow(clippy::unnecessary_cast)]
pub(crate) fn cast_bytes(bytes: &[u8], from: Element, to: Element) -> Option<Vec<u8>> {
    Some(match (from, to) {
        (Element::Bool, _) => cast_bytes(bytes, Element::Int { width: 8, signed: false }, to)?,
        (_, Element::Bool) => with_native!(from, T => convert(bytes, |x: T| u8::from(x != 0 as T))),
        (_, Element::F32) => with_native!(from, T => convert(bytes, |x: T| x as f32)),
        (_, Element::F64) => with_native!(from, T => convert(bytes, |x: T| x as f64)),
        (_, Element::I64) => with_native!(from, T => convert(bytes, |x: T| x as i64)),
        (Element::F32, _) => with_native!(to, T => convert(bytes, |x: f32| x as T)),
        (Element::F64, _) => with_native!(to, T => convert(bytes, |x: f64| x as T)),
        (Element::I64, _) => with_native!(to, T => convert(bytes, |x: i64| x as T)),
        (Element::Int { .. }, Element::Int { .. }) => {
            cast_bytes(&cast_bytes(bytes, from, Element::I64)?, Element::I64, to)?
        }
        _ => return None,
    })
}

impl Tensor<'static> {
    /// A tensor of `element`, cast from the values that `fill` writes over zeros. An empty one does not call it.
    pub fn build<T: Lane>(shape: &[i64], element: Element, fill: impl FnOnce(&mut [T])) -> Option<Self> {
        let mut data = vec![0; storable_count(shape, T::ELEMENT)? * size_of::<T>()];
        if !data.is_empty() {
            edit(&mut data, fill);
        }
        Tensor::new(shape, T::ELEMENT, data)?.into_element(element)
    }

    /// Casts each value to `element`.
    pub fn from_values<T: Lane>(shape: &[i64], element: Element, values: &[T]) -> Option<Self> {
        let tensor = Tensor::new(shape, T::ELEMENT, bytemuck::cast_slice::<T, u8>(values))?;
        if tensor.len() == values.len() { tensor.cast(element) } else { None }
    }

    /// Like [`Tensor::cast`], without a copy if the kind is already `to`.
    pub fn into_element(self, to: Element) -> Option<Self> {
        if self.element() == to { Some(self) } else { self.cast(to) }
    }

    /// Changes all elements as values of `T`, in place where it can.
    pub fn update<T: Lane>(self, change: impl FnOnce(&mut [T])) -> Option<Self> {
        let (element, shape) = (self.element(), self.shape().to_vec());
        let lanes = self.into_element(T::ELEMENT)?;
        let mut data = if lanes.is_splat() { lanes.expanded_data()?.into_owned() } else { lanes.into_data().into() };
        if !data.is_empty() {
            edit(&mut data, change);
        }
        Tensor::new(&shape, T::ELEMENT, data)?.into_element(element)
    }
}

impl Tensor<'_> {
    /// Every element, also of a splat, cast to `T`. A tensor of that kind is not copied.
    pub fn values<T: Lane>(&self) -> Option<Cow<'_, [T]>> {
        let stored = self.stored()?;
        if stored.len() == self.len() {
            return Some(stored);
        }
        Some(stored.repeat(storable_count(self.shape(), T::ELEMENT)?).into())
    }

    /// The stored elements, cast to `T`: for a splat, one.
    pub(crate) fn stored<T: Lane>(&self) -> Option<Cow<'_, [T]>> {
        if self.element() == T::ELEMENT {
            return Some(view(self.data()));
        }
        Some(bytemuck::pod_collect_to_vec(self.cast(T::ELEMENT)?.data()).into())
    }

    /// Whether a real element is NaN.
    pub fn has_nan(&self) -> bool {
        match self.element() {
            Element::F32 => view::<f32>(self.data()).iter().fold(false, |found, x| found | x.is_nan()),
            Element::F64 => view::<f64>(self.data()).iter().fold(false, |found, x| found | x.is_nan()),
            Element::Float(_) => !self.all(|x| !x.as_float().is_some_and(|x| x.is_nan())),
            _ => false,
        }
    }
}
