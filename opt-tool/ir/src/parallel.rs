//! When and how work is spread over the cores.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::mpsc;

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
        Some(pool) => pool.install(|| items.into_par_iter().map(|item| on_worker(|| work(item))).collect()),
        None => items.into_iter().map(work).collect(),
    }
}

/// Applies `work` to each item on all cores, while the caller `take`s the results in order, until that breaks off.
/// Only a few results wait at a time, so memory stays small.
pub fn stream<T: Send, R: Send>(
    mut items: impl Iterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
    mut take: impl FnMut(R) -> ControlFlow<()>,
) {
    const WAITING_FOR_EACH_THREAD: usize = 4;
    let Some(pool) = pool() else {
        _ = items.map(work).try_for_each(take);
        return;
    };
    pool.in_place_scope_fifo(|scope| {
        let start = |item| {
            let (work, (sender, receiver)) = (&work, mpsc::sync_channel(1));
            scope.spawn_fifo(move |_| _ = sender.send(on_worker(|| work(item))));
            receiver
        };
        let most = pool.current_num_threads() * WAITING_FOR_EACH_THREAD;
        let mut waiting: VecDeque<_> = items.by_ref().take(most).map(start).collect();
        while let Some(Ok(result)) = waiting.pop_front().map(|receiver| receiver.recv())
            && take(result).is_continue()
        {
            waiting.extend(items.next().map(start));
        }
    });
}

fn on_worker<R>(work: impl FnOnce() -> R) -> R {
    without_threads(|| apart_from_scopes(work))
}
