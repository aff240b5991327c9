//! When and how work is spread over the cores.

use rayon::ThreadPool;
use rayon::iter::{IntoParallelIterator, ParallelIterator};
use relit_tensor::parallel::pool;
pub use relit_tensor::parallel::{STACK_SIZE, without_threads};

use crate::values::apart_from_scopes;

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
