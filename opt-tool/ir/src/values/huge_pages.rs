//! Room for large constants and arenas. Copying one to the heap spends most of its time on page faults, which huge pages avoid.

use std::sync::Mutex;

use memmap2::MmapMut;

/// Less data does not repay the clearing of a huge page.
pub const SMALLEST: usize = 1 << 15;
/// How much to map at once. What is never written takes no memory.
const STRETCH: usize = 1 << 26;

/// A copy that lasts as long as the process.
pub fn keep(bytes: &[u8]) -> &'static [u8] {
    static FREE: Mutex<&mut [u8]> = Mutex::new(&mut []);
    let mut free = FREE.lock().expect("copying does not panic");
    if free.len() < bytes.len() {
        let stretch = MmapMut::map_anon(bytes.len().max(STRETCH)).expect("there is memory for a constant");
        #[cfg(target_os = "linux")]
        let _only_advice = stretch.advise(memmap2::Advice::HugePage);
        *free = &mut Box::leak(Box::new(stretch))[..];
    }
    let copy = free.split_off_mut(..bytes.len()).expect("the stretch is long enough");
    copy.copy_from_slice(bytes);
    copy
}

/// Moves all of `more` to the end of `pool`, in huge pages once that is large.
pub(crate) fn extend<T>(pool: &mut Vec<T>, more: impl ExactSizeIterator<Item = T>) {
    const SMALLEST_POOL: usize = 2 << 20;
    let capacity = pool.capacity();
    pool.reserve(more.len());
    #[cfg(target_os = "linux")]
    if pool.capacity() > capacity && pool.capacity() * size_of::<T>() >= SMALLEST_POOL {
        // Whole pages, because advice on a part of a mapping would split it, and then it could not grow in place.
        let before = pool.as_ptr().addr() % rustix::param::page_size();
        let (start, length) = (pool.as_mut_ptr().wrapping_byte_sub(before), before + pool.capacity() * size_of::<T>());
        // SAFETY: this advice changes no content.
        let _only_advice = unsafe { rustix::mm::madvise(start.cast(), length, rustix::mm::Advice::LinuxHugepage) };
    }
    pool.extend(more);
}

#[test]
fn a_copy_is_the_same_constant() {
    use crate::{Dense, Type};
    let patterns: [fn(usize) -> u8; 2] = [|_| 7, |at| at as u8];
    for length in [4, SMALLEST, SMALLEST + 1] {
        for bytes in patterns.map(|pattern| Vec::from_iter((0..length).map(pattern))) {
            let ty = Type::tensor(&[length as i64], Type::int(8));
            assert_eq!(Dense::from_slice(ty, &bytes), Dense::from_bytes(ty, bytes));
        }
    }
}
