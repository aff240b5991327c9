//! Threads for work that pays for them, with results in the order of the input.

use std::cell::Cell;
use std::sync::{Mutex, OnceLock};
use std::thread;

/// Enough stack for code that recurses to [`MAX_NESTING`](crate::MAX_NESTING). Only touched pages cost memory.
pub const STACK_SIZE: usize = 64 << 20;

thread_local! {
    static ALLOWED: Cell<bool> = const { Cell::new(true) };
}

/// Runs `work` with [`map`] confined to the calling thread.
pub fn without_threads<T>(work: impl FnOnce() -> T) -> T {
    let before = ALLOWED.replace(false);
    let result = work();
    ALLOWED.set(before);
    result
}

/// How many threads [`map`] would use.
pub fn thread_count() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    if ALLOWED.get() { *CORES.get_or_init(|| thread::available_parallelism().map_or(1, usize::from)) } else { 1 }
}

/// Applies `work` to each item, on all cores if the caller finds that `worthwhile`. Nested calls stay on their thread.
pub fn map<T: Send, R: Send>(items: Vec<T>, worthwhile: bool, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    let threads = if worthwhile && items.len() > 1 { thread_count().min(items.len()) } else { 1 };
    if threads == 1 {
        return items.into_iter().map(work).collect();
    }
    let queue = Mutex::new(items.into_iter().enumerate());
    let next = || queue.lock().expect("no thread panics while it takes an item").next();
    let drain = || without_threads(|| std::iter::from_fn(next).map(|(at, item)| (at, work(item))).collect::<Vec<_>>());
    let mut results = thread::scope(|scope| {
        // A thread that the system refuses only leaves more for the others.
        let spawn = |_| thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, drain).ok();
        let workers: Vec<_> = (1..threads).filter_map(spawn).collect();
        let mut results = drain();
        for worker in workers {
            results.extend(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    });
    results.sort_unstable_by_key(|&(at, _)| at);
    results.into_iter().map(|(_, result)| result).collect()
}
