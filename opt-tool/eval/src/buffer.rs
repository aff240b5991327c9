//! What a `memref` holds: a strided view of elements that other views may share.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use relit_ir::tensor::{Element, MAX_ELEMENTS, Scalar, Tensor, shape};
use relit_ir::{AttrKind, DYNAMIC, Type, compatible_dims, compatible_shapes};

use crate::{Custom, Datum, Fault, OrFault, Result};

const OUT_OF_BOUNDS: &str = "an index is out of bounds";
/// Buffers are held element by element, so they cannot be as large as tensors.
const MOST_ELEMENTS: i64 = MAX_ELEMENTS as i64 / 64;

/// Who is to release a storage, or has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Life {
    /// It comes from outside the run, which may free it but need not.
    Given,
    OnHeap,
    OnStack,
    Freed,
    /// It was on the stack of a function that has returned.
    Expired,
}

struct Storage {
    elements: RefCell<Vec<Scalar>>,
    life: Cell<Life>,
}

impl Storage {
    fn set_life(&self, life: Life) {
        self.life.set(life);
        if matches!(life, Life::Freed | Life::Expired) {
            self.elements.take();
        }
    }
}

/// Refers to a storage, and lets its elements go once no value has them.
pub(crate) struct WeakBuffer(Weak<Storage>);

impl WeakBuffer {
    pub(crate) fn expire(self) {
        if let Some(storage) = self.0.upgrade() {
            storage.set_life(Life::Expired);
        }
    }
}

/// Element `i` is at `offset + i[0] * strides[0] + ...` in the storage.
#[derive(Clone)]
pub struct Buffer {
    storage: Rc<Storage>,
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
        let storage = Rc::new(Storage { elements: storage.into(), life: Life::Given.into() });
        let buffer = Buffer { storage, element, offset, sizes: content.shape().to_vec(), strides };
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

    fn check_is_live(&self) -> Result<()> {
        match self.life() {
            Life::Freed => Err(Fault::undefined("it uses a buffer that has been freed")),
            Life::Expired => Err(Fault::undefined("it uses a buffer on the stack of a function that has returned")),
            Life::Given | Life::OnHeap | Life::OnStack => Ok(()),
        }
    }

    fn position(&self, index: &[i64]) -> Result<usize> {
        self.check_is_live()?;
        let step = |position: i64, (at, stride): (&i64, &i64)| position.checked_add(at.checked_mul(*stride)?);
        let position =
            shape::linear_index(&self.sizes, index).and(index.iter().zip(&self.strides).try_fold(self.offset, step));
        position
            .map(|position| position as usize)
            .filter(|&position| position < self.storage.elements.borrow().len())
            .or_undefined(OUT_OF_BOUNDS)
    }

    pub fn load(&self, index: &[i64]) -> Result<Scalar> {
        Ok(self.storage.elements.borrow()[self.position(index)?].clone())
    }

    pub fn store(&self, index: &[i64], value: Scalar) -> Result<()> {
        let position = self.position(index)?;
        self.storage.elements.borrow_mut()[position] = value;
        Ok(())
    }

    pub fn content(&self) -> Result<Tensor<'static>> {
        self.check_is_live()?;
        Tensor::from_fn(&self.sizes, self.element, |index| self.load(index).ok()).or_undefined(OUT_OF_BOUNDS)
    }

    pub fn fill(&self, content: &Tensor) -> Result<()> {
        (content.shape() == self.sizes).or_undefined("the shapes differ")?;
        shape::indices(&self.sizes).zip(content.iter()).try_for_each(|(index, value)| self.store(&index, value))
    }

    pub(crate) fn life(&self) -> Life {
        self.storage.life.get()
    }

    /// This holds for every view of the storage.
    pub(crate) fn set_life(&self, life: Life) {
        self.storage.set_life(life);
    }

    pub(crate) fn downgrade(&self) -> WeakBuffer {
        WeakBuffer(Rc::downgrade(&self.storage))
    }

    /// The same number for all views of one storage.
    pub(crate) fn storage_id(&self) -> usize {
        Rc::as_ptr(&self.storage).addr()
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
        size_of_val(&self.storage.elements.borrow()[..])
    }
}
