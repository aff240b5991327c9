//! When and how work is spread over the cores.

use std::cell::Cell;
use std::sync::LazyLock;

use rayon::iter::{IntoParallelIterator, ParallelIterator};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::values::apart_from_scopes;

/// Enough stack for code that recurses to [`MAX_NESTING`](crate::MAX_NESTING). Only touched pages cost memory.
pub const STACK_SIZE: usize = 64 << 20;

thread_local! {
    static ALLOWED: Cell<bool> = const { Cell::new(true) };
}

/// Started by the first work that pays for it. If the system refuses threads, all work stays on the caller's.
static POOL: LazyLock<Option<ThreadPool>> =
    LazyLock::new(|| ThreadPoolBuilder::new().stack_size(STACK_SIZE).build().ok());

/// Runs `work` with [`map`] confined to the calling thread.
pub fn without_threads<T>(work: impl FnOnce() -> T) -> T {
    let before = ALLOWED.replace(false);
    let result = work();
    ALLOWED.set(before);
    result
}

fn pool() -> Option<&'static ThreadPool> {
    if ALLOWED.get() { POOL.as_ref() } else { None }
}

/// How many threads [`map`] would use. Asking starts them.
pub fn thread_count() -> usize {
    pool().map_or(1, ThreadPool::current_num_threads)
}

/// Applies `work` to each item, on all cores if the caller finds that `worthwhile`. Nested calls stay on their thread.
pub fn map<T: Send, R: Send>(items: Vec<T>, worthwhile: bool, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    let pool = if worthwhile && items.len() > 1 { pool() } else { None };
    match pool {
        Some(pool) => {
            let job = |item| without_threads(|| apart_from_scopes(|| work(item)));
            pool.install(|| items.into_par_iter().map(job).collect())
        }
        None => items.into_iter().map(work).collect(),
    }
}
