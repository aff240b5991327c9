//! Watching patterns and folds as they change the IR.

use std::any::Any;

use super::{Ir, Op};

/// `changed` lists the ops that have been made, changed or erased since the last call, some more than once.
pub trait RewriteObserver: Any + Send + Sync {
    /// A pattern or a fold is about to be tried on `op`.
    fn before(&mut self, ir: &Ir, op: Op, changed: &[Op]);

    /// It has changed the IR, and `op` may be gone. `pattern` is the pattern's path, or `None` for a fold.
    fn after(&mut self, ir: &Ir, op: Op, pattern: Option<&'static str>, changed: &[Op]);
}

impl Ir {
    /// Sets or removes the observer, and returns the one that was there. Passes run on one thread while there is one.
    pub fn swap_observer(&mut self, observer: Option<Box<dyn RewriteObserver>>) -> Option<Box<dyn RewriteObserver>> {
        self.journal = observer.as_ref().map(|_| self.ops_since(0).collect());
        std::mem::replace(&mut self.observer, observer)
    }

    #[inline]
    pub fn is_observed(&self) -> bool {
        self.journal.is_some()
    }

    /// For a driver to call before it tries a pattern or a fold.
    #[inline]
    pub fn before_rewrite(&mut self, op: Op) {
        if self.is_observed() {
            self.notify(|observer, ir, changed| observer.before(ir, op, changed));
        }
    }

    /// For a driver to call once that has changed the IR.
    #[inline]
    pub fn after_rewrite(&mut self, op: Op, pattern: Option<&'static str>) {
        if self.is_observed() {
            self.notify(|observer, ir, changed| observer.after(ir, op, pattern, changed));
        }
    }

    #[cold]
    fn notify(&mut self, call: impl FnOnce(&mut dyn RewriteObserver, &Ir, &[Op])) {
        let (Some(mut observer), Some(changed)) = (self.observer.take(), self.journal.replace(Vec::new())) else {
            return;
        };
        call(&mut *observer, self, &changed);
        self.observer = Some(observer);
    }

    #[inline]
    pub(super) fn note_in_journal(&mut self, op: Op) {
        if let Some(journal) = &mut self.journal {
            journal.push(op);
        }
    }
}
