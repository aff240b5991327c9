//! Large constants, the only attributes that are ever freed.
//!
//! An attribute is `Copy`, so its copies cannot be counted. Instead a large constant lives while something *holds* it:
//! the [`ConstantScope`] in which it was made, an [`Ir`] that had it on an op when a scope last swept, or, for good,
//! another attribute or type that contains it. Its addresses are never used again, so code that reads it too late
//! crashes and cannot compute a wrong number.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::{Deref, Range};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard};

use hashbrown::HashTable;
use rustix::mm::{Advice, MapFlags, ProtFlags, madvise, mmap_anonymous};

use crate::{Attr, AttrKind, Ir, Type};

/// The size in bytes from which a constant is worth freeing.
const WORTH_FREEING: usize = 1 << 16;
/// Debug builds free small constants too, so that ordinary tests find code that keeps one for too long.
pub(super) const SMALLEST: usize = if cfg!(debug_assertions) { 12 } else { WORTH_FREEING };
/// A sweep looks at every op. It waits until this many bytes of constants have been made for each, to stay linear.
const BYTES_FOR_EACH_OP: usize = 64;

/// Linux ignores the advice of POSIX.
#[cfg(target_os = "linux")]
const RELEASE: Advice = Advice::LinuxDontNeed;
#[cfg(not(target_os = "linux"))]
const RELEASE: Advice = Advice::DontNeed;

/// The bytes of a `dense<...>` attribute.
pub struct DenseData {
    bytes: Cow<'static, [u8]>,
    life: Option<Life>,
}

struct Life {
    hash: u64,
    holders: AtomicUsize,
}

/// The large constants that are held, by content.
static LIVING: Mutex<HashTable<Attr>> = Mutex::new(HashTable::new());

fn living() -> MutexGuard<'static, HashTable<Attr>> {
    LIVING.lock().expect("holding a constant does not panic")
}

thread_local! {
    /// The constants that this thread has made and no scope has swept, oldest first. Each counts as a hold.
    static FRESH: RefCell<Vec<Attr>> = const { RefCell::new(Vec::new()) };
    /// The bytes that it has made since its last sweep.
    static UNSWEPT: Cell<usize> = const { Cell::new(0) };
}

fn data(attr: Attr) -> Option<(Type, &'static DenseData, &'static Life)> {
    match attr.kind() {
        AttrKind::Dense { ty, bytes } => Some((*ty, bytes, bytes.life.as_ref()?)),
        _ => None,
    }
}

/// The attribute of these bytes.
pub(super) fn intern(ty: Type, bytes: Cow<'static, [u8]>) -> Attr {
    if bytes.len() < SMALLEST {
        return Attr::new(AttrKind::Dense { ty, bytes: DenseData { bytes, life: None } });
    }
    let hash = foldhash::fast::FixedState::default().hash_one((ty, &bytes));
    UNSWEPT.set(UNSWEPT.get() + bytes.len().max(WORTH_FREEING));
    let is_same = |&attr: &Attr| {
        data(attr).is_some_and(|(other, data, life)| life.hash == hash && other == ty && data.bytes == bytes)
    };
    let mut living = living();
    let attr = match living.find(hash, is_same) {
        Some(&known) => {
            // Borrowed bytes are a copy that was made for this constant, and dropping them would not free them.
            if let Cow::Borrowed(copy) = bytes {
                return_pages(copy);
            }
            known
        }
        None => {
            let life = Some(Life { hash, holders: AtomicUsize::new(0) });
            let attr = Attr::unique(AttrKind::Dense { ty, bytes: DenseData { bytes, life } });
            *living.insert_unique(hash, attr, |&attr| data(attr).map_or(0, |(.., life)| life.hash)).get()
        }
    };
    data(attr).inspect(|(.., life)| _ = life.holders.fetch_add(1, Ordering::Relaxed));
    FRESH.with_borrow_mut(|fresh| fresh.push(attr));
    attr
}

/// Sees to it that the constants at these addresses are never found again by their content.
pub(super) fn forget_within(addresses: Range<usize>) {
    living().retain(|attr| data(*attr).is_none_or(|(_, data, _)| !addresses.contains(&data.bytes.as_ptr().addr())));
}

/// Gives the whole pages of `bytes` back to the system, and keeps their addresses out of use unless they are lent.
pub(super) fn return_pages(bytes: &[u8]) {
    let (page, range) = (rustix::param::page_size(), bytes.as_ptr_range());
    let (start, end) = (range.start.addr().next_multiple_of(page), range.end.addr() / page * page);
    if start < end && super::lent::is_lent(bytes) {
        let pages = range.start.with_addr(start).cast_mut().cast();
        // SAFETY: the pages are of a file and are never written, so one that is read again has the same bytes.
        let _only_advice = unsafe { madvise(pages, end - start, RELEASE) };
    } else if start < end {
        let flags = MapFlags::FIXED | MapFlags::PRIVATE;
        // SAFETY: these pages hold nothing but the bytes, whose allocation is leaked, so no allocator has them. Any
        // later access faults. If the system refuses, they stay as they are.
        let _ = unsafe {
            mmap_anonymous(range.start.with_addr(start).cast_mut().cast(), end - start, ProtFlags::empty(), flags)
        };
    }
}

/// Keeps a large constant alive.
pub(crate) struct Hold(Attr);

impl Hold {
    /// `None` for any other attribute.
    #[inline]
    pub(crate) fn new(attr: Attr) -> Option<Hold> {
        let before = data(attr)?.2.holders.fetch_add(1, Ordering::Relaxed);
        assert!(before > 0, "{TOO_LATE}");
        Some(Hold(attr))
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        let (Some((_, data, life)), mut living) = (data(self.0), living()) else { return };
        if life.holders.fetch_sub(1, Ordering::Relaxed) == 1 {
            _ = living.find_entry(life.hash, |&attr| attr == self.0).map(|entry| entry.remove());
            return_pages(&data.bytes);
        }
    }
}

impl Attr {
    /// Makes sure that this attribute is never freed, for code that keeps it while patterns or passes run.
    pub fn kept(self) -> Attr {
        std::mem::forget(Hold::new(self));
        self
    }
}

/// The stretch of work that answers for the large constants made in it. One that ends without a sweep leaves them to
/// the scope around it.
pub struct ConstantScope {
    first: usize,
}

impl ConstantScope {
    pub fn enter() -> ConstantScope {
        ConstantScope { first: FRESH.with_borrow(Vec::len) }
    }

    /// Frees each large constant that was made in this scope, or that `ir` held, and that is now on none of its ops.
    pub fn sweep(&self, ir: &mut Ir) {
        let fresh = FRESH.with_borrow_mut(|fresh| fresh.split_off(self.first.min(fresh.len())));
        if !fresh.is_empty() {
            ir.hold_constants();
            fresh.into_iter().for_each(|attr| drop(Hold(attr)));
            UNSWEPT.set(0);
        }
    }

    /// Sweeps if enough has been made to pay for it.
    #[inline]
    pub fn sweep_if_due(&self, ir: &mut Ir) {
        if UNSWEPT.get() > BYTES_FOR_EACH_OP * ir.op_capacity() {
            self.sweep(ir);
        }
    }
}

/// Runs work that a waiting thread has taken on from another, which the scopes that it is in do not answer for.
pub(crate) fn apart_from_scopes<T>(work: impl FnOnce() -> T) -> T {
    let outer = FRESH.take();
    let result = work();
    FRESH.set(outer);
    result
}

const TOO_LATE: &str = "a constant was used after its last op was erased; see `Attr::kept`";

impl Deref for DenseData {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        assert!(self.life.as_ref().is_none_or(|life| life.holders.load(Ordering::Relaxed) > 0), "{TOO_LATE}");
        &self.bytes
    }
}

impl PartialEq for DenseData {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for DenseData {}

impl Hash for DenseData {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::def::Registry;
    use crate::{Build, Dense, NewOp, OpDef};

    fn constant(seed: u8) -> Attr {
        let bytes = Vec::from_iter((0..WORTH_FREEING).map(|at| at as u8 ^ seed));
        Dense::from_bytes(Type::tensor(&[bytes.len() as i64], Type::int(8)), bytes).attr()
    }

    fn is_alive(attr: Attr) -> bool {
        data(attr).unwrap().2.holders.load(Ordering::Relaxed) > 0
    }

    #[test]
    fn a_constant_lives_while_an_op_an_attribute_or_an_outer_scope_has_it() {
        let (mut ir, outer) = (Ir::new(Registry(&[])), constant(1));
        let scope = ConstantScope::enter();
        let (on_op, nested, loose) = (constant(2), constant(3), constant(4));
        let op = NewOp::new(OpDef::unregistered("t.op", None)).attr("value", on_op).detached(&mut ir);
        Attr::array([nested]);
        assert_eq!(constant(1), outer);
        scope.sweep(&mut ir);
        assert_eq!([outer, on_op, nested, loose].map(is_alive), [true, true, true, false]);

        let again = constant(4);
        assert_eq!(again.as_dense().unwrap().i64(1), 5);
        ir.erase(op);
        scope.sweep(&mut ir);
        assert_eq!([on_op, again].map(is_alive), [false, false]);
    }

    #[test]
    #[should_panic(expected = "used after its last op was erased")]
    fn reading_too_late_is_a_crash() {
        let scope = ConstantScope::enter();
        let loose = constant(5);
        scope.sweep(&mut Ir::new(Registry(&[])));
        loose.as_dense().unwrap().bytes();
    }
}
