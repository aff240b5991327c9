//! What a `memref` holds: a strided view of elements that other views may share.

use std::cell::RefCell;
use std::rc::Rc;

use relit_ir::tensor::{Element, MAX_ELEMENTS, Scalar, Tensor, shape};
use relit_ir::{AttrKind, DYNAMIC, Type, compatible_dims, compatible_shapes};

use crate::{Custom, Datum, OrFault, Result};

const OUT_OF_BOUNDS: &str = "an index is out of bounds";
/// Buffers are held element by element, so they cannot be as large as tensors.
const MOST_ELEMENTS: i64 = MAX_ELEMENTS as i64 / 64;

/// Element `i` is at `offset + i[0] * strides[0] + ...` in the storage.
#[derive(Clone)]
pub struct Buffer {
    storage: Rc<RefCell<Vec<Scalar>>>,
    element: Element,
    pub offset: i64,
    pub sizes: Vec<i64>,
    pub strides: Vec<i64>,
}

/// The offset and the strides that a type states, if it does.
fn stated_layout(ty: Type) -> Option<(Vec<i64>, i64)> {
    match ty.layout()?.kind() {
        AttrKind::Strided { strides, offset } => Some((strides.clone(), *offset)),
        AttrKind::AffineMap(map) => map.strides_and_offset(ty.shape()?),
        _ => None,
    }
}

impl Buffer {
    /// New storage with these elements, laid out as `ty` says. Where it leaves that open, they are packed.
    pub fn holding(content: &Tensor, ty: Type) -> Result<Buffer> {
        let (mut strides, offset) = stated_layout(ty).unwrap_or((vec![DYNAMIC; content.rank()], 0));
        let mut span = 1i64;
        for (stride, &size) in strides.iter_mut().zip(content.shape()).rev() {
            *stride = if *stride == DYNAMIC { span } else { *stride };
            span = span.saturating_add(stride.saturating_mul((size - 1).max(0)));
        }
        let (offset, element) = (offset.max(0), content.element());
        let length = Some(span.saturating_add(offset))
            .filter(|&length| length <= MOST_ELEMENTS && strides.iter().all(|&it| it >= 0));
        let storage = vec![element.of_i64(0); length.or_unsupported(format_args!("a buffer like {ty}"))? as usize];
        let buffer =
            Buffer { storage: Rc::new(storage.into()), element, offset, sizes: content.shape().to_vec(), strides };
        if !content.all(Scalar::is_zero) {
            buffer.fill(content)?;
        }
        Ok(buffer)
    }

    pub(crate) fn fits(&self, ty: Type) -> bool {
        let has_layout = |(strides, offset): (Vec<i64>, i64)| {
            compatible_shapes(&strides, &self.strides) && compatible_dims(offset, self.offset)
        };
        ty.shape().is_none_or(|shape| compatible_shapes(shape, &self.sizes)) && stated_layout(ty).is_none_or(has_layout)
    }

    /// Another view of the same storage.
    pub fn view(&self, offset: i64, sizes: Vec<i64>, strides: Vec<i64>) -> Result<Buffer> {
        sizes.iter().all(|&size| size >= 0).or_undefined("a size is negative")?;
        Ok(Buffer { offset, sizes, strides, ..self.clone() })
    }

    fn position(&self, index: &[i64]) -> Result<usize> {
        let step = |position: i64, (at, stride): (&i64, &i64)| position.checked_add(at.checked_mul(*stride)?);
        let position =
            shape::linear_index(&self.sizes, index).and(index.iter().zip(&self.strides).try_fold(self.offset, step));
        position
            .map(|position| position as usize)
            .filter(|&position| position < self.storage.borrow().len())
            .or_undefined(OUT_OF_BOUNDS)
    }

    pub fn load(&self, index: &[i64]) -> Result<Scalar> {
        Ok(self.storage.borrow()[self.position(index)?].clone())
    }

    pub fn store(&self, index: &[i64], value: Scalar) -> Result<()> {
        let position = self.position(index)?;
        self.storage.borrow_mut()[position] = value;
        Ok(())
    }

    pub fn content(&self) -> Result<Tensor<'static>> {
        Tensor::from_fn(&self.sizes, self.element, |index| self.load(index).ok()).or_undefined(OUT_OF_BOUNDS)
    }

    pub fn fill(&self, content: &Tensor) -> Result<()> {
        (content.shape() == self.sizes).or_undefined("the shapes differ")?;
        shape::indices(&self.sizes).zip(content.iter()).try_for_each(|(index, value)| self.store(&index, value))
    }

    /// After this, no view of the storage has any element.
    pub fn free(&self) {
        self.storage.take();
    }
}

impl Custom for Buffer {
    fn kind(&self) -> &'static str {
        "buffer"
    }

    fn parts(&self) -> Vec<Datum> {
        vec![self.content().map_or(Datum::Poison, Datum::from)]
    }

    fn size(&self) -> usize {
        size_of_val(&self.storage.borrow()[..])
    }
}
