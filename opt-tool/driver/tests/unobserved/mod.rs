//! An observer of passes that ignores them.

use relit_ir::{Ir, Op};
use relit_rewrite::pass::{Observer, PassDef};

pub struct Unobserved;

impl Observer for Unobserved {
    fn watches_passes(&self) -> bool {
        false
    }

    fn before(&mut self, _: &'static PassDef, _: &Ir, _: Op) {}

    fn after(&mut self, _: &'static PassDef, _: &Ir, _: Op, _: bool) {}

    fn print(&mut self, _: &str) {}
}
